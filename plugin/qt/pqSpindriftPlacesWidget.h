#pragma once

#include <pqInteractivePropertyWidget.h>

class QLabel;
class QPlainTextEdit;

/// Edits a list of points as text, one on each line, so that it can be typed or pasted. A handle in
/// the view moves the point of the cursor's line. The group's function Places is the list. With
/// the hint StartOnFloor, a new point starts below the input's centre, and otherwise at it.
class pqSpindriftPlacesWidget : public pqInteractivePropertyWidget
{
  Q_OBJECT
  Q_PROPERTY(QVariantList places READ places WRITE setPlaces NOTIFY placesChanged)

public:
  pqSpindriftPlacesWidget(vtkSMProxy* proxy, vtkSMPropertyGroup* group, QWidget* parent = nullptr);

  /// A line that is not three numbers gives NaN, which the filter refuses.
  QVariantList places() const;
  void setPlaces(const QVariantList& places);

Q_SIGNALS:
  void placesChanged();

protected Q_SLOTS:
  void placeWidget() override;

private:
  void addPlace();
  void moveCurrentPlace(double x, double y, double z);
  void followHandle();
  void describeCurrentPlace();

  QPlainTextEdit* Text;
  QLabel* Note;
  bool IsFollowing = false;
};
