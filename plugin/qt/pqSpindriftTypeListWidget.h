#pragma once

#include <pqPropertyWidget.h>

#include <QVariantList>

class pqLineEdit;

/// A list of whole numbers on one line, as in "1, 3". ParaView's own editor for a list is a table.
class pqSpindriftTypeListWidget : public pqPropertyWidget
{
  Q_OBJECT
  Q_PROPERTY(QVariantList types READ types WRITE setTypes NOTIFY typesChanged)

public:
  pqSpindriftTypeListWidget(vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent = nullptr);

  QVariantList types() const;
  void setTypes(const QVariantList& types);

Q_SIGNALS:
  void typesChanged();

private:
  pqLineEdit* Text;
};
