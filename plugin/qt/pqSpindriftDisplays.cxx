#include "pqSpindriftDisplays.h"

#include <pqApplicationCore.h>
#include <pqDataRepresentation.h>
#include <pqOutputPort.h>
#include <pqPipelineSource.h>
#include <pqPropertiesPanel.h>
#include <pqServerManagerModel.h>
#include <pqView.h>
#include <vtkDataObject.h>
#include <vtkPVArrayInformation.h>
#include <vtkPVDataInformation.h>
#include <vtkPVDataSetAttributesInformation.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMStringVectorProperty.h>
#include <vtkSMTrace.h>
#include <vtkSMViewProxy.h>

#include <QColor>
#include <QDockWidget>
#include <QMainWindow>
#include <QRegularExpression>
#include <QScrollArea>
#include <QScrollBar>
#include <QTimer>

#include <utility>

namespace pqSpindrift
{
namespace
{

/// Ten colors that are easy to tell apart on white.
constexpr std::array<QRgb, 10> kCurveColors{ 0x1f6fb4, 0xe8710a, 0x2a9639, 0xd12b2b, 0x8a57c2,
  0x7d5a3c, 0xdb61b0, 0x14a8b8, 0x9a9a12, 0x404040 };

/// The time after which Qt has laid out a display's new properties.
constexpr int kLayoutMilliseconds = 100;

/// At ParaView's first dock width, a display's properties push the right end of every field out of
/// sight. This widens the dock only once, so that the user's own choice stands.
void widenOnce(pqPropertiesPanel* panel)
{
  static bool isDone = false;
  auto* dock = qobject_cast<QDockWidget*>(panel->parentWidget());
  auto* window = qobject_cast<QMainWindow*>(panel->window());
  auto* area = panel->findChild<QScrollArea*>("scrollArea");
  const int hidden = area != nullptr ? area->horizontalScrollBar()->maximum() : 0;
  if (hidden > 0 && dock != nullptr && window != nullptr && !std::exchange(isDone, true))
  {
    window->resizeDocks({ dock }, { dock->width() + hidden }, Qt::Horizontal);
  }
}

} // namespace

pqPipelineSource* sourceOf(vtkSMProxy* proxy)
{
  return pqApplicationCore::instance()->getServerManagerModel()->findItem<pqPipelineSource*>(proxy);
}

bool isNew(vtkSMProxy* proxy)
{
  const pqPipelineSource* source = sourceOf(proxy);
  return source != nullptr && source->modifiedState() == pqProxy::UNINITIALIZED;
}

void afterApply(QWidget* widget, const std::function<void()>& then)
{
  for (QWidget* outer = widget; outer != nullptr; outer = outer->parentWidget())
  {
    if (auto* panel = qobject_cast<pqPropertiesPanel*>(outer))
    {
      // Deleting `once` ends the connection, so that only this Apply calls then().
      auto* once = new QObject(widget);
      QObject::connect(panel, QOverload<>::of(&pqPropertiesPanel::applied), once,
        [once, panel, then]
        {
          once->deleteLater();
          then();
          QTimer::singleShot(kLayoutMilliseconds, panel, [panel] { widenOnce(panel); });
        });
    }
  }
}

Bounds boundsOf(pqOutputPort* port)
{
  Bounds bounds{};
  port->getDataInformation()->GetBounds(bounds.data());
  return bounds;
}

bool isFlat(const Bounds& bounds)
{
  return bounds[0] == bounds[1] || bounds[2] == bounds[3] || bounds[4] == bounds[5];
}

double spacingOf(pqOutputPort* port)
{
  vtkPVArrayInformation* array =
    port->getDataInformation()->GetArrayInformation("SpindriftSpacing", vtkDataObject::FIELD);
  return array != nullptr ? array->GetComponentRange(0)[0] : 0;
}

void forEachDisplay(pqOutputPort* port, const char* property,
  const std::function<void(vtkSMProxy*, vtkSMProxy*)>& use)
{
  for (pqDataRepresentation* display : port->getRepresentations(nullptr))
  {
    vtkSMProxy* proxy = display->getProxy();
    if (display->getView() != nullptr && proxy->GetProperty(property) != nullptr)
    {
      use(proxy, display->getView()->getViewProxy());
      proxy->UpdateVTKObjects();
      display->renderViewEventually();
    }
  }
}

void changeDisplays(pqOutputPort* port, const char* property,
  const std::function<void(vtkSMProxy*, vtkSMProxy*)>& change)
{
  forEachDisplay(port, property,
    [&](vtkSMProxy* display, vtkSMProxy* view)
    {
      SM_SCOPED_TRACE(PropertiesModified).arg("proxy", display);
      change(display, view);
    });
}

void drawAtSpacing(pqOutputPort* port, double spacing)
{
  // On a flat lattice with a few pixels per particle, shading or gaps would cause a moire pattern.
  const bool flat = isFlat(boundsOf(port));
  changeDisplays(port, "GaussianRadius",
    [&](vtkSMProxy* display, vtkSMProxy* /*view*/)
    {
      vtkSMPropertyHelper(display, "GaussianRadius").Set((flat ? 0.75 : 0.6) * spacing);
      vtkSMPropertyHelper(display, "ScaleByArray").Set(0);
      vtkSMPropertyHelper(display, "ShaderPreset").Set(flat ? "Plain circle" : "Sphere");
    });
}

void drawWithRadii(pqOutputPort* port, const char* array)
{
  changeDisplays(port, "GaussianRadius",
    [&](vtkSMProxy* display, vtkSMProxy* /*view*/)
    {
      vtkSMPropertyHelper(display, "GaussianRadius").Set(1.0);
      vtkSMPropertyHelper(display, "ScaleByArray").Set(1);
      vtkSMPropertyHelper(display, "SetScaleArray")
        .SetInputArrayToProcess(vtkDataObject::POINT, array);
      vtkSMPropertyHelper(display, "UseScaleFunction").Set(0);
      vtkSMPropertyHelper(display, "ShaderPreset").Set("Sphere");
    });
}

void drawCurve(pqOutputPort* port, const char* x, const char* y)
{
  vtkPVDataSetAttributesInformation* columns = port->getDataInformation()->GetRowDataInformation();
  changeDisplays(port, "XArrayName",
    [&](vtkSMProxy* display, vtkSMProxy* chart)
    {
      vtkSMPropertyHelper(display, "UseIndexForXAxis").Set(0);
      vtkSMPropertyHelper(display, "XArrayName").Set(x);
      for (int index = 0; index < columns->GetNumberOfArrays(); ++index)
      {
        const char* name = columns->GetArrayInformation(index)->GetName();
        vtkSMPropertyHelper(display, "SeriesVisibility")
          .SetStatus(name, QString(name) == y ? "1" : "0");
      }
      SM_SCOPED_TRACE(PropertiesModified).arg("proxy", chart);
      for (const auto& [title, text] :
        { std::pair("BottomAxisTitle", x), std::pair("LeftAxisTitle", y) })
      {
        if (vtkSMPropertyHelper helper(chart, title); QString(helper.GetAsString()).isEmpty())
        {
          helper.Set(text);
        }
      }
      chart->UpdateVTKObjects();
    });
}

QStringList columnsOf(pqOutputPort* port, const QString& pattern)
{
  vtkPVDataSetAttributesInformation* columns = port->getDataInformation()->GetRowDataInformation();
  QStringList names;
  for (int index = 0; index < columns->GetNumberOfArrays(); ++index)
  {
    names.append(columns->GetArrayInformation(index)->GetName());
  }
  names = names.filter(QRegularExpression(QRegularExpression::anchoredPattern(pattern)));
  // The digits before the first blank are the number, and a name may follow.
  const auto keyOf = [](const QString& name)
  { return std::pair(name.section(' ', 0, 0).size(), name); };
  std::sort(names.begin(), names.end(),
    [&](const QString& a, const QString& b) { return keyOf(a) < keyOf(b); });
  return names.mid(0, kCurveColors.size());
}

void drawOverTime(pqOutputPort* port, const QStringList& series, const QString& title)
{
  changeDisplays(port, "XArrayName",
    [&](vtkSMProxy* display, vtkSMProxy* chart)
    {
      vtkSMPropertyHelper(display, "UseIndexForXAxis").Set(0);
      vtkSMPropertyHelper(display, "XArrayName").Set("Time");
      // Both properties list each series' name, followed by its values.
      vtkSMPropertyHelper shown(display, "SeriesVisibility");
      std::vector<std::string> flags;
      for (unsigned index = 0; index < shown.GetNumberOfElements(); index += 2)
      {
        if (!series.contains(shown.GetAsString(index)))
        {
          flags.insert(flags.end(), { shown.GetAsString(index), "0" });
        }
      }
      auto* colors = vtkSMStringVectorProperty::SafeDownCast(display->GetProperty("SeriesColor"));
      std::vector<std::string> tints = colors->GetElements();
      for (int index = 0; index < series.size(); ++index)
      {
        const std::string name = series[index].toStdString();
        flags.insert(flags.end(), { name, "1" });
        if (const auto old = std::find(tints.begin(), tints.end(), name); old != tints.end())
        {
          tints.erase(old, old + 4);
        }
        const QColor color(kCurveColors.at(index % kCurveColors.size()));
        tints.push_back(name);
        for (const double part : { color.redF(), color.greenF(), color.blueF() })
        {
          tints.push_back(QString::number(part).toStdString());
        }
      }
      vtkSMStringVectorProperty::SafeDownCast(display->GetProperty("SeriesVisibility"))
        ->SetElements(flags);
      colors->SetElements(tints);

      SM_SCOPED_TRACE(PropertiesModified).arg("proxy", chart);
      vtkSMPropertyHelper(chart, "BottomAxisTitle").Set("Time (s)");
      vtkSMPropertyHelper(chart, "LeftAxisTitle").Set(qUtf8Printable(title));
      chart->UpdateVTKObjects();
    });
}

} // namespace pqSpindrift
