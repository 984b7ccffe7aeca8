#include "pqSpindriftTypeListWidget.h"

#include <pqLineEdit.h>
#include <vtkPVXMLElement.h>
#include <vtkSMProperty.h>

#include <QHBoxLayout>
#include <QRegularExpressionValidator>

pqSpindriftTypeListWidget::pqSpindriftTypeListWidget(
  vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent)
  : pqPropertyWidget(proxy, parent)
  , Text(new pqLineEdit(this))
{
  this->Text->setObjectName("Types");
  vtkPVXMLElement* hints = property->GetHints();
  vtkPVXMLElement* placeholder =
    hints != nullptr ? hints->FindNestedElementByName("PlaceholderText") : nullptr;
  this->Text->setPlaceholderText(
    placeholder != nullptr ? placeholder->GetCharacterData() : tr("All"));
  // Nine digits always fit an int.
  this->Text->setValidator(
    new QRegularExpressionValidator(QRegularExpression(R"([ ,]*(-?[0-9]{1,9}([ ,]+|$))*)"), this));
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(this->Text);

  this->setChangeAvailableAsChangeFinished(false);
  this->addPropertyLink(this, "types", SIGNAL(typesChanged()), property);
  QObject::connect(
    this->Text, &QLineEdit::textEdited, this, &pqSpindriftTypeListWidget::typesChanged);
  QObject::connect(this->Text, &pqLineEdit::textChangedAndEditingFinished, this,
    &pqPropertyWidget::changeFinished);
}

QVariantList pqSpindriftTypeListWidget::types() const
{
  QVariantList types;
  for (auto numbers = QRegularExpression("-?[0-9]+").globalMatch(this->Text->text());
       numbers.hasNext();)
  {
    types.append(numbers.next().captured().toInt());
  }
  return types;
}

void pqSpindriftTypeListWidget::setTypes(const QVariantList& types)
{
  // Keep the text if it already gives these types, so that typing is not disturbed.
  if (types != this->types())
  {
    this->Text->setText(QVariant(types).toStringList().join(", "));
  }
}
