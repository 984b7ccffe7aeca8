// The few helpers of VTK's that the filters use.
#pragma once

#include "portable/vtk/object.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

struct vtkMath
{
  static double Nan() { return std::numeric_limits<double>::quiet_NaN(); }
  /// Returns the former length.
  static double Normalize(double* vector);
  static void Perpendiculars(const double* normal, double* first, double* second, double angle);
};

class vtkBoundingBox
{
public:
  explicit vtkBoundingBox(const double* bounds) { std::copy_n(bounds, 6, bounds_.begin()); }

  int IsValid() const
  {
    return GetLength(0) >= 0 && GetLength(1) >= 0 && GetLength(2) >= 0 ? 1 : 0;
  }
  double GetLength(std::size_t axis) const { return bounds_[2 * axis + 1] - bounds_[2 * axis]; }
  double GetMaxLength() const { return std::max({ GetLength(0), GetLength(1), GetLength(2) }); }
  double GetDiagonalLength() const;
  void GetLengths(double* lengths) const;
  void GetCenter(double* centre) const;

private:
  std::array<double, 6> bounds_{};
};

namespace vtksys
{

struct SystemTools
{
  static std::string LowerCase(std::string words);
};

class RegularExpression
{
public:
  explicit RegularExpression(const char* pattern)
    : pattern_(pattern)
  {
  }

  bool find(const std::string& words) const;

private:
  const char* pattern_;
};

} // namespace vtksys
