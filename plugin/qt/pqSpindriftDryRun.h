#pragma once

#include <vtkSpindriftFilter.h>

#include <QString>

class vtkSMProxy;

/// Runs a dry run on the server with the values in a filter's panel, whether or not they have been
/// applied. It uses a copy of the filter, and leaves the filter itself unchanged.
struct pqSpindriftDryRun
{
  pqSpindriftDryRun(vtkSMProxy* filter, vtkSpindriftFilter::DryRuns kind);

  /// 0 if the panel's values are invalid.
  double Radius = 0;
  QString Text;
  QString Warning;
  QString AutomaticValues;
};
