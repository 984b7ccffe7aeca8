#include "pqSpindriftForecastWidget.h"

#include "pqSpindriftAutomaticValuesWidget.h"
#include "pqSpindriftDisplays.h"
#include "pqSpindriftDryRun.h"

#include <QLabel>

namespace
{

/// The delay before a new forecast. It is longer than the pause between two keystrokes.
constexpr int kTypingMilliseconds = 300;

} // namespace

pqSpindriftForecastWidget::pqSpindriftForecastWidget(
  vtkSMProxy* proxy, vtkSMProperty* /*property*/, QWidget* parent)
  : pqSpindriftNoteWidget(proxy, kTypingMilliseconds, parent)
  , Forecast(this->addNote("Forecast"))
  , Warning(this->addNote("Warning"))
{
  this->Warning->setStyleSheet("QLabel { color: black; background: #ffd98a; padding: 3px }");
  this->followEdits();
  // Forecast at once only for a new filter, since merely selecting a filter must not run the
  // pipeline upstream. The check is deferred, because a filter is marked as new only after its
  // panel is made.
  QTimer::singleShot(0, this,
    [this]
    {
      if (pqSpindrift::isNew(this->proxy()))
      {
        this->refreshSoon();
      }
    });
}

void pqSpindriftForecastWidget::refresh()
{
  const pqSpindriftDryRun run(this->proxy(), vtkSpindriftFilter::FORECAST);
  say(this->Forecast, run.Text);
  say(this->Warning, run.Warning);
  if (auto* values = this->parentWidget()->findChild<pqSpindriftAutomaticValuesWidget*>())
  {
    values->setValues(run.AutomaticValues);
  }
}
