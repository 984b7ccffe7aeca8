#pragma once

#include <pqPropertyWidget.h>
#include <pqTimer.h>

class QLabel;

/// Base class of the panel's widgets that only display text.
class pqSpindriftNoteWidget : public pqPropertyWidget
{
  Q_OBJECT

protected:
  /// A burst of calls to refreshSoon() gives one refresh(), `milliseconds` after the last call.
  pqSpindriftNoteWidget(vtkSMProxy* proxy, int milliseconds, QWidget* parent);

  /// Adds a line of plain text, which takes no room while it is empty.
  QLabel* addNote(const char* objectName);
  static void say(QLabel* note, const QString& text);

  /// Makes every edit in the panel refresh the notes.
  void followEdits();

  virtual void refresh() = 0;

  void showEvent(QShowEvent* event) override;

protected Q_SLOTS: // NOLINT(readability-redundant-access-specifiers)
  void refreshSoon();

private:
  void refreshIfSeen();

  pqTimer Delay;
  bool Stale = false;
};
