#pragma once

#include <pqPropertyWidget.h>

/// A check box for each of the axes x, y and z.
class pqSpindriftAxesWidget : public pqPropertyWidget
{
  Q_OBJECT

public:
  pqSpindriftAxesWidget(vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent = nullptr);
};
