#pragma once

#include "pqSpindriftNoteWidget.h"

/// Shows the size of the dam break that the panel's values would give, before they are applied.
class pqSpindriftRunSizeWidget : public pqSpindriftNoteWidget
{
  Q_OBJECT

public:
  pqSpindriftRunSizeWidget(vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent = nullptr);

  /// Also adapts the views, once the outputs exist.
  void apply() override;

private:
  void refresh() override;

  QLabel* Label;
};
