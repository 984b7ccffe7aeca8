#include "pqSpindriftPlacesWidget.h"

#include <pqRenderView.h>
#include <vtkCamera.h>
#include <vtkMath.h>
#include <vtkPVXMLElement.h>
#include <vtkRenderer.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyGroup.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMRenderViewProxy.h>

#include <QApplication>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPointer>
#include <QPushButton>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QTextBlock>

#include <functional>
#include <optional>

namespace
{

using Place = std::array<double, 3>;

constexpr int kVisibleLines = 4;
/// A handle is not dragged more finely than this.
constexpr int kDraggedDigits = 6;

const QRegularExpression& separator()
{
  static const QRegularExpression pattern(R"([\s,;]+)");
  return pattern;
}

QString nameIn(const QString& line)
{
  return line.section(separator(), 3, -1, QString::SectionSkipEmpty).trimmed();
}

std::optional<Place> placeIn(const QString& line)
{
  const QStringList words = line.split(separator(), Qt::SkipEmptyParts);
  // A fourth number is more likely to come from a decimal comma than to be a name.
  bool hasFourth = false;
  words.value(3).toDouble(&hasFourth);
  bool isGood = words.size() >= 3 && !hasFourth;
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

/// The coordinates, and the names up to the last that is not empty.
std::pair<QVariantList, QVariantList> contentsOf(const QString& text)
{
  QVariantList places;
  QVariantList names;
  for (const QString& line : text.split('\n'))
  {
    if (!isBlank(line))
    {
      const double nan = vtkMath::Nan();
      const auto [x, y, z] = placeIn(line).value_or(Place{ nan, nan, nan });
      places << x << y << z;
      names << nameIn(line);
    }
  }
  while (!names.isEmpty() && names.last().toString().isEmpty())
  {
    names.removeLast();
  }
  return { places, names };
}

QString textOf(const QVariantList& places, const QVariantList& names)
{
  QStringList lines;
  for (int index = 0; index < places.size(); index += 3)
  {
    QStringList words;
    for (const QVariant& number : places.mid(index, 3))
    {
      words.append(QString::number(number.toDouble(), 'g', QLocale::FloatingPointShortest));
    }
    if (const QString name = names.value(index / 3).toString(); !name.isEmpty())
    {
      words.append(name);
    }
    lines.append(words.join(", "));
  }
  return lines.join('\n');
}

/// Calls pick() for the key P, if `text` is the list that had the text cursor last. ParaView's own
/// shortcut would serve only one list of a panel, and would find no surface among particles.
class PickKey : public QObject
{
public:
  PickKey(QWidget* text, std::function<bool()> pick)
    : QObject(text)
    , pick_(std::move(pick))
  {
    QCoreApplication::instance()->installEventFilter(this);
  }

  bool eventFilter(QObject* receiver, QEvent* event) override
  {
    static QPointer<QObject> current;
    const bool isForText = receiver == parent();
    if (isForText && event->type() == QEvent::FocusIn)
    {
      current = receiver;
    }
    if (event->type() != QEvent::KeyPress || current != parent() || !receiver->isWidgetType())
    {
      return false;
    }
    const auto* key = static_cast<QKeyEvent*>(event);
    const bool isPointing = isForText ? QCursor::pos() != mouseWhileTyping_
                                      : receiver == QApplication::widgetAt(QCursor::pos());
    if (key->key() == Qt::Key_P && isPointing && pick_())
    {
      return true;
    }
    mouseWhileTyping_ = QCursor::pos();
    return false;
  }

private:
  std::function<bool()> pick_;
  /// A P in a name is a letter, although the mouse may rest on the view.
  QPoint mouseWhileTyping_;
};

/// The place under a pixel that is as deep in the view as `anchor`, or if `keepsHeight` and the
/// camera looks down, as high.
Place placeUnder(vtkRenderer* renderer, const QPointF& pixel, const Place& anchor, bool keepsHeight)
{
  std::array<Place, 2> ends{};
  for (const int depth : { 0, 1 })
  {
    renderer->SetDisplayPoint(pixel.x(), pixel.y(), depth);
    renderer->DisplayToWorld();
    const double* world = renderer->GetWorldPoint();
    ends.at(depth) = { world[0] / world[3], world[1] / world[3], world[2] / world[3] };
  }
  Place normal{};
  renderer->GetActiveCamera()->GetDirectionOfProjection(normal.data());
  normal = keepsHeight && normal[2] < -0.2 ? Place{ 0, 0, 1 } : normal;
  const auto along = [&](const Place& place) { return vtkMath::Dot(normal.data(), place.data()); };
  const double share = (along(anchor) - along(ends[0])) / (along(ends[1]) - along(ends[0]));
  Place place{};
  for (int axis = 0; axis < 3; ++axis)
  {
    place.at(axis) = std::fabs(normal.at(axis)) == 1
      ? anchor.at(axis)
      : ends[0].at(axis) + share * (ends[1].at(axis) - ends[0].at(axis));
  }
  return place;
}

bool hasHint(vtkSMPropertyGroup* group, const char* name)
{
  vtkPVXMLElement* hints = group->GetProperty("Places")->GetHints();
  return hints != nullptr && hints->FindNestedElementByName(name) != nullptr;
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
  vtkSMProperty* names = group->GetProperty("Names");
  this->Text->setPlaceholderText(
    names != nullptr ? tr("x, y, z and any name on each line") : tr("x, y, z on each line"));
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
  if (names != nullptr)
  {
    this->addPropertyLink(this, "names", SIGNAL(namesChanged()), names);
  }
  QObject::connect(
    this->Text, &QPlainTextEdit::textChanged, this, &pqSpindriftPlacesWidget::readText);
  for (const auto change : { &QPlainTextEdit::textChanged, &QPlainTextEdit::cursorPositionChanged })
  {
    QObject::connect(this->Text, change, this, &pqSpindriftPlacesWidget::placeWidget);
  }
  QObject::connect(add, &QPushButton::clicked, this, &pqSpindriftPlacesWidget::addPlace);
  QObject::connect(
    this, &pqSpindriftPlacesWidget::interaction, this, &pqSpindriftPlacesWidget::followHandle);

  new PickKey(this->Text, [this] { return this->pick(); });
  this->pqSpindriftPlacesWidget::placeWidget();
}

void pqSpindriftPlacesWidget::setPlaces(const QVariantList& places)
{
  this->Places = places;
  this->writeText();
}

void pqSpindriftPlacesWidget::setNames(const QVariantList& names)
{
  this->Names = names;
  this->writeText();
}

void pqSpindriftPlacesWidget::readText()
{
  if (!this->IsWriting)
  {
    std::tie(this->Places, this->Names) = contentsOf(this->Text->toPlainText());
    Q_EMIT this->placesChanged();
    Q_EMIT this->namesChanged();
  }
}

void pqSpindriftPlacesWidget::writeText()
{
  // Keep the text if it already says this, so that typing is not disturbed.
  if (const QString text = textOf(this->Places, this->Names);
      text != std::apply(textOf, contentsOf(this->Text->toPlainText())))
  {
    const QScopedValueRollback writing(this->IsWriting, true);
    this->Text->setPlainText(text);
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

Place pqSpindriftPlacesWidget::firstPlace()
{
  this->setDataSource(vtkSMPropertyHelper(this->proxy(), "Input").GetAsProxy());
  Place centre{};
  if (const vtkBoundingBox bounds = this->dataBounds(); bounds.IsValid() != 0)
  {
    bounds.GetCenter(centre.data());
    if (hasHint(this->propertyGroup(), "StartOnFloor"))
    {
      const int up = bounds.GetLength(2) > 0 ? 2 : 1;
      centre.at(up) = bounds.GetMinPoint()[up];
    }
  }
  return centre;
}

bool pqSpindriftPlacesWidget::pick()
{
  auto* view = qobject_cast<pqRenderView*>(this->view());
  if (view == nullptr || !this->isVisible())
  {
    return false;
  }
  const QWidget* canvas = view->widget();
  const QPoint at = canvas->mapFromGlobal(QCursor::pos());
  if (!canvas->rect().contains(at))
  {
    return false;
  }
  const QPointF pixel =
    QPointF(at.x(), canvas->height() - 1 - at.y()) * canvas->devicePixelRatioF();
  const Place anchor =
    placeIn(this->Text->textCursor().block().text()).value_or(this->firstPlace());
  const std::array<int, 2> whole{ pixel.toPoint().x(), pixel.toPoint().y() };
  Place place{};
  Place normal{};
  if (!hasHint(this->propertyGroup(), "PickOnSurface") ||
    !view->getRenderViewProxy()->ConvertDisplayToPointOnSurface(
      whole.data(), place.data(), normal.data()))
  {
    place = placeUnder(view->getRenderViewProxy()->GetRenderer(), pixel, anchor,
      hasHint(this->propertyGroup(), "StartOnFloor"));
  }
  this->moveCurrentPlace(place[0], place[1], place[2]);
  return true;
}

void pqSpindriftPlacesWidget::addPlace()
{
  this->Text->appendPlainText(lineOf(this->firstPlace()));
  this->Text->moveCursor(QTextCursor::End);
  this->Text->setFocus();
}

void pqSpindriftPlacesWidget::moveCurrentPlace(double x, double y, double z)
{
  QTextCursor cursor = this->Text->textCursor();
  cursor.movePosition(QTextCursor::StartOfBlock);
  cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
  const QString name = nameIn(cursor.block().text());
  cursor.insertText(lineOf({ x, y, z }) + (name.isEmpty() ? "" : ", " + name));
}

void pqSpindriftPlacesWidget::followHandle()
{
  const QScopedValueRollback following(this->IsFollowing, true);
  this->widgetProxy()->UpdatePropertyInformation();
  const std::vector<double> at =
    vtkSMPropertyHelper(this->widgetProxy(), "WorldPositionInfo").GetDoubleArray();
  this->moveCurrentPlace(at.at(0), at.at(1), at.at(2));
}
