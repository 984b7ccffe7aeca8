#include "pqSpindriftAxesWidget.h"

#include <QCheckBox>
#include <QHBoxLayout>

pqSpindriftAxesWidget::pqSpindriftAxesWidget(
  vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent)
  : pqPropertyWidget(proxy, parent)
{
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  for (int axis = 0; axis < 3; ++axis)
  {
    auto* box = new QCheckBox(QString(QChar('x' + axis)), this);
    box->setObjectName(box->text());
    this->addPropertyLink(box, "checked", SIGNAL(toggled(bool)), property, axis);
    layout->addWidget(box);
  }
  layout->addStretch();
}
