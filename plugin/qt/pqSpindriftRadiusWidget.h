#pragma once

#include "pqSpindriftParticleViews.h"

#include <vtkSpindriftSPHFilter.h>

#include <pqPropertyWidget.h>

class pqDoubleLineEdit;
class pqSpindriftSmoothingLength;

/// A radius with an Estimate button. For SPH it also takes a smoothing length.
class pqSpindriftRadiusWidget : public pqPropertyWidget
{
  Q_OBJECT

public:
  pqSpindriftRadiusWidget(vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent = nullptr);

  /// Also sizes the particles' spheres, once the output exists.
  void apply() override;

  /// The name of the kernel that Auto stands for. An empty name changes nothing.
  void setAutomaticKernel(const QString& name);

private Q_SLOTS:
  void followOtherProperties();

private: // NOLINT(readability-redundant-access-specifiers)
  void addSmoothingLength();
  void estimate();
  void setRadius(double radius);

  pqDoubleLineEdit* Radius;
  pqSpindriftSmoothingLength* SmoothingLength = nullptr;
  int AutomaticKernel = vtkSpindriftSPHFilter::WENDLAND_C2;
  pqSpindriftParticleViews Views;
};
