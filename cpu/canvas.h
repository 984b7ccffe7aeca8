// Adds footprints to a picture one by one. On the CPU that beats sorting them into blocks as long
// as the picture fits the caches, and above all for small footprints.
#pragma once

#include "core/analyses/projection/footprint.h"
#include "cpu/buffer.h"

namespace spindrift::cpu
{

class Canvas
{
public:
  /// A range of cells along one axis.
  struct Cells
  {
    int begin;
    int count;

    SPINDRIFT_HD int end() const { return begin + count; }
  };

  struct Stroke
  {
    projection::Footprint<2> footprint;
    double load;
    /// Set by add().
    Cells xs;
    Cells ys;
  };

  /// A vector may be added at any cell that a small footprint covers, even beside the picture.
  struct Rows
  {
    double* first;
    std::ptrdiff_t stride;

    SPINDRIFT_HD double* operator[](int y) const { return first + y * stride; }
  };

  /// It must be cleared before use.
  Canvas(int width, int height, const projection::Profile& profile);

  std::size_t bytes() const { return cells_.size() * sizeof(double); }
  Rows rows() const;
  void clear() { std::fill_n(cells_.data(), cells_.size(), 0.0); }

  /// Returns how many cells the strokes have covered.
  std::size_t add(std::vector<Stroke>& strokes);

private:
  std::array<int, 2> sizes_;
  const projection::Profile& profile_;
  Buffer<double> cells_;
};

} // namespace spindrift::cpu
