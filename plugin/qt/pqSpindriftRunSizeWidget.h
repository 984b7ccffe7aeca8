#pragma once

#include <pqPropertyWidget.h>
#include <pqTimer.h>

class QLabel;

/// Says how large a dam break the panel's values give, before they are applied.
class pqSpindriftRunSizeWidget : public pqPropertyWidget
{
  Q_OBJECT

public:
  pqSpindriftRunSizeWidget(vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent = nullptr);

  /// Also has the views follow, once the outputs are there.
  void apply() override;

private:
  void describe();

  QLabel* Label;
  /// Makes one description of a burst of changes.
  pqTimer Delay;
};
