#pragma once

#include <QString>

class vtkSMProxy;

/// Sizes the spheres of a filter's particles. ParaView alone would go by the bounding box.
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
