#include "pqSpindriftUnitDecorator.h"

#include <pqPropertyWidget.h>
#include <vtkPVXMLElement.h>
#include <vtkParticleFileReader.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>

#include <QBoxLayout>
#include <QGridLayout>
#include <QLabel>

namespace
{

/// Whether the data comes from a solver that works in SI, through filters that keep its lengths.
bool isInSI(vtkSMProxy* proxy)
{
  const QStringList keepers{ "Threshold", "Clip", "ExtractBlock", "ExtractTimeSteps" };
  const QStringList solvers{ "DamBreak", "WaterSimulation" };
  const auto isSolver = [&] { return proxy != nullptr && solvers.contains(proxy->GetXMLName()); };
  while (proxy != nullptr && proxy->GetProperty("Input") != nullptr && !isSolver())
  {
    const bool isOurs = proxy->GetProperty("FailedUpdates") != nullptr;
    proxy = isOurs || keepers.contains(proxy->GetXMLName())
      ? vtkSMPropertyHelper(proxy, "Input").GetAsProxy()
      : nullptr;
  }
  if (proxy != nullptr && proxy->GetProperty("FormatFound") != nullptr)
  {
    return vtkSMPropertyHelper(proxy, "FormatFound").GetAsInt() ==
      vtkParticleFileReader::DUALSPHYSICS;
  }
  return isSolver();
}

} // namespace

pqSpindriftUnitDecorator::pqSpindriftUnitDecorator(vtkPVXMLElement* hint, pqPropertyWidget* widget)
  : pqPropertyWidgetDecorator(hint, widget)
{
  const char* si = isInSI(widget->proxy()) ? hint->GetAttribute("si") : nullptr;
  auto* unit = new QLabel(si != nullptr ? si : hint->GetAttributeOrEmpty("unit"), widget);
  unit->setObjectName("Unit");
  if (auto* grid = qobject_cast<QGridLayout*>(widget->layout()))
  {
    grid->addWidget(unit, 0, grid->columnCount(), Qt::AlignTop);
  }
  else if (auto* column = qobject_cast<QVBoxLayout*>(widget->layout()))
  {
    auto* row = new QHBoxLayout;
    row->addItem(column->takeAt(0));
    row->addWidget(unit);
    column->insertLayout(0, row);
  }
  else
  {
    widget->layout()->addWidget(unit);
  }
}
