#include "pqSpindriftDryRun.h"

#include <pqSMAdaptor.h>
#include <pqUndoStack.h>
#include <vtkNew.h>
#include <vtkSMInputProperty.h>
#include <vtkSMParaViewPipelineController.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMPropertyIterator.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMSourceProxy.h>

namespace
{

void copyTypedValues(vtkSMProxy* filter, vtkSMProxy* twin)
{
  vtkSMPropertyHelper input(filter, "Input");
  const auto properties = vtk::TakeSmartPointer(filter->NewPropertyIterator());
  for (properties->Begin(); properties->IsAtEnd() == 0; properties->Next())
  {
    vtkSMProperty* typed = properties->GetProperty();
    vtkSMProperty* copy = twin->GetProperty(properties->GetKey());
    const bool isInput = vtkSMInputProperty::SafeDownCast(typed) != nullptr;
    if (isInput && filter->GetProperty("MovingWalls") != nullptr)
    {
      copy->Copy(typed);
    }
    else if (isInput)
    {
      // Connect the first input to every port: it is up to date, and a dry run ignores a second
      // input.
      vtkSMPropertyHelper(copy).Set(input.GetAsProxy(), input.GetOutputPort());
    }
    else if (typed->GetInformationOnly() == 0)
    {
      pqSMAdaptor::setMultipleElementProperty(
        copy, pqSMAdaptor::getMultipleElementProperty(typed, pqSMAdaptor::UNCHECKED));
    }
  }
}

} // namespace

pqSpindriftDryRun::pqSpindriftDryRun(vtkSMProxy* filter, vtkSpindriftFilter::DryRuns kind)
{
  SCOPED_UNDO_EXCLUDE();
  const auto twin = vtk::TakeSmartPointer(vtkSMSourceProxy::SafeDownCast(
    filter->GetSessionProxyManager()->NewProxy(filter->GetXMLGroup(), filter->GetXMLName())));
  copyTypedValues(filter, twin);
  vtkSMPropertyHelper(twin, "DryRun").Set(static_cast<int>(kind));
  twin->UpdateVTKObjects();

  vtkSMProxy* clock = vtkNew<vtkSMParaViewPipelineController>()->FindTimeKeeper(twin->GetSession());
  twin->UpdatePipeline(vtkSMPropertyHelper(clock, "Time").GetAsDouble());
  twin->UpdatePropertyInformation();
  this->Text = vtkSMPropertyHelper(twin, "ForecastText").GetAsString();
  this->Warning = vtkSMPropertyHelper(twin, "ForecastWarning").GetAsString();
  if (twin->GetProperty("ForecastRadius") != nullptr)
  {
    this->Radius = vtkSMPropertyHelper(twin, "ForecastRadius").GetAsDouble();
    this->AutomaticValues = vtkSMPropertyHelper(twin, "AutomaticValues").GetAsString();
  }
}
