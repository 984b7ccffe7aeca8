#pragma once

#include <QWidget>

class QComboBox;
class QLabel;
class pqDoubleLineEdit;

/// Converts between the support radius H and the smoothing length h, as a chosen SPH code defines
/// h.
class pqSpindriftSmoothingLength : public QWidget
{
  Q_OBJECT

public:
  explicit pqSpindriftSmoothingLength(QWidget* parent);

  /// Lists the SPH codes that have this kernel.
  void setKernel(int kernel);

  void setSupport(double support);

Q_SIGNALS:
  void supportTyped(double support);
  void finished();

private: // NOLINT(readability-redundant-access-specifiers)
  /// Computes H from h if the user typed h, and otherwise h from H.
  void convert();

  QComboBox* Code;
  pqDoubleLineEdit* Length;
  QLabel* Rule;
  int Kernel = -1;
  double Support = 0;
  bool LengthIsGiven = false;
};
