#pragma once

#include <QToolBar>

/// A button for the reader, the dam break and each filter.
class pqSpindriftToolBar : public QToolBar
{
  Q_OBJECT

public:
  explicit pqSpindriftToolBar(QWidget* parent = nullptr);

private:
  QAction* addButton(const char* name, const QString& label);
  void enableWhatApplies();
};
