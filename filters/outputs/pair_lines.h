#pragma once

#include "filters/data/arrays.h"

class vtkPolyData;

namespace spindrift::filters
{

/// The pair list as polydata: one line per pair, with its cell arrays.
class PairLines
{
public:
  struct Contents
  {
    std::size_t pairs = 0;
    /// VTK_FLOAT or VTK_DOUBLE.
    int realType = VTK_FLOAT;
    bool distances = false;
    bool overlaps = false;
    bool crossings = false;

    /// Lines index their ends with the type of their offsets, which run to twice the pairs.
    bool needWideLines() const { return 2 * pairs > VTK_TYPE_INT32_MAX; }

    std::size_t bytes() const;
  };

  explicit PairLines(const Contents& contents);

  PairOutputs outputs() const;

  /// Of a rank's part, keeps the pairs whose end with the lower global id is among its own points,
  /// and gives PairIds those ids.
  void keepOwn(std::size_t owned, vtkDataArray* globalIds);

  /// Once the outputs are filled.
  void addTo(vtkPolyData* polyData) const;

private:
  Contents contents_;
  /// The same array, but for a rank's part.
  DataArray ends_;
  DataArray pairIds_;
  DataArray distances_;
  DataArray overlaps_;
  DataArray crossings_;
};

} // namespace spindrift::filters
