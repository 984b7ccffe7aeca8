#include "pqSpindriftPlacesWidget.h"

#include <pqPointPickingHelper.h>
#include <pqView.h>
#include <vtkMath.h>
#include <vtkPVXMLElement.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyGroup.h>
#include <vtkSMPropertyHelper.h>

#include <QGridLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QTextBlock>

#include <array>
#include <optional>

namespace
{

using Place = std::array<double, 3>;

constexpr int kVisibleLines = 4;
/// A handle is not dragged more finely than this.
constexpr int kDraggedDigits = 6;

std::optional<Place> placeIn(const QString& line)
{
  const QStringList words = line.split(QRegularExpression(R"([\s,;]+)"), Qt::SkipEmptyParts);
  bool isGood = words.size() == 3;
  Place place{};
  for (int axis = 0; isGood && axis < 3; ++axis)
  {
    place.at(axis) = words[axis].toDouble(&isGood);
  }
  return isGood ? std::optional(place) : std::nullopt;
}

QString lineOf(const Place& place)
{
  const auto number = [&](int axis)
  { return QString::number(place.at(axis), 'g', kDraggedDigits); };
  return QString("%1, %2, %3").arg(number(0), number(1), number(2));
}

bool isBlank(const QString& line)
{
  return line.trimmed().isEmpty();
}

} // namespace

pqSpindriftPlacesWidget::pqSpindriftPlacesWidget(
  vtkSMProxy* proxy, vtkSMPropertyGroup* group, QWidget* parent)
  : pqInteractivePropertyWidget(
      "representations", "HandleWidgetRepresentation", proxy, group, parent)
  , Text(new QPlainTextEdit(this))
  , Note(new QLabel(this))
{
  this->Text->setObjectName("Places");
  this->Text->setPlaceholderText(tr("x, y, z on each line"));
  this->Text->setTabChangesFocus(true);
  this->Text->setLineWrapMode(QPlainTextEdit::NoWrap);
  this->Text->setFixedHeight((kVisibleLines + 1) * this->fontMetrics().lineSpacing());
  this->Note->setObjectName("Note");
  this->Note->setWordWrap(true);
  auto* add = new QPushButton(tr("Add"), this);
  add->setObjectName("Add");
  auto* layout = new QGridLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(this->Text, 0, 0, 1, 2);
  layout->addWidget(this->Note, 1, 0);
  layout->addWidget(add, 1, 1, Qt::AlignTop);
  layout->setColumnStretch(0, 1);

  this->addPropertyLink(this, "places", SIGNAL(placesChanged()), group->GetProperty("Places"));
  QObject::connect(
    this->Text, &QPlainTextEdit::textChanged, this, &pqSpindriftPlacesWidget::placesChanged);
  for (const auto change : { &QPlainTextEdit::textChanged, &QPlainTextEdit::cursorPositionChanged })
  {
    QObject::connect(this->Text, change, this, &pqSpindriftPlacesWidget::placeWidget);
  }
  QObject::connect(add, &QPushButton::clicked, this, &pqSpindriftPlacesWidget::addPlace);
  QObject::connect(
    this, &pqSpindriftPlacesWidget::interaction, this, &pqSpindriftPlacesWidget::followHandle);

  auto* picker = new pqPointPickingHelper(QKeySequence(tr("P")), false, this);
  QObject::connect(this, &pqPropertyWidget::viewChanged, picker, &pqPointPickingHelper::setView);
  QObject::connect(
    picker, &pqPointPickingHelper::pick, this, &pqSpindriftPlacesWidget::moveCurrentPlace);
  this->pqSpindriftPlacesWidget::placeWidget();
}

QVariantList pqSpindriftPlacesWidget::places() const
{
  QVariantList places;
  for (const QString& line : this->Text->toPlainText().split('\n'))
  {
    if (!isBlank(line))
    {
      const double nan = vtkMath::Nan();
      const auto [x, y, z] = placeIn(line).value_or(Place{ nan, nan, nan });
      places << x << y << z;
    }
  }
  return places;
}

void pqSpindriftPlacesWidget::setPlaces(const QVariantList& places)
{
  const auto textOf = [](const QVariantList& numbers)
  {
    QStringList lines;
    for (int index = 0; index < numbers.size(); index += 3)
    {
      QStringList words;
      for (const QVariant& number : numbers.mid(index, 3))
      {
        words.append(QString::number(number.toDouble(), 'g', QLocale::FloatingPointShortest));
      }
      lines.append(words.join(", "));
    }
    return lines.join('\n');
  };
  // Keep the text if it already gives these places, so that typing is not disturbed.
  if (textOf(places) != textOf(this->places()))
  {
    this->Text->setPlainText(textOf(places));
  }
}

void pqSpindriftPlacesWidget::placeWidget()
{
  this->describeCurrentPlace();
  if (this->IsFollowing)
  {
    return;
  }
  const auto place = placeIn(this->Text->textCursor().block().text());
  if (place)
  {
    vtkSMPropertyHelper(this->widgetProxy(), "WorldPosition").Set(place->data(), 3);
    this->widgetProxy()->UpdateVTKObjects();
  }
  this->setWidgetVisible(place.has_value());
  this->render();
}

void pqSpindriftPlacesWidget::describeCurrentPlace()
{
  int number = 0;
  QString note;
  for (QTextBlock line = this->Text->document()->begin(); line.isValid(); line = line.next())
  {
    if (isBlank(line.text()))
    {
      continue;
    }
    ++number;
    if (!placeIn(line.text()))
    {
      note = tr("Line %1 is not three numbers.").arg(line.blockNumber() + 1);
      break;
    }
    if (line == this->Text->textCursor().block())
    {
      note = tr("Drag the handle of number %1, or point and press P.").arg(number);
    }
  }
  this->Note->setText(note);
}

void pqSpindriftPlacesWidget::addPlace()
{
  this->setDataSource(vtkSMPropertyHelper(this->proxy(), "Input").GetAsProxy());
  Place centre{};
  if (const vtkBoundingBox bounds = this->dataBounds(); bounds.IsValid() != 0)
  {
    bounds.GetCenter(centre.data());
    vtkPVXMLElement* hints = this->propertyGroup()->GetProperty("Places")->GetHints();
    if (hints != nullptr && hints->FindNestedElementByName("StartOnFloor") != nullptr)
    {
      const int up = bounds.GetLength(2) > 0 ? 2 : 1;
      centre.at(up) = bounds.GetMinPoint()[up];
    }
  }
  this->Text->appendPlainText(lineOf(centre));
  this->Text->moveCursor(QTextCursor::End);
  this->Text->setFocus();
}

void pqSpindriftPlacesWidget::moveCurrentPlace(double x, double y, double z)
{
  QTextCursor cursor = this->Text->textCursor();
  cursor.movePosition(QTextCursor::StartOfBlock);
  cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
  cursor.insertText(lineOf({ x, y, z }));
}

void pqSpindriftPlacesWidget::followHandle()
{
  const QScopedValueRollback following(this->IsFollowing, true);
  this->widgetProxy()->UpdatePropertyInformation();
  const std::vector<double> at =
    vtkSMPropertyHelper(this->widgetProxy(), "WorldPositionInfo").GetDoubleArray();
  this->moveCurrentPlace(at.at(0), at.at(1), at.at(2));
}
