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
constexpr const char* kFilters = "filters";

constexpr std::pair<const char*, const char*> kFilterLabels[] = {
  { "NeighborPairs", "Neighbor Pairs" },
  { "ParticleClusters", "Particle Clusters" },
  { "SPHDensity", "SPH Density" },
  { "SPHGradient", "SPH Gradient" },
  { "SPHResample", "SPH Resample" },
  { "FreeSurface", "Free Surface" },
  { "FluidSurface", "Fluid Surface" },
};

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
  QObject::connect(this->addProxy(kSources, "DamBreak", "Dam Break"), &QAction::triggered, this,
    [] { pqSourcesMenuReaction::createSource(kSources, "DamBreak"); });
  for (const auto& [name, label] : kFilterLabels)
  {
    QObject::connect(this->addProxy(kFilters, name, label), &QAction::triggered, this,
      [name = name] { pqFiltersMenuReaction::createFilter(kFilters, name); });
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

  // At start-up the last row of tool bars, which has room, is made after this one.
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
