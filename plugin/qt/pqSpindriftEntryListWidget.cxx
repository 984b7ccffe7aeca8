#include "pqSpindriftEntryListWidget.h"

#include <vtkPVXMLElement.h>
#include <vtkSMVectorProperty.h>

namespace
{

template <class Argument>
std::decay_t<Argument> argumentOf(void (pqScalarValueListPropertyWidget::*)(Argument));

/// The container that setLabels() takes. It holds C strings in ParaView 5.11, and std::string
/// later.
using Labels = decltype(argumentOf(&pqScalarValueListPropertyWidget::setLabels));

Labels labelsOf(vtkSMProperty* property)
{
  vtkPVXMLElement* list = property->GetHints()->FindNestedElementByName("ShowComponentLabels");
  Labels labels;
  for (unsigned index = 0; index < list->GetNumberOfNestedElements(); ++index)
  {
    labels.push_back(list->GetNestedElement(index)->GetAttributeOrEmpty("label"));
  }
  return labels;
}

/// Sets the elements per command, from which the table takes its number of columns. The server has
/// its own copy of the property, and still gets one number per command.
vtkSMProperty* withColumns(vtkSMProperty* property)
{
  vtkSMVectorProperty::SafeDownCast(property)->SetNumberOfElementsPerCommand(
    static_cast<int>(labelsOf(property).size()));
  return property;
}

} // namespace

pqSpindriftEntryListWidget::pqSpindriftEntryListWidget(
  vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent)
  : pqScalarValueListPropertyWidget(withColumns(property), proxy, parent)
{
  Labels labels = labelsOf(property);
  this->setShowLabel(true);
  this->setShowLabels(true);
  this->setLabels(labels);
  this->setChangeAvailableAsChangeFinished(true);
  this->addPropertyLink(this, "scalars", SIGNAL(scalarsChanged()), property);
}
