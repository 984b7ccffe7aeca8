#include "portable/vtk/utilities.h"

#include <cctype>

using namespace spindrift::portable;

double vtkMath::Normalize(double* vector)
{
  const double length = Result(classNamed("vtkMath"), "Norm", { List<double>{ vector, 3 } });
  std::for_each_n(vector, length != 0 ? 3 : 0, [=](double& value) { value /= length; });
  return length;
}

void vtkMath::Perpendiculars(const double* normal, double* first, double* second, double angle)
{
  std::array<double, 6> both{};
  callPlugin("perpendiculars", List<double>{ normal, 3 }, angle).copyTo(both.data());
  std::copy_n(both.begin(), 3, first);
  std::copy_n(both.begin() + 3, 3, second);
}

double vtkBoundingBox::GetDiagonalLength() const
{
  return std::sqrt(
    GetLength(0) * GetLength(0) + GetLength(1) * GetLength(1) + GetLength(2) * GetLength(2));
}

void vtkBoundingBox::GetLengths(double* lengths) const
{
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    lengths[axis] = GetLength(axis);
  }
}

void vtkBoundingBox::GetCenter(double* centre) const
{
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    centre[axis] = (bounds_[2 * axis] + bounds_[2 * axis + 1]) / 2;
  }
}

std::string vtksys::SystemTools::LowerCase(std::string words)
{
  std::transform(words.begin(), words.end(), words.begin(),
    [](unsigned char letter) { return std::tolower(letter); });
  return words;
}

bool vtksys::RegularExpression::find(const std::string& words) const
{
  return callPlugin("matches", pattern_, words.c_str());
}
