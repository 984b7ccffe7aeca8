#include "pqSpindriftToolBar.h"

#include <pqActiveObjects.h>
#include <pqApplicationCore.h>
#include <pqCoreUtilities.h>
#include <pqFileDialog.h>
#include <pqFiltersMenuReaction.h>
#include <pqLoadDataReaction.h>
#include <pqOutputPort.h>
#include <pqPipelineSource.h>
#include <pqPluginManager.h>
#include <pqSourcesMenuReaction.h>
#include <vtkPVDataInformation.h>
#include <vtkPVXMLElement.h>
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
  const char* XMLName;
  const char* Label;
};

/// Generated from the proxies that cmake/Registry.cmake lists.
constexpr Button kButtons[] = {
#include "pqSpindriftButtons.inc"
};

bool isReader(const Button& button)
{
  vtkPVXMLElement* hints =
    pqActiveObjects::instance().proxyManager()->GetProxyHints(button.Group, button.XMLName);
  return hints != nullptr && hints->FindNestedElementByName("ReaderFactory") != nullptr;
}

/// Unlike File > Open, this lists files of any name, and never asks which reader to use.
void openFilesWith(const Button& reader)
{
  pqFileDialog dialog(pqActiveObjects::instance().activeServer(), pqCoreUtilities::mainWidget(),
    reader.Label, QString(), "All Files (*)");
  dialog.setObjectName("FileOpenDialog");
  dialog.setFileMode(pqFileDialog::ExistingFiles);
  if (dialog.exec() == QDialog::Accepted)
  {
    pqLoadDataReaction::loadData(dialog.getAllSelectedFiles(), reader.Group, reader.XMLName);
  }
}

void addToPipeline(const Button& button)
{
  if (isReader(button))
  {
    openFilesWith(button);
  }
  else if (QString(button.Group) == kSources)
  {
    pqSourcesMenuReaction::createSource(button.Group, button.XMLName);
  }
  else
  {
    pqFiltersMenuReaction::createFilter(button.Group, button.XMLName);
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
    QAction* action = this->addButton(button.Name, button.Label);
    action->setData(QStringList{ button.Group, button.XMLName });
    QObject::connect(action, &QAction::triggered, this, [button] { addToPipeline(button); });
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

QAction* pqSpindriftToolBar::addButton(const char* name, const QString& label)
{
  QAction* action = this->addAction(QIcon(QString(":/Spindrift/%1.svg").arg(name)), label);
  action->setObjectName(QString("action%1").arg(name));
  this->widgetForAction(action)->setObjectName(name);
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
