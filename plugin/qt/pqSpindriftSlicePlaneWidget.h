#pragma once

#include <pqDisplaySizedImplicitPlanePropertyWidget.h>

/// The handle of SPH Resample's plane. It makes a new plane follow the particles, and places it
/// where they are. For flat data, whose plane cannot move, the handle starts hidden.
class pqSpindriftSlicePlaneWidget : public pqDisplaySizedImplicitPlanePropertyWidget
{
  Q_OBJECT

public:
  pqSpindriftSlicePlaneWidget(
    vtkSMProxy* plane, vtkSMPropertyGroup* group, QWidget* parent = nullptr);

  void apply() override;

private:
  /// The filter whose target the plane is.
  vtkSMProxy* filter() const;

  void suitData();
  void moveToParticles();

  /// Set until the user has moved or applied the plane of a new filter.
  bool MayMove = false;
};
