#pragma once

#include <QWidget>

class QComboBox;
class QLabel;
class pqDoubleLineEdit;

/// Converts between the support radius H and the h of a named code.
class pqSpindriftSmoothingLength : public QWidget
{
  Q_OBJECT

public:
  explicit pqSpindriftSmoothingLength(QWidget* parent);

  /// Offers the codes that have this kernel.
  void setKernel(int kernel);

  void setSupport(double support);

Q_SIGNALS:
  void supportTyped(double support);
  void finished();

private: // NOLINT(readability-redundant-access-specifiers)
  /// From h if that is what the user gave, and otherwise to it.
  void convert();

  QComboBox* Code;
  pqDoubleLineEdit* Length;
  QLabel* Rule;
  int Kernel = -1;
  double Support = 0;
  bool LengthIsGiven = false;
};
