#pragma once

#include <pqPropertyWidget.h>

/// Shows nothing in the panel. After an Apply, it sets up the chart of a water filter's table, and
/// the look of its gauges.
class pqSpindriftTimeTableWidget : public pqPropertyWidget
{
  Q_OBJECT

public:
  pqSpindriftTimeTableWidget(vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent = nullptr);

  void apply() override;
};
