#include "pqSpindriftDamBreakViews.h"

#include <pqDataRepresentation.h>
#include <pqOutputPort.h>
#include <pqPipelineSource.h>
#include <pqView.h>
#include <vtkCamera.h>
#include <vtkPVArrayInformation.h>
#include <vtkPVDataInformation.h>
#include <vtkPVDataSetAttributesInformation.h>
#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMRenderViewProxy.h>
#include <vtkSMTrace.h>

#include <algorithm>

namespace
{

enum Port
{
  kFluid,
  kTank,
  kGauges
};

std::array<double, 6> tankOf(pqPipelineSource* source)
{
  std::array<double, 6> bounds{};
  source->getOutputPort(kTank)->getDataInformation()->GetBounds(bounds.data());
  return bounds;
}

/// 0 if there is no fluid.
double spacingOf(pqPipelineSource* source)
{
  vtkPVArrayInformation* array = source->getOutputPort(kFluid)
                                   ->getDataInformation()
                                   ->GetFieldDataInformation()
                                   ->GetArrayInformation("SpindriftSpacing");
  return array != nullptr ? array->GetComponentRange(0)[0] : 0;
}

/// Calls change(display, view) for each display of the port that has this property.
template <class Change>
void changeDisplays(pqOutputPort* port, const char* property, const Change& change)
{
  for (pqDataRepresentation* display : port->getRepresentations(nullptr))
  {
    vtkSMProxy* proxy = display->getProxy();
    if (display->getView() != nullptr && proxy->GetProperty(property) != nullptr)
    {
      SM_SCOPED_TRACE(PropertiesModified).arg("proxy", proxy);
      change(proxy, display->getView()->getViewProxy());
      proxy->UpdateVTKObjects();
      display->renderViewEventually();
    }
  }
}

bool isFlat(const std::array<double, 6>& tank)
{
  return tank[4] == tank[5];
}

void frame(std::array<double, 6> tank, vtkSMRenderViewProxy* view)
{
  const bool flat = isFlat(tank);
  vtkSMPropertyHelper(view, "InteractionMode").Set(flat ? "2D" : "3D");
  view->UpdateVTKObjects();
  vtkCamera* camera = view->GetActiveCamera();
  camera->SetFocalPoint(0, 0, 0);
  camera->SetPosition(flat ? 0 : 0.5, flat ? 0 : -1, flat ? 1 : 0.6);
  camera->SetViewUp(0, flat ? 1 : 0, flat ? 0 : 1);
  view->ResetCamera(tank.data());
  // In a parallel projection that reset heeds only the view's height.
  const vtkSMPropertyHelper size(view, "ViewSize");
  const double heightPerWidth = size.GetAsDouble(1) / std::max(size.GetAsDouble(0), 1.0);
  camera->SetParallelScale(0.55 * std::max(tank[3], heightPerWidth * tank[1]));
  view->SynchronizeCameraProperties();
  vtkSMPropertyHelper(view, "CenterOfRotation").Set(camera->GetFocalPoint(), 3);
  view->UpdateVTKObjects();
}

/// The heights, or without those the front.
void chooseCurves(vtkPVDataSetAttributesInformation* columns, vtkSMProxy* display)
{
  const bool hasHeights = columns->GetArrayInformation("H1") != nullptr;
  for (int index = 0; index < columns->GetNumberOfArrays(); ++index)
  {
    const QString name = columns->GetArrayInformation(index)->GetName();
    const bool shown = hasHeights ? name.startsWith('H') : name == "Front";
    vtkSMPropertyHelper(display, "SeriesVisibility").SetStatus(qPrintable(name), shown ? "1" : "0");
  }
}

} // namespace

pqSpindriftDamBreakViews::pqSpindriftDamBreakViews(pqPipelineSource* source)
  : Source(source)
  , TankBefore(tankOf(source))
  , SpacingBefore(spacingOf(source))
{
}

void pqSpindriftDamBreakViews::adapt() const
{
  const double spacing = this->Source != nullptr ? spacingOf(this->Source) : 0;
  if (spacing == 0)
  {
    return;
  }
  if (spacing != this->SpacingBefore)
  {
    changeDisplays(this->Source->getOutputPort(kFluid), "GaussianRadius",
      [&](vtkSMProxy* display, vtkSMProxy* /*view*/)
      { vtkSMPropertyHelper(display, "GaussianRadius").Set(0.6 * spacing); });
  }
  const std::array<double, 6> tank = tankOf(this->Source);
  if (tank == this->TankBefore)
  {
    return;
  }
  changeDisplays(this->Source->getOutputPort(kFluid), "GaussianRadius",
    [&](vtkSMProxy* display, vtkSMProxy* view)
    {
      // Shaded spheres on a flat lattice, a few pixels each, draw a moire.
      vtkSMPropertyHelper(display, "ShaderPreset").Set(isFlat(tank) ? "Plain circle" : "Sphere");
      vtkSMPVRepresentationProxy::RescaleTransferFunctionToDataRange(display);
      if (auto* renderView = vtkSMRenderViewProxy::SafeDownCast(view))
      {
        frame(tank, renderView);
      }
    });
  // The tank's faces look inwards, so those in front of the water vanish.
  changeDisplays(this->Source->getOutputPort(kTank), "BackfaceRepresentation",
    [](vtkSMProxy* display, vtkSMProxy* /*view*/)
    {
      vtkSMPropertyHelper(display, "Representation").Set("Surface");
      vtkSMPropertyHelper(display, "BackfaceRepresentation").Set("Cull Backface");
    });
  pqOutputPort* gauges = this->Source->getOutputPort(kGauges);
  changeDisplays(gauges, "SeriesVisibility",
    [&](vtkSMProxy* display, vtkSMProxy* /*view*/)
    { chooseCurves(gauges->getDataInformation()->GetRowDataInformation(), display); });
}
