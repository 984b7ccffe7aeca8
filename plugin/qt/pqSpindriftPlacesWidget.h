#pragma once

#include <pqInteractivePropertyWidget.h>

#include <array>

class QLabel;
class QPlainTextEdit;

/// Edits a list of points as text, one on each line, so that it can be typed or pasted. A handle in
/// the view moves the point of the cursor's line. The group's function Places is the list, and
/// Names has the words that follow the numbers. With the hint StartOnFloor, a new point starts
/// below the input's centre, and otherwise at it.
class pqSpindriftPlacesWidget : public pqInteractivePropertyWidget
{
  Q_OBJECT
  Q_PROPERTY(QVariantList places READ places WRITE setPlaces NOTIFY placesChanged)
  Q_PROPERTY(QVariantList names READ names WRITE setNames NOTIFY namesChanged)

public:
  pqSpindriftPlacesWidget(vtkSMProxy* proxy, vtkSMPropertyGroup* group, QWidget* parent = nullptr);

  /// A line that is not three numbers gives NaN, which the filter refuses.
  QVariantList places() const { return this->Places; }
  void setPlaces(const QVariantList& places);

  QVariantList names() const { return this->Names; }
  void setNames(const QVariantList& names);

Q_SIGNALS:
  void placesChanged();
  void namesChanged();

protected Q_SLOTS:
  void placeWidget() override;

private:
  void readText();
  void writeText();
  std::array<double, 3> firstPlace();
  bool pick();
  void addPlace();
  void moveCurrentPlace(double x, double y, double z);
  void followHandle();
  void describeCurrentPlace();

  QPlainTextEdit* Text;
  QLabel* Note;
  QVariantList Places;
  QVariantList Names;
  bool IsWriting = false;
  bool IsFollowing = false;
};
