#include "pqSpindriftParticleViews.h"

#include "pqSpindriftAutomaticValuesWidget.h"
#include "pqSpindriftColors.h"
#include "pqSpindriftDisplays.h"
#include "pqSpindriftDryRun.h"

#include <vtkSpindriftPairFilter.h>

#include <pqOutputPort.h>
#include <pqPipelineFilter.h>
#include <vtkPVDataInformation.h>
#include <vtkPVXMLElement.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>

#include <utility>

namespace
{

/// The name of the radius array. Empty unless the criterion is Contact.
QString radiiOf(vtkSMProxy* filter)
{
  if (filter->GetProperty("Criterion") == nullptr ||
    vtkSMPropertyHelper(filter, "Criterion").GetAsInt() != vtkSpindriftPairFilter::CONTACT)
  {
    return {};
  }
  QString chosen = vtkSMPropertyHelper(filter, "RadiusArray").GetInputArrayNameToProcess();
  if (!chosen.isEmpty() && chosen != "None")
  {
    return chosen;
  }
  vtkSMProperty* automatic = filter->GetProperty("AutomaticValues");
  filter->UpdatePropertyInformation(automatic);
  return pqSpindriftAutomaticValuesWidget::valueIn(
    vtkSMPropertyHelper(automatic).GetAsString(), "RadiusArray")
    .section('"', 1, -2);
}

bool hasHint(vtkSMProxy* filter, const char* name)
{
  return filter->GetHints()->FindNestedElementByName(name) != nullptr;
}

void setUpColors(vtkSMProxy* filter, pqOutputPort* output)
{
  if (hasHint(filter, "SpindriftWater") && !pqSpindrift::isFlat(pqSpindrift::boundsOf(output)))
  {
    pqSpindrift::drawAsWater(output);
    return;
  }
  if (hasHint(filter, "SpindriftField"))
  {
    pqSpindrift::colorField(
      output, qobject_cast<pqPipelineFilter*>(output->getSource())->getInput("Input", 0));
  }
  pqSpindrift::raiseColorBar(output);
}

} // namespace

pqSpindriftParticleViews::pqSpindriftParticleViews(vtkSMProxy* filter)
  : Filter(filter)
  , Radii(radiiOf(filter))
{
}

void pqSpindriftParticleViews::prepare()
{
  this->Sized = this->Sized && !pqSpindrift::isNew(this->Filter);
}

void pqSpindriftParticleViews::adapt()
{
  pqPipelineSource* source = pqSpindrift::sourceOf(this->Filter);
  const QString radii = radiiOf(this->Filter);
  if (vtkPVXMLElement* chart = this->Filter->GetHints()->FindNestedElementByName("SpindriftChart");
      chart != nullptr && source != nullptr && !this->Sized)
  {
    pqOutputPort* table = source->getOutputPort(0);
    this->Sized = table->getDataInformation()->GetNumberOfRows() > 0;
    pqSpindrift::drawCurve(table, chart->GetAttribute("x"), chart->GetAttribute("y"));
  }
  if (source == nullptr || (this->Sized && radii == this->Radii))
  {
    return;
  }
  pqOutputPort* particles = source->getOutputPort(0);
  if (particles->getDataInformation()->GetNumberOfPoints() == 0)
  {
    return;
  }
  if (!std::exchange(this->Sized, true))
  {
    setUpColors(this->Filter, particles);
  }
  this->Radii = radii;
  if (!hasHint(this->Filter, "RepresentationType"))
  {
    return;
  }
  if (!radii.isEmpty())
  {
    pqSpindrift::drawWithRadii(particles, radii.toUtf8());
  }
  else if (const double spacing = pqSpindrift::spacingOf(particles); spacing > 0)
  {
    pqSpindrift::drawAtSpacing(particles, spacing);
  }
  else if (const pqSpindriftDryRun run(this->Filter, vtkSpindriftFilter::AUTOMATIC_RADIUS);
           run.Radius > 0)
  {
    pqSpindrift::drawAtSpacing(particles, run.Radius / pqSpindrift::kSpacingsInAutomaticRadius);
  }
}
