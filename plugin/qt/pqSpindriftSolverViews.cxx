#include "pqSpindriftSolverViews.h"

#include "pqSpindriftColors.h"
#include "pqSpindriftDisplays.h"

#include <pqActiveObjects.h>
#include <pqOutputPort.h>
#include <pqPipelineSource.h>
#include <pqView.h>
#include <vtkCamera.h>
#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMParaViewPipelineController.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMRenderViewProxy.h>
#include <vtkSMTrace.h>
#include <vtkVector.h>

#include <QRegularExpression>
#include <QTimer>

#include <algorithm>

using namespace pqSpindrift;

namespace
{

enum Port
{
  kFluid,
  kTank,
  kGauges
};

bool isDamBreak(pqPipelineSource* source)
{
  return source->getProxy()->GetProperty("Gravity") == nullptr;
}

/// The signed axis that is nearest to up.
vtkVector3d upOf(pqPipelineSource* source, const Bounds& tank)
{
  std::vector<double> gravity{ 0, 0, -1 };
  if (!isDamBreak(source))
  {
    gravity = vtkSMPropertyHelper(source->getProxy(), "Gravity").GetDoubleArray();
  }
  const auto strongest = std::max_element(
    gravity.begin(), gravity.end(), [](double a, double b) { return std::fabs(a) < std::fabs(b); });
  const auto axis = static_cast<int>(strongest - gravity.begin());
  vtkVector3d up(0.0);
  up[axis == 2 && tank[4] == tank[5] ? 1 : axis] = *strongest < 0 ? 1 : -1;
  return up;
}

void frame(Bounds tank, const vtkVector3d& up, pqView* shown)
{
  auto* view = vtkSMRenderViewProxy::SafeDownCast(shown->getViewProxy());
  if (view == nullptr)
  {
    return;
  }
  const bool flat = isFlat(tank);
  vtkSMPropertyHelper(view, "InteractionMode").Set(flat ? "2D" : "3D");
  view->UpdateVTKObjects();
  const vtkVector3d extent(tank[1] - tank[0], tank[3] - tank[2], tank[5] - tank[4]);
  vtkVector3d right(0.0);
  right[up[0] == 0 && extent[0] > 0 ? 0 : up[1] == 0 && extent[1] > 0 ? 1 : 2] = 1;
  vtkVector3d eye = right.Cross(up);
  for (int axis = 0; !flat && axis < 3; ++axis)
  {
    eye[axis] += 0.5 * right[axis] + 0.6 * up[axis];
  }
  vtkCamera* camera = view->GetActiveCamera();
  camera->SetFocalPoint(0, 0, 0);
  camera->SetPosition(eye.GetData());
  camera->SetViewUp(up.GetData());
  view->ResetCamera(tank.data());
  // In a parallel projection, ResetCamera takes only the view's height into account.
  const vtkSMPropertyHelper size(view, "ViewSize");
  const double heightPerWidth = size.GetAsDouble(1) / std::max(size.GetAsDouble(0), 1.0);
  camera->SetParallelScale(
    0.55 * std::max(std::fabs(extent.Dot(up)), heightPerWidth * extent.Dot(right)));
  view->SynchronizeCameraProperties();
  vtkSMPropertyHelper(view, "CenterOfRotation").Set(camera->GetFocalPoint(), 3);
  view->UpdateVTKObjects();
  shown->render();
}

double endOf(pqPipelineSource* source)
{
  const std::vector<double> times =
    vtkSMPropertyHelper(source->getProxy(), "TimestepValues").GetDoubleArray();
  return times.empty() ? 0 : times.back();
}

/// Adds an update of the animation's time steps to the Python trace. Otherwise the trace keeps the
/// time steps from when the source was created, before its properties were set.
void traceNewTimes(pqPipelineSource* source)
{
  vtkSMProxy* scene =
    vtkNew<vtkSMParaViewPipelineController>()->FindAnimationScene(source->getProxy()->GetSession());
  {
    SM_SCOPED_TRACE(CallMethod).arg(source->getProxy()).arg("UpdatePipelineInformation");
  }
  SM_SCOPED_TRACE(CallMethod).arg(scene).arg("UpdateAnimationUsingDataTimeSteps");
}

/// Fixes the chart's time axis to the whole run. The table of gauges starts with a single time, and
/// grows as the run plays.
void spanTheRun(double end, vtkSMProxy* chart)
{
  if (chart->GetProperty("BottomAxisRangeMaximum") == nullptr)
  {
    return;
  }
  SM_SCOPED_TRACE(PropertiesModified).arg("proxy", chart);
  vtkSMPropertyHelper(chart, "BottomAxisUseCustomRange").Set(1);
  vtkSMPropertyHelper(chart, "BottomAxisRangeMinimum").Set(0.0);
  vtkSMPropertyHelper(chart, "BottomAxisRangeMaximum").Set(end);
  chart->UpdateVTKObjects();
}

/// Shows only the height gauges' curves. Without any, it shows the front or the forces.
void chooseCurves(pqOutputPort* gauges)
{
  if (const QStringList heights = columnsOf(gauges, "H[0-9]+"); !heights.isEmpty())
  {
    drawOverTime(gauges, heights, "Water height (m)");
  }
  else if (isDamBreak(gauges->getSource()))
  {
    drawOverTime(gauges, { "Front" }, "Distance of the front (m)");
  }
  else
  {
    drawOverTime(gauges,
      columnsOf(gauges, "Force[0-9]+").replaceInStrings(QRegularExpression("$"), "_Magnitude"),
      "Force (N, or N/m in 2-D)");
  }
}

void drawTank(pqOutputPort* tank)
{
  colorObstacles(tank);
  // The tank's faces point inward, so culling back faces removes the walls in front of the water.
  changeDisplays(tank, "BackfaceRepresentation",
    [](vtkSMProxy* display, vtkSMProxy* /*view*/)
    {
      vtkSMPropertyHelper(display, "Representation").Set("Surface");
      vtkSMPropertyHelper(display, "BackfaceRepresentation").Set("Cull Backface");
    });
}

} // namespace

pqSpindriftSolverViews::pqSpindriftSolverViews(pqPipelineSource* source)
  : Source(source)
  , TankBefore(boundsOf(source->getOutputPort(kTank)))
  , SpacingBefore(spacingOf(source->getOutputPort(kFluid)))
  , EndBefore(isNew(source->getProxy()) ? 0 : endOf(source))
{
}

void pqSpindriftSolverViews::adapt() const
{
  const double spacing =
    this->Source != nullptr ? spacingOf(this->Source->getOutputPort(kFluid)) : 0;
  if (spacing == 0)
  {
    return;
  }
  const Bounds tank = boundsOf(this->Source->getOutputPort(kTank));
  if (spacing != this->SpacingBefore || isFlat(tank) != isFlat(this->TankBefore))
  {
    drawAtSpacing(this->Source->getOutputPort(kFluid), spacing);
  }
  pqOutputPort* gauges = this->Source->getOutputPort(kGauges);
  if (const double end = endOf(this->Source); end != this->EndBefore)
  {
    traceNewTimes(this->Source);
    changeDisplays(gauges, "SeriesVisibility",
      [&](vtkSMProxy* /*display*/, vtkSMProxy* view) { spanTheRun(end, view); });
  }
  if (tank == this->TankBefore)
  {
    return;
  }
  changeDisplays(this->Source->getOutputPort(kFluid), "GaussianRadius",
    [&](vtkSMProxy* display, vtkSMProxy* /*view*/)
    { vtkSMPVRepresentationProxy::SafeDownCast(display)->RescaleTransferFunctionToDataRange(); });
  raiseColorBar(this->Source->getOutputPort(kFluid));
  (isDamBreak(this->Source) ? drawTank : drawAsGlass)(this->Source->getOutputPort(kTank));
  const vtkVector3d up = upOf(this->Source, tank);
  const QList<pqView*> views = this->Source->getOutputPort(kFluid)->getViews();
  for (pqView* view : views)
  {
    frame(tank, up, view);
    // Frame again later: the first Apply also opens the chart, which then shrinks the render view.
    QTimer::singleShot(500, view, [tank, up, view] { frame(tank, up, view); });
  }
  chooseCurves(gauges);
  // Reactivate the render view, or the next filter would be shown in the new chart.
  if (this->SpacingBefore == 0 && !views.isEmpty())
  {
    pqActiveObjects::instance().setActiveView(views.first());
  }
}
