// A selection of points, sorted by cell.
#pragma once

#include "core/base/staging.h"
#include "core/base/tuning.h"
#include "core/search/cell_grid.h"
#include "core/search/levels.h"
#include "spindrift/neighbor.h"

namespace spindrift
{

template <class Real>
struct alignas(16) SortedPoint
{
  Real x;
  Real y;
  Real z;
  PointId id;

  SPINDRIFT_HD Position position() const { return { x, y, z }; }
};

/// `Points` is the back end's layout, with load(slot) and store(slot, point, size).
template <class Points>
struct CellListView
{
  CellGrid grid;
  /// The points of cell k are in slots starts[k] to starts[k + 1].
  const Slot* starts = nullptr;
  Points points;
  /// Under Contact, each point's size.
  const typename Points::Real* sizes = nullptr;
  Slot size = 0;
};

struct IsSelected
{
  CloudView cloud;
  PairRule rule;
  SizeClasses classes;
  Selection selection;

  SPINDRIFT_HD bool operator()(std::size_t id) const
  {
    if (!cloud.is(id, selection.roles))
    {
      return false;
    }
    if (selection.takesAllSizes())
    {
      return true;
    }
    const int sizeClass = classes.classOf(rule.sizeOf(id));
    return selection.firstClass <= sizeClass && sizeClass <= selection.lastClass;
  }
};

struct Identity
{
  SPINDRIFT_HD PointId operator()(std::size_t index) const { return static_cast<PointId>(index); }
};

struct KeyOfPoint
{
  CloudView cloud;
  CellGrid grid;
  const PointId* ids;

  SPINDRIFT_HD std::uint32_t operator()(std::size_t index) const
  {
    return grid.keyOf(cloud.position(ids[index]));
  }
};

template <class Points>
struct GatherPoint
{
  using Real = typename Points::Real;

  CloudView cloud;
  PairRule rule;
  const PointId* ids;
  Points points;
  Real* sizes;
  std::size_t count;

  SPINDRIFT_HD void operator()(std::size_t slot) const
  {
    const PointId id = ids[slot];
    cloud.coordinates.prefetch(
      3 * static_cast<std::size_t>(ids[lesser(slot + tuning::kReadsAhead, count - 1)]));
    const Position position = cloud.position(id);
    const double size = sizes != nullptr ? rule.sizeOf(id) : 0;
    points.store(static_cast<Slot>(slot),
      { static_cast<Real>(position[0]), static_cast<Real>(position[1]),
        static_cast<Real>(position[2]), id },
      size);
    if (sizes != nullptr)
    {
      sizes[slot] = static_cast<Real>(size);
    }
  }
};

/// Points sorted by cell, and by id within a cell. Real must hold the coordinates without rounding.
template <class Device, class Real>
class CellList
{
public:
  using Storage = typename Device::template PointStorage<Real>;
  using Points = typename Storage::View;

  CellList(Device& device, const CloudView& cloud, const PairRule& rule, const CellGrid& grid,
    BufferOf<Device, PointId> ids)
    : starts_(device.template allocate<Slot>(std::size_t{ grid.cellCount() } + 1))
  {
    // Sorting first lets the sort free its scratch memory before the point storage is allocated.
    sortIds(device, cloud, grid, ids);
    const std::size_t size = ids.size();
    storage_ = Storage(device, grid, size);
    if (rule.criterion == Criterion::Contact)
    {
      sizes_ = device.template allocate<Real>(size);
    }
    view_ = { grid, starts_.data(), storage_.view(), sizes_.data(), static_cast<Slot>(size) };
    gather(device, cloud, rule, ids);
  }

  /// Sorts the same number of points again after they have moved. view() stays valid.
  void refill(
    Device& device, const CloudView& cloud, const PairRule& rule, BufferOf<Device, PointId> ids)
  {
    sortIds(device, cloud, view_.grid, ids);
    gather(device, cloud, rule, ids);
  }

  const CellListView<Points>& view() const { return view_; }

private:
  void sortIds(
    Device& device, const CloudView& cloud, const CellGrid& grid, BufferOf<Device, PointId>& ids)
  {
    device.sortIntoCells(
      tabulate(device, ids.size(), KeyOfPoint{ cloud, grid, ids.data() }), ids, starts_);
  }

  void gather(Device& device, const CloudView& cloud, const PairRule& rule,
    const BufferOf<Device, PointId>& ids)
  {
    device.forEach(ids.size(),
      GatherPoint<Points>{ cloud, rule, ids.data(), view_.points, sizes_.data(), ids.size() });
  }

  BufferOf<Device, Slot> starts_;
  Storage storage_;
  BufferOf<Device, Real> sizes_;
  CellListView<Points> view_;
};

} // namespace spindrift
