#include "pqSpindriftRunSizeWidget.h"

#include "pqSpindriftDisplays.h"
#include "pqSpindriftSolverViews.h"

#include <vtkDamBreakSource.h>

#include <vtkNew.h>
#include <vtkSMUncheckedPropertyHelper.h>

pqSpindriftRunSizeWidget::pqSpindriftRunSizeWidget(
  vtkSMProxy* proxy, vtkSMProperty* /*property*/, QWidget* parent)
  : pqSpindriftNoteWidget(proxy, 0, parent)
  , Label(this->addNote("RunSize"))
{
  this->followEdits();
  this->refreshSoon();
}

void pqSpindriftRunSizeWidget::apply()
{
  this->pqPropertyWidget::apply();
  if (pqPipelineSource* source = pqSpindrift::sourceOf(this->proxy()))
  {
    pqSpindrift::afterApply(this, [views = pqSpindriftSolverViews(source)] { views.adapt(); });
  }
}

void pqSpindriftRunSizeWidget::refresh()
{
  const auto typed = [this](const char* name)
  { return vtkSMUncheckedPropertyHelper(this->proxy(), name).GetDoubleArray(); };
  // Planning needs no data and no GPU, so a source on the client can do it.
  vtkNew<vtkDamBreakSource> source;
  source->SetCase(static_cast<int>(typed("Case")[0]));
  source->SetSpacing(typed("Spacing")[0]);
  source->SetEndTime(typed("EndTime")[0]);
  source->SetFrameInterval(typed("FrameInterval")[0]);
  source->SetSmoothingRatio(typed("SmoothingRatio")[0]);
  source->SetSoundSpeed(typed("SoundSpeed")[0]);
  source->SetDimension(static_cast<int>(typed("Dimension")[0]));
  source->SetTankSize(typed("TankSize").data());
  source->SetWaterSize(typed("WaterSize").data());
  source->SetObstacles(typed("Obstacles"));
  source->SetHeightGauges(typed("HeightGauges"));
  source->SetPressureGauges(typed("PressureGauges"));
  say(this->Label, QString::fromStdString(source->Describe()));
}
