#include "pqSpindriftAutomaticValuesWidget.h"

#include "pqSpindriftRadiusWidget.h"

#include <pqCoreUtilities.h>
#include <vtkCommand.h>
#include <vtkSMDoubleVectorProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>

#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>

namespace
{

constexpr const char* kHint = "AutomaticValue";
/// The room, in pixels, that a hint leaves for the field's 0.
constexpr int kRoomForZero = 16;

/// The field of a property that is one number, or null.
QLineEdit* fieldOf(const QWidget* panel, vtkSMProperty* property)
{
  auto* numbers = vtkSMDoubleVectorProperty::SafeDownCast(property);
  for (pqPropertyWidget* widget : panel->findChildren<pqPropertyWidget*>())
  {
    if (numbers != nullptr && numbers->GetNumberOfElements() == 1 && widget->property() == property)
    {
      return widget->findChild<QLineEdit*>();
    }
  }
  return nullptr;
}

/// A grey text at the right of the field, which goes as soon as the user types.
QLabel* hintIn(QLineEdit* field)
{
  if (auto* hint = field->findChild<QLabel*>(kHint))
  {
    return hint;
  }
  auto* hint = new QLabel(field);
  hint->setObjectName(kHint);
  hint->setTextFormat(Qt::PlainText);
  hint->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  hint->setAttribute(Qt::WA_TransparentForMouseEvents);
  hint->setStyleSheet("QLabel { color: gray; background: transparent }");
  auto* layout = new QHBoxLayout(field);
  layout->setContentsMargins(kRoomForZero, 0, 4, 0);
  layout->addWidget(hint);
  hint->show();
  QObject::connect(field, &QLineEdit::textChanged, hint, &QLabel::clear);
  return hint;
}

} // namespace

pqSpindriftAutomaticValuesWidget::pqSpindriftAutomaticValuesWidget(
  vtkSMProxy* proxy, vtkSMProperty* /*property*/, QWidget* parent)
  : pqSpindriftNoteWidget(proxy, 0, parent)
  , Values(this->addNote("Values"))
{
  pqCoreUtilities::connect(proxy, vtkCommand::UpdateDataEvent, this, SLOT(refreshSoon()));
  this->refreshSoon();
}

void pqSpindriftAutomaticValuesWidget::refresh()
{
  this->proxy()->UpdatePropertyInformation(this->property());
  this->setValues(vtkSMPropertyHelper(this->property()).GetAsString());
}

void pqSpindriftAutomaticValuesWidget::setValues(const QString& lines)
{
  const QWidget* panel = this->parentWidget();
  for (QLabel* hint : panel->findChildren<QLabel*>(kHint))
  {
    hint->clear();
  }
  QStringList listed;
  for (const QString& line : lines.split('\n', Qt::SkipEmptyParts))
  {
    const QString value = line.section(": ", 1);
    vtkSMProperty* property = this->proxy()->GetProperty(line.section(": ", 0, 0).toUtf8());
    QLineEdit* field = fieldOf(panel, property);
    if (field != nullptr && field->isVisible() &&
      field->fontMetrics().horizontalAdvance(value) < field->width() - kRoomForZero - 4)
    {
      hintIn(field)->setText(value);
    }
    else
    {
      listed.append(
        property != nullptr ? QString("%1: %2").arg(property->GetXMLLabel(), value) : line);
    }
  }
  say(this->Values, listed.join('\n'));
  if (auto* radius = panel->findChild<pqSpindriftRadiusWidget*>())
  {
    radius->setAutomaticKernel(valueIn(lines, "Kernel"));
  }
}

QString pqSpindriftAutomaticValuesWidget::valueIn(const QString& lines, const QString& property)
{
  for (const QString& line : lines.split('\n'))
  {
    if (line.startsWith(property + ": "))
    {
      return line.section(": ", 1).section(" (", 0, -2);
    }
  }
  return {};
}
