#pragma once

#include <pqScalarValueListPropertyWidget.h>

/// Shows a flat list of numbers as a table, with a column for each ComponentLabel in its hints.
class pqSpindriftEntryListWidget : public pqScalarValueListPropertyWidget
{
  Q_OBJECT

public:
  pqSpindriftEntryListWidget(vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent = nullptr);
};
