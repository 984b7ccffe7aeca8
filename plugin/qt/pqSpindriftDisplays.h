// Helpers for the code that sets up the first views of a source or filter.
#pragma once

#include <QStringList>

#include <array>
#include <functional>

class QWidget;
class pqOutputPort;
class pqPipelineSource;
class vtkSMProxy;

namespace pqSpindrift
{

using Bounds = std::array<double, 6>;

/// The automatic radius holds 50 neighbors in 3-D and 20 in a plane, which is 2.3 and 2.5 spacings.
constexpr double kSpacingsInAutomaticRadius = 2.4;

/// Null for a proxy that is not in the pipeline browser.
pqPipelineSource* sourceOf(vtkSMProxy* proxy);

/// Whether the proxy has never been applied.
bool isNew(vtkSMProxy* proxy);

/// Call this from a widget's apply(). It calls then() once the panel has updated and shown
/// everything.
void afterApply(QWidget* widget, const std::function<void()>& then);

Bounds boundsOf(pqOutputPort* port);
bool isFlat(const Bounds& bounds);

/// The particle spacing in the port's field data, as from a dam break upstream, or 0 without one.
double spacingOf(pqOutputPort* port);

/// Calls use(display, view) for each display of the port that has this property.
void forEachDisplay(pqOutputPort* port, const char* property,
  const std::function<void(vtkSMProxy*, vtkSMProxy*)>& use);

/// The same, and traces the properties that change. It must create no color map: ParaView 5.13
/// would trace that map's internal properties too, and the script would fail.
void changeDisplays(pqOutputPort* port, const char* property,
  const std::function<void(vtkSMProxy*, vtkSMProxy*)>& change);

/// Draws the port's points as spheres that leave no gaps at this spacing.
void drawAtSpacing(pqOutputPort* port, double spacing);

/// Draws the port's points as spheres with the radii in this point array.
void drawWithRadii(pqOutputPort* port, const char* array);

/// In a line chart, draws column `y` of the port's table against column `x`, and hides the others.
void drawCurve(pqOutputPort* port, const char* x, const char* y);

/// The names of the columns of the port's table that match the regular expression, in the order of
/// their numbers. Only the first ten are given, which is as many as a chart can tell apart.
QStringList columnsOf(pqOutputPort* port, const QString& pattern);

/// In a line chart, draws these series of the port's table against Time, and hides the others.
/// Each series gets a color of its own. `title` labels the left axis.
void drawOverTime(pqOutputPort* port, const QStringList& series, const QString& title);

} // namespace pqSpindrift
