#include "pqSpindriftFileSummaryWidget.h"

#include "pqSpindriftColors.h"
#include "pqSpindriftDisplays.h"
#include "pqSpindriftDryRun.h"

#include <pqCoreUtilities.h>
#include <pqOutputPort.h>
#include <pqPipelineSource.h>
#include <pqUndoStack.h>
#include <pqView.h>
#include <vtkBoundingBox.h>
#include <vtkCommand.h>
#include <vtkDataObject.h>
#include <vtkPVArrayInformation.h>
#include <vtkPVDataInformation.h>
#include <vtkSMEnumerationDomain.h>
#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMRenderViewProxy.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMSourceProxy.h>

#include <algorithm>

namespace
{

/// The spacing that the reader's points have on average, or 0 if it cannot be told.
double measuredSpacingOf(vtkSMProxy* reader)
{
  SCOPED_UNDO_EXCLUDE();
  const auto search =
    vtk::TakeSmartPointer(reader->GetSessionProxyManager()->NewProxy("filters", "NeighborPairs"));
  vtkSMPropertyHelper(search, "Input").Set(reader);
  return pqSpindriftDryRun(search, vtkSpindriftFilter::AUTOMATIC_RADIUS).Radius /
    pqSpindrift::kSpacingsInAutomaticRadius;
}

/// Returns about the radius of the largest sphere, or 0 if it cannot be told.
double sizeSpheres(pqOutputPort* particles)
{
  vtkSMProxy* reader = particles->getSource()->getProxy();
  vtkSMProperty* found = reader->GetProperty("RadiusArrayFound");
  reader->UpdatePropertyInformation(found);
  if (vtkPVArrayInformation* radii = particles->getDataInformation()->GetArrayInformation(
        vtkSMPropertyHelper(found).GetAsString(), vtkDataObject::POINT))
  {
    pqSpindrift::drawWithRadii(particles, radii->GetName());
    return radii->GetComponentRange(0)[1];
  }
  const double described = pqSpindrift::spacingOf(particles);
  const double spacing = described > 0 ? described : measuredSpacingOf(reader);
  if (spacing > 0)
  {
    pqSpindrift::drawAtSpacing(particles, spacing);
  }
  return spacing / 2;
}

/// Spheres that are smaller than a pixel vanish, as in most scans.
void drawAsPointsIfTiny(pqOutputPort* particles, double radius)
{
  constexpr double kPixelsAcrossView = 1000;
  const pqSpindrift::Bounds bounds = pqSpindrift::boundsOf(particles);
  if (kPixelsAcrossView * radius < vtkBoundingBox(bounds.data()).GetMaxLength())
  {
    pqSpindrift::changeDisplays(particles, "GaussianRadius",
      [](vtkSMProxy* display, vtkSMProxy* /*view*/)
      { vtkSMPropertyHelper(display, "Representation").Set("Points"); });
  }
}

/// A legend for a single type or radius would say nothing.
void dropUniformColors(pqOutputPort* particles)
{
  pqSpindrift::changeDisplays(particles, "GaussianRadius",
    [&](vtkSMProxy* proxy, vtkSMProxy* view)
    {
      auto* display = vtkSMPVRepresentationProxy::SafeDownCast(proxy);
      vtkPVArrayInformation* array = particles->getDataInformation()->GetArrayInformation(
        vtkSMPropertyHelper(proxy, "ColorArrayName").GetInputArrayNameToProcess(),
        vtkDataObject::POINT);
      if (array != nullptr && array->GetComponentRange(0)[0] == array->GetComponentRange(0)[1])
      {
        display->SetScalarBarVisibility(view, false);
        display->SetScalarColoring(nullptr, vtkDataObject::POINT);
      }
    });
}

/// A 2-D run in the x-z plane has z up, but ParaView would put x up.
void standUpright(pqOutputPort* particles)
{
  const pqSpindrift::Bounds bounds = pqSpindrift::boundsOf(particles);
  for (pqView* shown : particles->getViews())
  {
    auto* view = vtkSMRenderViewProxy::SafeDownCast(shown->getViewProxy());
    if (view != nullptr && bounds[2] == bounds[3] && bounds[4] < bounds[5] &&
      shown->getNumberOfVisibleDataRepresentations() == 1)
    {
      view->ResetActiveCameraToPositiveY();
      view->ResetCamera();
      shown->render();
    }
  }
}

} // namespace

pqSpindriftFileSummaryWidget::pqSpindriftFileSummaryWidget(
  vtkSMProxy* proxy, vtkSMProperty* /*property*/, QWidget* parent)
  : pqSpindriftNoteWidget(proxy, 0, parent)
  , Summary(this->addNote("Summary"))
{
  pqCoreUtilities::connect(proxy, vtkCommand::UpdateInformationEvent, this, SLOT(refreshSoon()));
  this->refreshSoon();
}

void pqSpindriftFileSummaryWidget::apply()
{
  this->pqPropertyWidget::apply();
  this->IsSetUp = this->IsSetUp && !pqSpindrift::isNew(this->proxy());
  pqSpindrift::afterApply(this, [this] { this->setUpDisplays(); });
}

void pqSpindriftFileSummaryWidget::refresh()
{
  const int format = vtkSMPropertyHelper(this->property()).GetAsInt();
  const auto frames = static_cast<int>(
    std::max(1U, vtkSMPropertyHelper(this->proxy(), "TimestepValues").GetNumberOfElements()));
  auto* formats = this->proxy()->GetProperty("Format")->FindDomain<vtkSMEnumerationDomain>();
  say(this->Summary,
    format == 0 ? QString("The content is in none of these formats.")
                : QString("Read as %1%2.")
                    .arg(formats->GetEntryTextForValue(format),
                      frames > 1 ? QString(", with %1 frames").arg(frames) : QString()));
}

void pqSpindriftFileSummaryWidget::setUpDisplays()
{
  pqPipelineSource* source = pqSpindrift::sourceOf(this->proxy());
  if (this->IsSetUp || source == nullptr ||
    source->getOutputPort(0)->getDataInformation()->GetNumberOfPoints() == 0)
  {
    return;
  }
  this->IsSetUp = true;
  pqOutputPort* particles = source->getOutputPort(0);
  drawAsPointsIfTiny(particles, sizeSpheres(particles));
  dropUniformColors(particles);
  pqSpindrift::raiseColorBar(particles);
  standUpright(particles);
}
