#include "pqSpindriftSmoothingLength.h"

#include <vtkSpindriftSPHFilter.h>

#include <pqDoubleLineEdit.h>

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QSignalBlocker>

#include <algorithm>

namespace
{

struct Convention
{
  int Kernel;
  const char* Code;
  double SupportPerLength;
};

using SPH = vtkSpindriftSPHFilter;

/// The ratio H / h for each kernel and SPH code. SWIFT's h is twice the kernel's standard deviation
/// (Dehnen and Aly 2012), which depends on the dimension. SWIFT has no 1-D Wendland kernels of
/// these shapes.
constexpr Convention kConventions[] = {
  { SPH::CUBIC_SPLINE, "DualSPHysics", 2 },
  { SPH::CUBIC_SPLINE, "Gadget", 1 },
  { SPH::CUBIC_SPLINE, "PySPH", 2 },
  { SPH::CUBIC_SPLINE, "SPlisHSPlasH", 1 },
  { SPH::CUBIC_SPLINE, "SWIFT 1-D", 1.732051 },
  { SPH::CUBIC_SPLINE, "SWIFT 2-D", 1.778002 },
  { SPH::CUBIC_SPLINE, "SWIFT 3-D", 1.825742 },
  { SPH::CUBIC_SPLINE, "VTK", 2 },
  { SPH::QUARTIC_SPLINE, "VTK", 2.5 },
  { SPH::QUARTIC_SPLINE, "SWIFT 1-D", 1.936492 },
  { SPH::QUARTIC_SPLINE, "SWIFT 2-D", 1.977173 },
  { SPH::QUARTIC_SPLINE, "SWIFT 3-D", 2.018932 },
  { SPH::QUINTIC_SPLINE, "VTK", 3 },
  { SPH::QUINTIC_SPLINE, "SWIFT 1-D", 2.121321 },
  { SPH::QUINTIC_SPLINE, "SWIFT 2-D", 2.158131 },
  { SPH::QUINTIC_SPLINE, "SWIFT 3-D", 2.195775 },
  { SPH::WENDLAND_C2, "DualSPHysics", 2 },
  { SPH::WENDLAND_C2, "SWIFT 2-D", 1.897367 },
  { SPH::WENDLAND_C2, "SWIFT 3-D", 1.936492 },
  { SPH::WENDLAND_C2, "VTK", 2 },
  { SPH::WENDLAND_C4, "SPLASH", 2 },
  { SPH::WENDLAND_C4, "SWIFT 2-D", 2.171239 },
  { SPH::WENDLAND_C4, "SWIFT 3-D", 2.207940 },
  { SPH::WENDLAND_C6, "SPLASH", 2 },
  { SPH::WENDLAND_C6, "SWIFT 2-D", 2.415230 },
  { SPH::WENDLAND_C6, "SWIFT 3-D", 2.449490 },
  { SPH::POLY6, "Any code", 1 },
};

/// Formats with 15 digits: enough to keep what was typed, but too few to show rounding errors.
QString digitsOf(double value)
{
  return QString::number(value, 'g', 15);
}

} // namespace

pqSpindriftSmoothingLength::pqSpindriftSmoothingLength(QWidget* parent)
  : QWidget(parent)
  , Code(new QComboBox(this))
  , Length(new pqDoubleLineEdit(this))
  , Rule(new QLabel(this))
{
  this->setObjectName("SmoothingLength");
  this->setToolTip(tr("Or give the smoothing length h, as the code that wrote the data means it."));
  this->Code->setObjectName("Code");
  this->Length->setObjectName("Length");
  this->Length->setPlaceholderText("h");
  this->Rule->setObjectName("Rule");
  auto* layout = new QGridLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(2);
  layout->addWidget(new QLabel(tr("or h as in"), this), 0, 0);
  layout->addWidget(this->Code, 0, 1);
  layout->addWidget(this->Length, 1, 0);
  layout->addWidget(this->Rule, 1, 1);

  QObject::connect(this->Length, &QLineEdit::textChanged, this,
    [this]
    {
      this->LengthIsGiven = true;
      this->convert();
    });
  QObject::connect(this->Length, &pqLineEdit::textChangedAndEditingFinished, this,
    &pqSpindriftSmoothingLength::finished);
  QObject::connect(this->Code, &QComboBox::currentTextChanged, this,
    [this]
    {
      this->convert();
      if (this->LengthIsGiven)
      {
        Q_EMIT this->finished();
      }
    });
}

void pqSpindriftSmoothingLength::setKernel(int kernel)
{
  if (kernel == this->Kernel)
  {
    return;
  }
  this->Kernel = kernel;
  const QString chosen = this->Code->currentText();
  const QSignalBlocker quiet(this->Code);
  this->Code->clear();
  for (const Convention& convention : kConventions)
  {
    if (convention.Kernel == kernel)
    {
      this->Code->addItem(convention.Code, convention.SupportPerLength);
    }
  }
  const int same = this->Code->findText(chosen);
  this->Code->setCurrentIndex(std::max(same, 0));
  // If the chosen code lacks this kernel, the typed h no longer applies, so keep H instead.
  this->LengthIsGiven = this->LengthIsGiven && same >= 0;
  this->setEnabled(this->Code->count() > 0);
  this->convert();
}

void pqSpindriftSmoothingLength::setSupport(double support)
{
  if (support != this->Support)
  {
    this->Support = support;
    this->LengthIsGiven = false;
    this->convert();
  }
}

void pqSpindriftSmoothingLength::convert()
{
  const double factor = this->Code->currentData().toDouble();
  if (this->LengthIsGiven)
  {
    this->Support = digitsOf(factor * this->Length->text().toDouble()).toDouble();
    Q_EMIT this->supportTyped(this->Support);
  }
  else
  {
    const QSignalBlocker quiet(this->Length);
    this->Length->setText(this->Support != 0 ? digitsOf(this->Support / factor) : "");
  }
  this->Rule->setText(factor != 1 ? QString("H = %1 h").arg(digitsOf(factor)) : "H = h");
}
