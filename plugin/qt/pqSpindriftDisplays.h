// What the code that sets up first views shares.
#pragma once

#include <array>
#include <functional>

class QWidget;
class pqOutputPort;
class pqPipelineSource;
class vtkSMProxy;

namespace pqSpindrift
{

using Bounds = std::array<double, 6>;

/// Null for a proxy that is not in the pipeline browser.
pqPipelineSource* sourceOf(vtkSMProxy* proxy);

/// Whether its first Apply is still to come.
bool isNew(vtkSMProxy* proxy);

/// From a widget's apply(): calls then() when the panel has updated and shown everything.
void afterApply(QWidget* widget, const std::function<void()>& then);

Bounds boundsOf(pqOutputPort* port);
bool isFlat(const Bounds& bounds);

/// That of a dam break upstream, or 0.
double spacingOf(pqOutputPort* port);

/// Calls change(display, view) for each display of the port that has this property.
void changeDisplays(pqOutputPort* port, const char* property,
  const std::function<void(vtkSMProxy*, vtkSMProxy*)>& change);

/// Draws the port's points as spheres that leave no gaps at this spacing.
void drawAtSpacing(pqOutputPort* port, double spacing);

/// Draws them with the radii in this array.
void drawWithRadii(pqOutputPort* port, const char* array);

/// In a line chart, draws one column of the port's table against another, and no other.
void drawCurve(pqOutputPort* port, const char* x, const char* y);

} // namespace pqSpindrift
