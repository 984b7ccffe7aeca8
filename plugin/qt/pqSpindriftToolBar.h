#pragma once

#include <QToolBar>

/// A button for the dam break and for each filter.
class pqSpindriftToolBar : public QToolBar
{
  Q_OBJECT

public:
  explicit pqSpindriftToolBar(QWidget* parent = nullptr);

private:
  QAction* addProxy(const char* group, const char* name, const QString& label);
  void enableWhatApplies();
};
