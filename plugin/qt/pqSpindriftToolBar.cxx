#include "pqSpindriftToolBar.h"

#include <pqActiveObjects.h>
#include <pqApplicationCore.h>
#include <pqFiltersMenuReaction.h>
#include <pqOutputPort.h>
#include <pqPipelineSource.h>
#include <pqPluginManager.h>
#include <pqSourcesMenuReaction.h>
#include <vtkPVDataInformation.h>
#include <vtkSMSessionProxyManager.h>

#include <QAction>
#include <QMainWindow>
#include <QTimer>

namespace
{

constexpr const char* kSources = "sources";

struct Button
{
  const char* Group;
  const char* Name;
  const char* Label;
};

/// Generated from the proxies that cmake/Registry.cmake lists.
constexpr Button kButtons[] = {
#include "pqSpindriftButtons.inc"
};

void addToPipeline(const Button& button)
{
  if (QString(button.Group) == kSources)
  {
    pqSourcesMenuReaction::createSource(button.Group, button.Name);
  }
  else
  {
    pqFiltersMenuReaction::createFilter(button.Group, button.Name);
  }
}

bool holdsPoints(pqOutputPort* port)
{
  return port != nullptr && port->getSource()->modifiedState() != pqProxy::UNINITIALIZED &&
    port->getDataInformation()->DataSetTypeIsA("vtkDataSet");
}

} // namespace

pqSpindriftToolBar::pqSpindriftToolBar(QWidget* parent)
  : QToolBar("Spindrift", parent)
{
  this->setObjectName("SpindriftToolBar");
  for (const Button& button : kButtons)
  {
    QObject::connect(this->addProxy(button.Group, button.Name, button.Label), &QAction::triggered,
      this, [button] { addToPipeline(button); });
  }

  const auto follow = [this](auto* sender, auto signal)
  {
    // Queued, since a new source becomes active before it is marked as new.
    QObject::connect(
      sender, signal, this, [this] { this->enableWhatApplies(); }, Qt::QueuedConnection);
  };
  follow(&pqActiveObjects::instance(), &pqActiveObjects::serverChanged);
  follow(&pqActiveObjects::instance(), &pqActiveObjects::portChanged);
  follow(&pqActiveObjects::instance(), &pqActiveObjects::dataUpdated);
  follow(pqApplicationCore::instance(), &pqApplicationCore::forceFilterMenuRefresh);
  follow(pqApplicationCore::instance()->getPluginManager(), &pqPluginManager::pluginsUpdated);
  this->enableWhatApplies();

  // Add the toolbar again after start-up, to move it to the last row of toolbars. That row has
  // room, but is created after this toolbar.
  QTimer::singleShot(0, this,
    [this]
    {
      if (auto* window = qobject_cast<QMainWindow*>(this->parentWidget()))
      {
        window->addToolBar(this);
      }
    });
}

QAction* pqSpindriftToolBar::addProxy(const char* group, const char* name, const QString& label)
{
  QAction* action = this->addAction(QIcon(QString(":/Spindrift/%1.svg").arg(name)), label);
  action->setObjectName(QString("action%1").arg(name));
  this->widgetForAction(action)->setObjectName(name);
  action->setData(QStringList{ group, name });
  return action;
}

void pqSpindriftToolBar::enableWhatApplies()
{
  const pqActiveObjects& active = pqActiveObjects::instance();
  vtkSMSessionProxyManager* proxies = active.proxyManager();
  const bool hasInput = holdsPoints(active.activePort());
  for (QAction* action : this->actions())
  {
    // A remote server may not have loaded the plugin.
    const QStringList proxy = action->data().toStringList();
    action->setEnabled((hasInput || proxy[0] == kSources) && proxies != nullptr &&
      proxies->HasDefinition(proxy[0].toUtf8(), proxy[1].toUtf8()));
  }
}
