#include "pqSpindriftTimeTableWidget.h"

#include "pqSpindriftDisplays.h"

#include <pqActiveObjects.h>
#include <pqOutputPort.h>
#include <pqPipelineSource.h>
#include <pqView.h>
#include <vtkDataObject.h>
#include <vtkPVArrayInformation.h>
#include <vtkPVDataInformation.h>
#include <vtkPVXMLElement.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMSourceProxy.h>
#include <vtkSMTrace.h>
#include <vtkSMUncheckedPropertyHelper.h>

#include <QPointer>

using namespace pqSpindrift;

namespace
{

struct Curves
{
  QStringList series;
  QString title;
};

/// The series of one kind, since one axis cannot serve metres and pascals alike.
Curves curvesOf(pqOutputPort* table)
{
  vtkPVDataInformation* data = table->getDataInformation();
  vtkPVArrayInformation* dimension =
    data->GetArrayInformation("SpindriftDimension", vtkDataObject::FIELD);
  const bool isFlat = dimension != nullptr && dimension->GetComponentRange(0)[0] == 2;
  if (vtkPVArrayInformation* force = data->GetArrayInformation("Force", vtkDataObject::ROW))
  {
    Curves curves{ {}, isFlat ? "Force (N/m)" : "Force (N)" };
    for (int axis = 0; axis < 3; ++axis)
    {
      const double* range = force->GetComponentRange(axis);
      if (axis == 0 || range[0] != 0 || range[1] != 0)
      {
        curves.series.append(QString("Force_") + "XYZ"[axis]);
      }
    }
    return curves;
  }
  for (const auto& [pattern, title] :
    { std::pair("Discharge", isFlat ? "Discharge (m²/s)" : "Discharge (m³/s)"),
      std::pair("Level[0-9]+( .*)?", "Water level (m)"),
      std::pair("Probe[0-9]+ (Press|[Pp]ressure|p)( [(].*)?", "Pressure (Pa)"),
      std::pair("Probe1 .*", "Value at Probe 1") })
  {
    if (const QStringList series = columnsOf(table, pattern); !series.isEmpty())
    {
      return { series, title };
    }
  }
  return {};
}

/// The curves that can be drawn. ParaView reports an error for a line of one point.
Curves drawableCurvesOf(pqOutputPort* table)
{
  return table->getDataInformation()->GetNumberOfRows() > 1 ? curvesOf(table) : Curves();
}

/// Whether the panel's values will give a table of one row.
bool givesLoneRow(vtkSMProxy* filter)
{
  const vtkSMPropertyHelper input(filter, "Input");
  vtkPVDataInformation* data =
    vtkSMSourceProxy::SafeDownCast(input.GetAsProxy())->GetDataInformation(input.GetOutputPort());
  return vtkSMUncheckedPropertyHelper(filter, "AllTimeSteps").GetAsInt() == 0 ||
    data->GetNumberOfTimeSteps() < 2;
}

/// ParaView shows a new filter's table in the kind of view that this hint names.
void preferView(vtkSMProxy* filter, const char* type)
{
  filter->GetHints()->FindNestedElementByName("View")->SetAttribute("type", type);
}

void explainLoneRow(pqOutputPort* table)
{
  const QString note = "One time step makes no curve.\nOpen the table in a SpreadSheet View.";
  changeDisplays(table, "XArrayName",
    [&](vtkSMProxy* /*display*/, vtkSMProxy* chart)
    {
      SM_SCOPED_TRACE(PropertiesModified).arg("proxy", chart);
      vtkSMPropertyHelper title(chart, "ChartTitle");
      if (const QString old = title.GetAsString(); old.isEmpty() || old == note)
      {
        title.Set(table->getDataInformation()->GetNumberOfRows() == 1 ? qUtf8Printable(note) : "");
      }
      chart->UpdateVTKObjects();
    });
}

void styleGauges(pqOutputPort* port)
{
  changeDisplays(port, "LineWidth",
    [](vtkSMProxy* display, vtkSMProxy* /*view*/)
    {
      constexpr std::array orange{ 1.0, 0.6, 0.1 };
      vtkSMPropertyHelper(display, "AmbientColor").Set(orange.data(), 3);
      vtkSMPropertyHelper(display, "DiffuseColor").Set(orange.data(), 3);
      vtkSMPropertyHelper(display, "LineWidth").Set(2.5);
      vtkSMPropertyHelper(display, "PointSize").Set(9.0);
    });
}

} // namespace

pqSpindriftTimeTableWidget::pqSpindriftTimeTableWidget(
  vtkSMProxy* proxy, vtkSMProperty* /*property*/, QWidget* parent)
  : pqPropertyWidget(proxy, parent)
{
  this->setShowLabel(false);
}

void pqSpindriftTimeTableWidget::apply()
{
  this->pqPropertyWidget::apply();
  const QPointer<pqPipelineSource> source = sourceOf(this->proxy());
  if (source == nullptr)
  {
    return;
  }
  const bool isFirst = isNew(this->proxy());
  const QPointer<pqView> view = pqActiveObjects::instance().activeView();
  const Curves before = isFirst ? Curves() : drawableCurvesOf(source->getOutputPort(0));
  if (givesLoneRow(this->proxy()))
  {
    // A chart may be drawn before the Apply has ended.
    drawOverTime(source->getOutputPort(0), {}, {});
    preferView(this->proxy(), "SpreadSheetView");
  }
  afterApply(this,
    [=, filter = vtkSmartPointer(this->proxy())]
    {
      preferView(filter, "XYChartView");
      if (source == nullptr)
      {
        return;
      }
      // The user's own choice of curves stays until the table has other columns.
      pqOutputPort* table = source->getOutputPort(0);
      if (const Curves now = drawableCurvesOf(table); isFirst || now.series != before.series)
      {
        drawOverTime(table, now.series, now.title);
      }
      explainLoneRow(table);
      for (int port = 1; isFirst && port < source->getNumberOfOutputPorts(); ++port)
      {
        styleGauges(source->getOutputPort(port));
      }
      // Otherwise the next filter, and this one's handles, would go to the new chart.
      if (isFirst && view != nullptr)
      {
        pqActiveObjects::instance().setActiveView(view);
      }
    });
}
