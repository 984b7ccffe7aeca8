#pragma once

#include "pqSpindriftForecastWidget.h"

/// Says what a water simulation would take, and sets up its views after Apply.
class pqSpindriftWaterCaseWidget : public pqSpindriftForecastWidget
{
  Q_OBJECT

public:
  pqSpindriftWaterCaseWidget(vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent = nullptr);

  void apply() override;
};
