#pragma once

#include "filters/data/arrays.h"

class vtkPolyData;

namespace spindrift::filters
{

/// The pair list as polydata: one line per pair, with its cell arrays.
class PairLines
{
public:
  enum class Shifts : std::uint8_t
  {
    None,
    /// They follow from the pairs' ends, and are 0 unless a pair crosses the boundary. So the
    /// search need not write them, nor a GPU send them.
    OfNearestImage,
    OfEveryImage
  };

  struct Contents
  {
    std::size_t pairs = 0;
    /// VTK_FLOAT or VTK_DOUBLE.
    int realType = VTK_FLOAT;
    bool distances = false;
    bool overlaps = false;
    bool crossings = false;
    Shifts shifts = Shifts::None;

    /// Whether the lines need 64-bit ids. VTK stores a cell array's point ids and offsets in one
    /// type, and the offsets reach twice the number of pairs.
    bool needWideLines() const { return 2 * pairs > VTK_TYPE_INT32_MAX; }

    std::size_t bytes() const;
  };

  explicit PairLines(const Contents& contents);

  PairOutputs outputs() const;

  /// Calls work(), which mostly waits for the GPU, while the other threads write the lines'
  /// offsets and clear the shifts.
  void prepareDuring(const std::function<void()>& work);

  /// Fills in the shifts that outputs() leaves out. Call it once the search has filled those.
  void findShifts(vtkDataArray* coordinates, const PeriodicBox& box);

  /// Under MPI, keeps only the pairs for which this rank owns the point with the lower global id,
  /// so that each pair appears on one rank. Fills PairIds with global ids.
  void keepOwn(std::size_t owned, vtkDataArray* globalIds);

  /// Adds the lines and their cell arrays. Call it after the search has filled outputs().
  void addTo(vtkPolyData* polyData) const;

private:
  Span<Shift> shifts() const;

  Contents contents_;
  /// The lines' local point ids. `pairIds_` is the same array, unless keepOwn() gave it global ids.
  DataArray ends_;
  DataArray pairIds_;
  /// Null unless prepareDuring() has been called.
  DataArray offsets_;
  DataArray distances_;
  DataArray overlaps_;
  DataArray crossings_;
  DataArray shifts_;
};

} // namespace spindrift::filters
