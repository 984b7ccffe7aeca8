#pragma once

#include <pqPropertyWidgetDecorator.h>

/// Shows the hint's attribute `unit` to the right of a property's fields. The unit cannot be a part
/// of the label, since ParaView makes the property's Python name from that. The attribute `si`
/// takes its place if the input is known to be in SI units.
class pqSpindriftUnitDecorator : public pqPropertyWidgetDecorator
{
  Q_OBJECT

public:
  pqSpindriftUnitDecorator(vtkPVXMLElement* hint, pqPropertyWidget* widget);
};
