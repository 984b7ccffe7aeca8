#pragma once

#include <vtkSpindriftFilter.h>

#include <QString>

class vtkSMProxy;

/// What the server says of the values in a filter's panel, applied or not. The filter is untouched.
struct pqSpindriftDryRun
{
  pqSpindriftDryRun(vtkSMProxy* filter, vtkSpindriftFilter::DryRuns kind);

  /// 0 if the values are refused.
  double Radius = 0;
  QString Text;
  QString Warning;
};
