#pragma once

#include "pqSpindriftNoteWidget.h"

/// Says how large a dam break the panel's values give, before they are applied.
class pqSpindriftRunSizeWidget : public pqSpindriftNoteWidget
{
  Q_OBJECT

public:
  pqSpindriftRunSizeWidget(vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent = nullptr);

  /// Also has the views follow, once the outputs are there.
  void apply() override;

private:
  void refresh() override;

  QLabel* Label;
};
