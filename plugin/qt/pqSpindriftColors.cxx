#include "pqSpindriftColors.h"

#include "pqSpindriftDisplays.h"

#include <pqOutputPort.h>
#include <vtkDataObject.h>
#include <vtkPVArrayInformation.h>
#include <vtkPVDataInformation.h>
#include <vtkPVDataSetAttributesInformation.h>
#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMTrace.h>
#include <vtkSMTransferFunctionManager.h>
#include <vtkSMTransferFunctionProxy.h>

#include <QString>

namespace pqSpindrift
{
namespace
{

void changeColors(pqOutputPort* port,
  const std::function<void(vtkSMPVRepresentationProxy* display, vtkSMProxy* view)>& change)
{
  changeDisplays(port, "GaussianRadius",
    [&](vtkSMProxy* display, vtkSMProxy* view)
    { change(vtkSMPVRepresentationProxy::SafeDownCast(display), view); });
}

/// Changes the display's color map, if it has one.
void changeMap(vtkSMProxy* display, const std::function<void(vtkSMProxy* map)>& change)
{
  if (vtkSMProxy* map = vtkSMPropertyHelper(display, "LookupTable").GetAsProxy())
  {
    SM_SCOPED_TRACE(PropertiesModified).arg("proxy", map);
    change(map);
    map->UpdateVTKObjects();
  }
}

/// The range of a scalar, or of a vector's magnitude.
const double* rangeOf(vtkPVArrayInformation* array)
{
  return array->GetComponentFiniteRange(array->GetNumberOfComponents() > 1 ? -1 : 0);
}

/// How well an array suits a first picture. 0 if it does not.
int meritOf(vtkPVArrayInformation* array, const QString& present)
{
  const bool isReal = array->GetDataType() == VTK_FLOAT || array->GetDataType() == VTK_DOUBLE;
  const QString name = array->GetName();
  const double* range = rangeOf(array);
  if (!isReal || !(range[0] < range[1]))
  {
    return 0;
  }
  return name.startsWith("Press", Qt::CaseInsensitive) ? 3 : name == present ? 2 : 1;
}

/// Null if no array suits.
vtkPVArrayInformation* bestOf(vtkPVDataSetAttributesInformation* arrays, const QString& present)
{
  vtkPVArrayInformation* best = nullptr;
  int most = 0;
  for (int index = 0; index < arrays->GetNumberOfArrays(); ++index)
  {
    vtkPVArrayInformation* array = arrays->GetArrayInformation(index);
    if (const int merit = meritOf(array, present); merit > most)
    {
      best = array;
      most = merit;
    }
  }
  return best;
}

/// A field is 0 outside the fluid, which would leave a density, say, with one color.
void fitRange(vtkSMProxy* map, vtkPVArrayInformation* ofParticles)
{
  const bool isLocked = vtkSMPropertyHelper(map, "AutomaticRescaleRangeMode").GetAsInt() ==
    vtkSMTransferFunctionManager::NEVER;
  const double* range = ofParticles != nullptr ? rangeOf(ofParticles) : nullptr;
  if (!isLocked && range != nullptr && range[0] > range[1] / 2 && range[0] < range[1])
  {
    vtkSMTransferFunctionProxy::RescaleTransferFunction(map, range);
  }
}

} // namespace

void raiseColorBar(pqOutputPort* port)
{
  changeColors(port,
    [](vtkSMProxy* display, vtkSMProxy* view)
    {
      vtkSMProxy* bar = vtkSMTransferFunctionProxy::FindScalarBarRepresentation(
        vtkSMPropertyHelper(display, "LookupTable").GetAsProxy(), view);
      // A bar that is not where ParaView put it stays.
      if (bar == nullptr || vtkSMPropertyHelper(bar, "WindowLocation").GetAsInt() == 0)
      {
        return;
      }
      SM_SCOPED_TRACE(PropertiesModified).arg("proxy", bar);
      vtkSMPropertyHelper(bar, "AutoOrient").Set(0);
      vtkSMPropertyHelper(bar, "Orientation").Set("Horizontal");
      vtkSMPropertyHelper(bar, "WindowLocation").Set("Upper Center");
      vtkSMPropertyHelper(bar, "ScalarBarLength").Set(0.5);
      bar->UpdateVTKObjects();
    });
}

void colorField(pqOutputPort* field, pqOutputPort* particles)
{
  forEachDisplay(field, "GaussianRadius",
    [&](vtkSMProxy* proxy, vtkSMProxy* view)
    {
      auto* display = vtkSMPVRepresentationProxy::SafeDownCast(proxy);
      vtkPVArrayInformation* array = bestOf(field->getDataInformation()->GetPointDataInformation(),
        vtkSMPropertyHelper(display, "ColorArrayName").GetInputArrayNameToProcess());
      if (array == nullptr)
      {
        return;
      }
      display->SetScalarBarVisibility(view, false);
      display->SetScalarColoring(array->GetName(), vtkDataObject::POINT);
      display->RescaleTransferFunctionToDataRange(true, false);
      display->SetScalarBarVisibility(view, true);
      if (isFlat(boundsOf(field)))
      {
        SM_SCOPED_TRACE(PropertiesModified).arg("proxy", proxy);
        // Shading would only make a plane darker than its legend.
        vtkSMPropertyHelper(display, "Ambient").Set(1.0);
        vtkSMPropertyHelper(display, "Diffuse").Set(0.0);
      }
      changeMap(display,
        [&](vtkSMProxy* map)
        {
          fitRange(map,
            particles->getDataInformation()->GetArrayInformation(
              array->GetName(), vtkDataObject::POINT));
        });
    });
}

void colorObstacles(pqOutputPort* tank)
{
  // The tank is 0, and the obstacles count from 1. Each value is followed by red, green and blue.
  static constexpr std::array<double, 8> kColors{ 0, 0.87, 0.87, 0.87, 1, 0.8, 0.6, 0.35 };
  forEachDisplay(tank, "GaussianRadius",
    [](vtkSMProxy* display, vtkSMProxy* /*view*/)
    {
      vtkSMPVRepresentationProxy::SafeDownCast(display)->SetScalarColoring(
        "Obstacle", vtkDataObject::CELL);
      changeMap(display,
        [](vtkSMProxy* map)
        {
          vtkSMPropertyHelper(map, "RGBPoints").Set(kColors.data(), kColors.size());
          vtkSMPropertyHelper(map, "AutomaticRescaleRangeMode")
            .Set(vtkSMTransferFunctionManager::NEVER);
        });
    });
}

void drawAsGlass(pqOutputPort* solids)
{
  static constexpr std::array<double, 3> kSand{ 0.9, 0.8, 0.65 };
  changeColors(solids,
    [&](vtkSMPVRepresentationProxy* display, vtkSMProxy* /*view*/)
    {
      display->SetScalarColoring(nullptr, vtkDataObject::POINT);
      vtkSMPropertyHelper(display, "DiffuseColor").Set(kSand.data(), 3);
      vtkSMPropertyHelper(display, "Opacity").Set(isFlat(boundsOf(solids)) ? 1.0 : 0.35);
      vtkSMPropertyHelper(display, "LineWidth").Set(2.0);
    });
}

void drawAsWater(pqOutputPort* mesh)
{
  static constexpr std::array<double, 3> kBlue{ 0.35, 0.65, 0.95 };
  changeColors(mesh,
    [](vtkSMPVRepresentationProxy* display, vtkSMProxy* view)
    {
      display->SetScalarBarVisibility(view, false);
      display->SetScalarColoring(nullptr, vtkDataObject::POINT);
      vtkSMPropertyHelper(display, "DiffuseColor").Set(kBlue.data(), 3);
      vtkSMPropertyHelper(display, "AmbientColor").Set(kBlue.data(), 3);
      vtkSMPropertyHelper(display, "Ambient").Set(0.15);
      vtkSMPropertyHelper(display, "Opacity").Set(0.5);
      vtkSMPropertyHelper(display, "Specular").Set(1.0);
      vtkSMPropertyHelper(display, "SpecularPower").Set(40.0);
    });
}

} // namespace pqSpindrift
