#pragma once

#include "pqSpindriftNoteWidget.h"

/// Says where the last update ran, how long it took, and why not on the GPU.
class pqSpindriftRunReportWidget : public pqSpindriftNoteWidget
{
  Q_OBJECT

public:
  pqSpindriftRunReportWidget(vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent = nullptr);

private:
  void refresh() override;

  QLabel* Report;
};
