#include "pqSpindriftWaterCaseWidget.h"

#include "pqSpindriftDisplays.h"
#include "pqSpindriftSolverViews.h"

pqSpindriftWaterCaseWidget::pqSpindriftWaterCaseWidget(
  vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent)
  : pqSpindriftForecastWidget(proxy, property, parent)
{
}

void pqSpindriftWaterCaseWidget::apply()
{
  this->pqSpindriftForecastWidget::apply();
  if (pqPipelineSource* source = pqSpindrift::sourceOf(this->proxy()))
  {
    pqSpindrift::afterApply(this, [views = pqSpindriftSolverViews(source)] { views.adapt(); });
  }
}
