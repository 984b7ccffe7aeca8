#pragma once

#include "pqSpindriftNoteWidget.h"

/// Says which format and how many frames the reader found. After the first successful Apply, it
/// sets up the particles' displays.
class pqSpindriftFileSummaryWidget : public pqSpindriftNoteWidget
{
  Q_OBJECT

public:
  pqSpindriftFileSummaryWidget(
    vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent = nullptr);

  void apply() override;

private:
  void refresh() override;
  void setUpDisplays();

  QLabel* Summary;
  bool IsSetUp = true;
};
