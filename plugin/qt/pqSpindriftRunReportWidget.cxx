#include "pqSpindriftRunReportWidget.h"

#include <pqCoreUtilities.h>
#include <vtkCommand.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>

pqSpindriftRunReportWidget::pqSpindriftRunReportWidget(
  vtkSMProxy* proxy, vtkSMProperty* /*property*/, QWidget* parent)
  : pqSpindriftNoteWidget(proxy, 0, parent)
  , Report(this->addNote("Report"))
{
  pqCoreUtilities::connect(proxy, vtkCommand::UpdateDataEvent, this, SLOT(refreshSoon()));
  this->refreshSoon();
}

void pqSpindriftRunReportWidget::refresh()
{
  this->proxy()->UpdatePropertyInformation(this->property());
  say(this->Report, vtkSMPropertyHelper(this->property()).GetAsString());
}
