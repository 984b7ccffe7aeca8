#include "pqSpindriftForecastWidget.h"

#include "pqSpindriftDisplays.h"
#include "pqSpindriftDryRun.h"

#include <QLabel>

namespace
{

/// Longer than the pause between two keys.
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
  // Merely selecting a filter must not run what is upstream of it. A new one is marked as such only
  // after its panel is made.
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
}
