#pragma once

#include "pqSpindriftNoteWidget.h"

/// Says how many neighbors and pairs, and how much memory, the panel's values will give.
class pqSpindriftForecastWidget : public pqSpindriftNoteWidget
{
  Q_OBJECT

public:
  pqSpindriftForecastWidget(vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent = nullptr);

private:
  void refresh() override;

  QLabel* Forecast;
  QLabel* Warning;
};
