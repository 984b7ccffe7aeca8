#pragma once

#include "pqSpindriftTypeListWidget.h"

#include <vector>

/// SPH Projection's Resolution. After an Apply that changes the kind of grid or its direction, it
/// also sets up the colors and turns the camera to face the picture.
class pqSpindriftProjectionWidget : public pqSpindriftTypeListWidget
{
  Q_OBJECT

public:
  pqSpindriftProjectionWidget(
    vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent = nullptr);

  void apply() override;

private:
  void adaptViews();

  /// What the views were last set up for. Grid is -1 before the first time.
  int Grid;
  std::vector<double> Direction;
};
