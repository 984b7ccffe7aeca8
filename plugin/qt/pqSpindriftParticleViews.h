#pragma once

#include <QString>

class vtkSMProxy;

/// Sets up a filter's first picture. It sizes the spheres of its particles, which ParaView would do
/// by the bounding box, or draws the curve that its hint SpindriftChart names.
class pqSpindriftParticleViews
{
public:
  explicit pqSpindriftParticleViews(vtkSMProxy* filter);

  /// Before an Apply.
  void prepare();

  /// After it: acts on the first that succeeds, and on a change of the radii.
  void adapt();

private:
  vtkSMProxy* Filter;
  bool Sized = true;
  QString Radii;
};
