#include "pqSpindriftProjectionWidget.h"

#include "pqSpindriftDisplays.h"

#include <vtkSPHProjectionFilter.h>

#include <pqOutputPort.h>
#include <pqPipelineFilter.h>
#include <vtkCamera.h>
#include <vtkDataObject.h>
#include <vtkPVArrayInformation.h>
#include <vtkPVDataInformation.h>
#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMRenderViewProxy.h>
#include <vtkSMTrace.h>
#include <vtkSMTransferFunctionProxy.h>

#include <algorithm>
#include <utility>

using namespace pqSpindrift;

namespace
{

/// A log scale ends at this share of the peak.
constexpr double kFaintest = 1e-3;

int gridOf(vtkSMProxy* filter)
{
  return vtkSMPropertyHelper(filter, "Grid").GetAsInt();
}

std::vector<double> directionOf(vtkSMProxy* filter)
{
  return vtkSMPropertyHelper(filter, "Direction").GetDoubleArray();
}

void colorBy(vtkPVArrayInformation* density, vtkSMProxy* display, vtkSMProxy* view)
{
  auto* colored = vtkSMPVRepresentationProxy::SafeDownCast(display);
  colored->SetScalarBarVisibility(view, false);
  colored->SetScalarColoring(density->GetName(), vtkDataObject::CELL);
  colored->RescaleTransferFunctionToDataRange();
  colored->SetScalarBarVisibility(view, true);
}

/// A gas spans decades, and gets a log scale. A liquid, or an even gas, does not.
void shadePicture(vtkPVArrayInformation* density, bool isLiquid, vtkSMProxy* display)
{
  // Lighting would darken the colors against their legend.
  vtkSMPropertyHelper(display, "Ambient").Set(1.0);
  vtkSMPropertyHelper(display, "Diffuse").Set(0.0);
  const double least = density->GetComponentRange(0)[0];
  const double peak = density->GetComponentRange(0)[1];
  const bool isLog = !isLiquid && least < peak / 100;
  vtkSMProxy* colors = vtkSMPropertyHelper(display, "LookupTable").GetAsProxy();
  SM_SCOPED_TRACE(PropertiesModified).arg("proxy", colors);
  vtkSMPropertyHelper(colors, "UseLogScale").Set(0);
  vtkSMTransferFunctionProxy::ApplyPreset(colors, "Black-Body Radiation");
  vtkSMTransferFunctionProxy::RescaleTransferFunction(
    colors, isLog ? std::max(least, kFaintest * peak) : least, peak);
  if (isLog)
  {
    vtkSMTransferFunctionProxy::MapControlPointsToLogSpace(colors);
    vtkSMPropertyHelper(colors, "UseLogScale").Set(1);
    // ParaView would widen the range to the empty cells' 0, which a log scale cannot show.
    vtkSMPropertyHelper(colors, "AutomaticRescaleRangeMode").Set("Never");
  }
  colors->UpdateVTKObjects();
}

/// A picture is flat along one axis.
void face(Bounds bounds, vtkSMRenderViewProxy* view)
{
  const bool isAlongX = bounds[0] == bounds[1];
  const bool isAlongY = bounds[2] == bounds[3];
  const bool isAlongZ = !isAlongX && !isAlongY;
  vtkSMPropertyHelper(view, "InteractionMode").Set("2D");
  view->UpdateVTKObjects();
  vtkCamera* camera = view->GetActiveCamera();
  camera->SetFocalPoint(0, 0, 0);
  camera->SetPosition(isAlongX ? 1 : 0, isAlongY ? -1 : 0, isAlongZ ? 1 : 0);
  camera->SetViewUp(0, isAlongZ ? 1 : 0, isAlongZ ? 0 : 1);
  view->ResetCamera(bounds.data());
  view->SynchronizeCameraProperties();
}

} // namespace

pqSpindriftProjectionWidget::pqSpindriftProjectionWidget(
  vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent)
  : pqSpindriftTypeListWidget(proxy, property, parent)
  , Grid(gridOf(proxy))
  , Direction(directionOf(proxy))
{
}

void pqSpindriftProjectionWidget::apply()
{
  this->Grid = isNew(this->proxy()) ? -1 : this->Grid;
  this->pqSpindriftTypeListWidget::apply();
  afterApply(this, [this] { this->adaptViews(); });
}

void pqSpindriftProjectionWidget::adaptViews()
{
  auto* filter = qobject_cast<pqPipelineFilter*>(sourceOf(this->proxy()));
  if (filter == nullptr)
  {
    return;
  }
  pqOutputPort* port = filter->getOutputPort(0);
  const bool isPicture = gridOf(this->proxy()) == vtkSPHProjectionFilter::PICTURE;
  vtkPVArrayInformation* density = port->getDataInformation()->GetArrayInformation(
    isPicture ? "ColumnDensity" : "Density", vtkDataObject::CELL);
  if (density == nullptr)
  {
    return;
  }
  const bool isNewGrid = std::exchange(this->Grid, gridOf(this->proxy())) != gridOf(this->proxy());
  const bool hasTurned =
    std::exchange(this->Direction, directionOf(this->proxy())) != directionOf(this->proxy());
  // Only a render view's displays have this property.
  forEachDisplay(port, "GaussianRadius",
    [&](vtkSMProxy* display, vtkSMProxy* view)
    {
      if (isNewGrid)
      {
        colorBy(density, display, view);
      }
      SM_SCOPED_TRACE(PropertiesModified).arg("proxy", display);
      if (isNewGrid)
      {
        vtkSMRepresentationProxy::SetRepresentationType(display, isPicture ? "Surface" : "Volume");
      }
      if (isNewGrid && isPicture)
      {
        shadePicture(density, spacingOf(filter->getAnyInput()) > 0, display);
      }
      auto* renderView = vtkSMRenderViewProxy::SafeDownCast(view);
      if (renderView != nullptr && isPicture && (isNewGrid || hasTurned))
      {
        face(boundsOf(port), renderView);
      }
      else if (renderView != nullptr && isNewGrid)
      {
        vtkSMPropertyHelper(view, "InteractionMode").Set("3D");
        view->UpdateVTKObjects();
      }
    });
}
