#include "pqSpindriftNoteWidget.h"

#include <pqCoreUtilities.h>
#include <vtkCommand.h>
#include <vtkSMPropertyIterator.h>
#include <vtkSMProxy.h>
#include <vtkSMSession.h>

#include <QLabel>
#include <QVBoxLayout>

pqSpindriftNoteWidget::pqSpindriftNoteWidget(vtkSMProxy* proxy, int milliseconds, QWidget* parent)
  : pqPropertyWidget(proxy, parent)
{
  this->setShowLabel(false);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(2);
  this->Delay.setSingleShot(true);
  this->Delay.setInterval(milliseconds);
  QObject::connect(&this->Delay, &pqTimer::timeout, this, &pqSpindriftNoteWidget::refreshIfSeen);
}

QLabel* pqSpindriftNoteWidget::addNote(const char* objectName)
{
  auto* note = new QLabel(this);
  note->setObjectName(objectName);
  note->setTextFormat(Qt::PlainText);
  note->setTextInteractionFlags(Qt::TextSelectableByMouse);
  note->setWordWrap(true);
  note->hide();
  this->layout()->addWidget(note);
  return note;
}

void pqSpindriftNoteWidget::say(QLabel* note, const QString& text)
{
  note->setText(text);
  note->setVisible(!text.isEmpty());
}

void pqSpindriftNoteWidget::followEdits()
{
  const auto properties = vtk::TakeSmartPointer(this->proxy()->NewPropertyIterator());
  for (properties->Begin(); properties->IsAtEnd() == 0; properties->Next())
  {
    if (properties->GetProperty()->GetInformationOnly() == 0)
    {
      pqCoreUtilities::connect(properties->GetProperty(),
        vtkCommand::UncheckedPropertyModifiedEvent, this, SLOT(refreshSoon()));
    }
  }
}

void pqSpindriftNoteWidget::refreshSoon()
{
  this->Stale = true;
  this->Delay.start();
}

void pqSpindriftNoteWidget::showEvent(QShowEvent* event)
{
  this->pqPropertyWidget::showEvent(event);
  if (this->Stale)
  {
    this->Delay.start();
  }
}

void pqSpindriftNoteWidget::refreshIfSeen()
{
  if (this->proxy()->GetSession()->GetPendingProgress())
  {
    // The server is in the middle of an update.
    this->Delay.start();
  }
  else if (this->isVisible())
  {
    this->Stale = false;
    this->refresh();
  }
}
