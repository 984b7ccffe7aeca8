#pragma once

#include <QString>

class vtkSMProxy;

/// Sets up a filter's first display. It sizes the particles' spheres, which ParaView would size by
/// the bounding box, or draws the curve that the filter's XML hint SpindriftChart names. The hints
/// SpindriftField and SpindriftWater choose the colors.
class pqSpindriftParticleViews
{
public:
  explicit pqSpindriftParticleViews(vtkSMProxy* filter);

  /// Call this before an Apply.
  void prepare();

  /// Call this after an Apply. It acts on the first successful one, and when the radius array
  /// changes.
  void adapt();

private:
  vtkSMProxy* Filter;
  bool Sized = true;
  QString Radii;
};
