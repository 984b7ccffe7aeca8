#include "pqSpindriftSlicePlaneWidget.h"

#include "pqSpindriftDisplays.h"

#include <pqPipelineSource.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMSourceProxy.h>
#include <vtkSMTrace.h>
#include <vtkSMUncheckedPropertyHelper.h>

#include <QTimer>

#include <cmath>
#include <utility>

pqSpindriftSlicePlaneWidget::pqSpindriftSlicePlaneWidget(
  vtkSMProxy* plane, vtkSMPropertyGroup* group, QWidget* parent)
  : pqDisplaySizedImplicitPlanePropertyWidget(plane, group, parent)
{
  // Deferred, because a filter is marked as new only after its panel is made.
  QTimer::singleShot(0, this, &pqSpindriftSlicePlaneWidget::suitData);
}

vtkSMProxy* pqSpindriftSlicePlaneWidget::filter() const
{
  for (QWidget* outer = this->parentWidget(); outer != nullptr; outer = outer->parentWidget())
  {
    if (auto* selection = qobject_cast<pqPropertyWidget*>(outer))
    {
      return selection->proxy();
    }
  }
  return nullptr;
}

void pqSpindriftSlicePlaneWidget::suitData()
{
  const vtkBoundingBox bounds = this->dataBounds();
  const bool isNew = pqSpindrift::isNew(this->filter());
  if (isNew)
  {
    vtkSMPropertyHelper(this->proxy(), "FollowParticles").Set(1);
  }
  if (bounds.IsValid() != 0 && bounds.ComputeInnerDimension() < 3)
  {
    this->setWidgetVisible(false);
  }
  else
  {
    this->MayMove = isNew;
    QObject::connect(
      this, &pqPropertyWidget::changeAvailable, this, [this] { this->MayMove = false; });
  }
}

void pqSpindriftSlicePlaneWidget::apply()
{
  const bool mayMove = std::exchange(this->MayMove, false);
  this->pqDisplaySizedImplicitPlanePropertyWidget::apply();
  if (mayMove)
  {
    pqSpindrift::afterApply(this, [this] { this->moveToParticles(); });
  }
}

void pqSpindriftSlicePlaneWidget::moveToParticles()
{
  vtkSMProperty* found = this->filter()->GetProperty("OriginAmongParticles");
  this->filter()->UpdatePropertyInformation(found);
  const std::vector<double> origin = vtkSMPropertyHelper(found).GetDoubleArray();
  vtkSMPropertyHelper own(this->proxy(), "Origin");
  if (std::isnan(origin[0]) || origin == own.GetDoubleArray())
  {
    return;
  }
  {
    SM_SCOPED_TRACE(PropertiesModified).arg("proxy", this->filter());
    own.Set(origin.data(), 3);
  }
  this->proxy()->UpdateVTKObjects();
  pqPipelineSource* source = pqSpindrift::sourceOf(this->filter());
  source->updatePipeline();
  source->renderAllViews();
}
