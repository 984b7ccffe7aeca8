#include "pqSpindriftRadiusWidget.h"

#include "pqSpindriftDisplays.h"
#include "pqSpindriftDryRun.h"
#include "pqSpindriftSmoothingLength.h"

#include <pqCoreUtilities.h>
#include <pqDoubleLineEdit.h>
#include <vtkCommand.h>
#include <vtkSMEnumerationDomain.h>
#include <vtkSMProperty.h>
#include <vtkSMProxy.h>
#include <vtkSMUncheckedPropertyHelper.h>

#include <QLocale>
#include <QPushButton>
#include <QVBoxLayout>

pqSpindriftRadiusWidget::pqSpindriftRadiusWidget(
  vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent)
  : pqPropertyWidget(proxy, parent)
  , Radius(new pqDoubleLineEdit(this))
  , Views(proxy)
{
  this->setChangeAvailableAsChangeFinished(false);
  this->Radius->setObjectName("Radius");
  this->addPropertyLink(this->Radius, "text2", SIGNAL(textChanged(const QString&)), property);
  QObject::connect(this->Radius, &pqLineEdit::textChangedAndEditingFinished, this,
    &pqPropertyWidget::changeFinished);

  auto* button = new QPushButton(tr("Estimate"), this);
  button->setObjectName("Estimate");
  button->setToolTip(tr("Fill in one radius for this time step: the one that the data "
                        "describes, or else one for about 50 neighbors (20 in a flat cloud)."));
  QObject::connect(button, &QPushButton::clicked, this, &pqSpindriftRadiusWidget::estimate);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(2);
  layout->addWidget(this->Radius);
  layout->addWidget(button);
  if (proxy->GetProperty("Kernel") != nullptr)
  {
    this->addSmoothingLength();
    layout->addWidget(this->SmoothingLength);
  }
}

void pqSpindriftRadiusWidget::addSmoothingLength()
{
  auto* length = this->SmoothingLength = new pqSpindriftSmoothingLength(this);
  QObject::connect(
    length, &pqSpindriftSmoothingLength::supportTyped, this, &pqSpindriftRadiusWidget::setRadius);
  QObject::connect(
    length, &pqSpindriftSmoothingLength::finished, this, &pqPropertyWidget::changeFinished);
  QObject::connect(this->Radius, &QLineEdit::textChanged, length,
    [length](const QString& text) { length->setSupport(text.toDouble()); });
  for (const char* name : { "Kernel", "TargetNeighbors" })
  {
    if (vtkSMProperty* other = this->proxy()->GetProperty(name))
    {
      pqCoreUtilities::connect(
        other, vtkCommand::UncheckedPropertyModifiedEvent, this, SLOT(followOtherProperties()));
    }
  }
  this->followOtherProperties();
  length->setSupport(this->Radius->text().toDouble());
}

void pqSpindriftRadiusWidget::followOtherProperties()
{
  const int kernel = vtkSMUncheckedPropertyHelper(this->proxy(), "Kernel").GetAsInt();
  this->SmoothingLength->setKernel(
    kernel == vtkSpindriftSPHFilter::AUTO_KERNEL ? this->AutomaticKernel : kernel);
  vtkSMProperty* neighbors = this->proxy()->GetProperty("TargetNeighbors");
  this->setEnabled(neighbors == nullptr || vtkSMUncheckedPropertyHelper(neighbors).GetAsInt() == 0);
}

void pqSpindriftRadiusWidget::setAutomaticKernel(const QString& name)
{
  if (this->SmoothingLength != nullptr && !name.isEmpty())
  {
    auto* menu = this->proxy()->GetProperty("Kernel")->FindDomain<vtkSMEnumerationDomain>();
    this->AutomaticKernel = menu->GetEntryValueForText(name.toUtf8());
    this->followOtherProperties();
  }
}

void pqSpindriftRadiusWidget::estimate()
{
  const pqSpindriftDryRun run(this->proxy(), vtkSpindriftFilter::AUTOMATIC_RADIUS);
  if (run.Radius == 0)
  {
    qWarning("%s", qUtf8Printable(run.Warning));
    return;
  }
  this->setRadius(run.Radius);
  Q_EMIT this->changeFinished();
}

void pqSpindriftRadiusWidget::setRadius(double radius)
{
  this->Radius->setText(QString::number(radius, 'g', QLocale::FloatingPointShortest));
}

void pqSpindriftRadiusWidget::apply()
{
  this->Views.prepare();
  this->pqPropertyWidget::apply();
  pqSpindrift::afterApply(this, [this] { this->Views.adapt(); });
}
