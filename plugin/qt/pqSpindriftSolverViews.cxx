#include "pqSpindriftDamBreakViews.h"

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

void frame(Bounds tank, pqView* shown)
{
  auto* view = vtkSMRenderViewProxy::SafeDownCast(shown->getViewProxy());
  if (view == nullptr)
  {
    return;
  }
  const bool flat = isFlat(tank);
  vtkSMPropertyHelper(view, "InteractionMode").Set(flat ? "2D" : "3D");
  view->UpdateVTKObjects();
  vtkCamera* camera = view->GetActiveCamera();
  camera->SetFocalPoint(0, 0, 0);
  camera->SetPosition(flat ? 0 : 0.5, flat ? 0 : -1, flat ? 1 : 0.6);
  camera->SetViewUp(0, flat ? 1 : 0, flat ? 0 : 1);
  view->ResetCamera(tank.data());
  // In a parallel projection, ResetCamera takes only the view's height into account.
  const vtkSMPropertyHelper size(view, "ViewSize");
  const double heightPerWidth = size.GetAsDouble(1) / std::max(size.GetAsDouble(0), 1.0);
  camera->SetParallelScale(0.55 * std::max(tank[3], heightPerWidth * tank[1]));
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

/// Shows only the height gauges' curves, or the front's if there are no height gauges.
void chooseCurves(pqOutputPort* gauges)
{
  const QStringList heights = columnsOf(gauges, "H[0-9]+");
  drawOverTime(gauges, heights.isEmpty() ? QStringList{ "Front" } : heights,
    heights.isEmpty() ? "Distance of the front (m)" : "Water height (m)");
}

} // namespace

pqSpindriftDamBreakViews::pqSpindriftDamBreakViews(pqPipelineSource* source)
  : Source(source)
  , TankBefore(boundsOf(source->getOutputPort(kTank)))
  , SpacingBefore(spacingOf(source->getOutputPort(kFluid)))
  , EndBefore(isNew(source->getProxy()) ? 0 : endOf(source))
{
}

void pqSpindriftDamBreakViews::adapt() const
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
  colorObstacles(this->Source->getOutputPort(kTank));
  const QList<pqView*> views = this->Source->getOutputPort(kFluid)->getViews();
  for (pqView* view : views)
  {
    frame(tank, view);
    // Frame again later: the first Apply also opens the chart, which then shrinks the render view.
    QTimer::singleShot(500, view, [tank, view] { frame(tank, view); });
  }
  // The tank's faces point inward, so culling back faces removes the walls in front of the water.
  changeDisplays(this->Source->getOutputPort(kTank), "BackfaceRepresentation",
    [](vtkSMProxy* display, vtkSMProxy* /*view*/)
    {
      vtkSMPropertyHelper(display, "Representation").Set("Surface");
      vtkSMPropertyHelper(display, "BackfaceRepresentation").Set("Cull Backface");
    });
  chooseCurves(gauges);
  // Reactivate the render view, or the next filter would be shown in the new chart.
  if (this->SpacingBefore == 0 && !views.isEmpty())
  {
    pqActiveObjects::instance().setActiveView(views.first());
  }
}
