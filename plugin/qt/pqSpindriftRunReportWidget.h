#pragma once

#include "pqSpindriftNoteWidget.h"

/// Says where the last update ran, how long it took and, if the GPU was not used, why not.
class pqSpindriftRunReportWidget : public pqSpindriftNoteWidget
{
  Q_OBJECT

public:
  pqSpindriftRunReportWidget(vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent = nullptr);

private:
  void refresh() override;

  QLabel* Report;
};
