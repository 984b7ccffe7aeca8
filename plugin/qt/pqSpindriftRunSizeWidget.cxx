#include "pqSpindriftRunSizeWidget.h"

#include "pqSpindriftDamBreakViews.h"

#include <vtkDamBreakSource.h>

#include <pqApplicationCore.h>
#include <pqCoreUtilities.h>
#include <pqPipelineSource.h>
#include <pqServerManagerModel.h>
#include <vtkCommand.h>
#include <vtkNew.h>
#include <vtkSMPropertyIterator.h>
#include <vtkSMProxy.h>
#include <vtkSMUncheckedPropertyHelper.h>

#include <QLabel>
#include <QVBoxLayout>

pqSpindriftRunSizeWidget::pqSpindriftRunSizeWidget(
  vtkSMProxy* proxy, vtkSMProperty* /*property*/, QWidget* parent)
  : pqPropertyWidget(proxy, parent)
  , Label(new QLabel(this))
{
  this->setShowLabel(false);
  this->Label->setObjectName("RunSize");
  this->Label->setTextFormat(Qt::PlainText);
  this->Label->setWordWrap(true);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(this->Label);

  this->Delay.setSingleShot(true);
  QObject::connect(&this->Delay, &pqTimer::timeout, this, &pqSpindriftRunSizeWidget::describe);
  const auto properties = vtk::TakeSmartPointer(proxy->NewPropertyIterator());
  for (properties->Begin(); properties->IsAtEnd() == 0; properties->Next())
  {
    pqCoreUtilities::connect(properties->GetProperty(), vtkCommand::UncheckedPropertyModifiedEvent,
      &this->Delay, SLOT(start()));
  }
  this->describe();
}

void pqSpindriftRunSizeWidget::apply()
{
  this->pqPropertyWidget::apply();
  pqServerManagerModel* model = pqApplicationCore::instance()->getServerManagerModel();
  if (auto* source = model->findItem<pqPipelineSource*>(this->proxy()))
  {
    // Twice, since a first Apply also opens the chart, and the render view shrinks a moment later.
    const pqSpindriftDamBreakViews views(source);
    for (const int milliseconds : { 0, 500 })
    {
      QTimer::singleShot(milliseconds, this, [views] { views.adapt(); });
    }
  }
}

void pqSpindriftRunSizeWidget::describe()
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
  this->Label->setText(QString::fromStdString(source->Describe()));
}
