#pragma once

#include "pqSpindriftNoteWidget.h"

/// Says which values the filter chose, and where each came from. A value whose property has a field
/// in the panel is shown in that field, beside the 0. The others are listed here.
class pqSpindriftAutomaticValuesWidget : public pqSpindriftNoteWidget
{
  Q_OBJECT

public:
  pqSpindriftAutomaticValuesWidget(
    vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent = nullptr);

  /// Takes the text of the property AutomaticValues, which may be that of a forecast.
  void setValues(const QString& lines);

  /// What the lines say of the property, without the origin. Empty if they do not name it.
  static QString valueIn(const QString& lines, const QString& property);

private:
  void refresh() override;

  QLabel* Values;
};
