#include "pqSpindriftUnitDecorator.h"

#include <pqPropertyWidget.h>
#include <vtkPVXMLElement.h>

#include <QLabel>
#include <QLayout>

pqSpindriftUnitDecorator::pqSpindriftUnitDecorator(vtkPVXMLElement* hint, pqPropertyWidget* widget)
  : pqPropertyWidgetDecorator(hint, widget)
{
  auto* unit = new QLabel(hint->GetAttributeOrEmpty("unit"), widget);
  unit->setObjectName("Unit");
  widget->layout()->addWidget(unit);
}
