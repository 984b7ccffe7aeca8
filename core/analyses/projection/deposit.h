// Adds up the sorted footprints on the grid, without atomic operations.
//
// The candidates of each block of cells are dealt out to as many *tasks* as they need, so a crowded
// block keeps many threads busy. A task sums its footprints in floats, which a GPU holds in
// registers. Each cell then adds up its block's tasks in their order, in double.
#pragma once

#include "core/analyses/projection/bins.h"
#include "core/base/progress.h"
#include "core/base/staging.h"

#include <algorithm>

namespace spindrift::projection
{

/// Also the most terms in a sum of floats.
constexpr int kCandidatesInTask = 256;

/// Bounds the memory for the tasks' sums, and the time between two checks for an abort.
template <class Device>
constexpr std::int64_t kTasksInBatch = Device::kMemory == Memory::Host ? 1 << 15 : 1 << 19;

template <int Axes>
struct Blocks
{
  using Index = typename Bins<Axes>::Index;
  static constexpr int kSide = kBlockSide<Axes>;

  Index cells;

  SPINDRIFT_HD int along(int axis) const { return (cells[axis] + kSide - 1) / kSide; }
  SPINDRIFT_HD int size() const { return along(0) * along(1) * along(2); }

  /// A block's first cell.
  SPINDRIFT_HD Index cornerOf(int block) const
  {
    return { block % along(0) * kSide, block / along(0) % along(1) * kSide,
      block / along(0) / along(1) * kSide };
  }
};

/// The sorted footprints of one kind, with their weights.
template <int Axes>
struct Candidates
{
  Blocks<Axes> blocks;
  Bins<Axes> bins;
  const Slot* starts;
  const Footprint<Axes>* footprints;
  const float* weights;
};

template <int Axes>
struct CountTasks
{
  Candidates<Axes> candidates;
  std::int64_t* counts;

  /// The entry after the last block is 0.
  SPINDRIFT_HD void operator()(std::size_t index) const
  {
    std::int64_t count = 0;
    if (const int block = static_cast<int>(index); block < candidates.blocks.size())
    {
      candidates.bins.forEachRun(candidates.starts, candidates.blocks.cornerOf(block),
        [&](Slot begin, Slot end) { count += end - begin; });
    }
    counts[index] = (count + kCandidatesInTask - 1) / kCandidatesInTask;
  }
};

/// Consecutive tasks, and the blocks that they belong to.
struct Batch
{
  /// For every block of the grid, and one more.
  const std::int64_t* firstTasks;
  std::int64_t firstTask;
  std::int64_t endTask;
  int firstBlock;
  int endBlock;
  BlockSums* sums;

  SPINDRIFT_HD int blockOf(std::int64_t task) const
  {
    int block = firstBlock;
    for (int end = endBlock; end - block > 1;)
    {
      const int middle = block + (end - block) / 2;
      const bool isBefore = firstTasks[middle] <= task;
      block = isBefore ? middle : block;
      end = isBefore ? end : middle;
    }
    return block;
  }
};

template <int Axes, class Add>
struct RunTask
{
  Candidates<Axes> candidates;
  Batch batch;
  Add add;

  SPINDRIFT_HD void operator()(std::size_t index) const
  {
    const std::int64_t task = batch.firstTask + static_cast<std::int64_t>(index);
    const int block = batch.blockOf(task);
    const auto cell = candidates.blocks.cornerOf(block);
    Coordinates<Axes> corner;
    SPINDRIFT_UNROLL
    for (int axis = 0; axis < Axes; ++axis)
    {
      corner[axis] = static_cast<float>(cell[axis]);
    }

    // A block's tasks take the candidates in turn. So they find equally many hits, and the threads
    // of a GPU read adjacent footprints.
    const auto tasks = static_cast<Slot>(batch.firstTasks[block + 1] - batch.firstTasks[block]);
    auto skipped = static_cast<Slot>(task - batch.firstTasks[block]);
    std::array<Slot, kCandidatesInTask> hits;
    int count = 0;
    candidates.bins.forEachRun(candidates.starts, cell,
      [&](Slot begin, Slot end)
      {
        Slot slot = begin + skipped;
        for (; slot < end; slot += tasks)
        {
          hits[count] = slot;
          count += candidates.footprints[slot].touches(corner) ? 1 : 0;
        }
        skipped = slot - end;
      });

    BlockSums sums{};
    for (int hit = 0; hit < count; ++hit)
    {
      const Footprint<Axes> footprint = candidates.footprints[hits[hit]];
      add(sums, corner, footprint, candidates.weights[hits[hit]]);
    }
    batch.sums[index] = sums;
  }
};

/// For each cell of the batch's blocks.
template <int Axes>
struct CollectTasks
{
  Blocks<Axes> blocks;
  Batch batch;
  /// What a weight of 1 stands for.
  double unit;
  double* grid;

  SPINDRIFT_HD void operator()(std::size_t index) const
  {
    constexpr int side = kBlockSide<Axes>;
    const int block = batch.firstBlock + static_cast<int>(index / kCellsInBlock);
    const int cell = static_cast<int>(index % kCellsInBlock);
    const std::int64_t end = lesser(batch.firstTasks[block + 1], batch.endTask);
    double sum = 0;
    for (std::int64_t task = greater(batch.firstTasks[block], batch.firstTask); task < end; ++task)
    {
      sum += batch.sums[task - batch.firstTask].cells[cell];
    }
    if (sum == 0)
    {
      return;
    }
    const auto corner = blocks.cornerOf(block);
    const int x = corner[0] + cell % side;
    const int y = corner[1] + cell / side % side;
    const int z = corner[2] + cell / side / side;
    if (x < blocks.cells[0] && y < blocks.cells[1] && z < blocks.cells[2])
    {
      grid[(z * blocks.cells[1] + y) * blocks.cells[0] + x] += unit * sum;
    }
  }
};

/// Adds `unit` times the candidates' weighted footprints to `grid`.
template <class Device, int Axes, class Add>
void deposit(Device& device, const Candidates<Axes>& candidates, const Add& add, double unit,
  double* grid, const Progress& progress)
{
  const std::size_t entries = candidates.blocks.size() + std::size_t{ 1 };
  const auto counts = device.template allocate<std::int64_t>(entries);
  const auto firstTasks = device.template allocate<std::int64_t>(entries);
  device.forEachCostly(entries, CountTasks<Axes>{ candidates, counts.data() });
  device.exclusiveSum(entries, CopyOf<std::int64_t>{ counts.data() }, firstTasks.data());
  const std::vector<std::int64_t> onHost = downloaded(device, firstTasks);
  const auto blockAfter = [&](std::int64_t task) {
    return static_cast<int>(std::upper_bound(onHost.begin(), onHost.end(), task) - onHost.begin());
  };

  const std::int64_t tasks = onHost.back();
  const auto sums = device.template allocate<BlockSums>(lesser(tasks, kTasksInBatch<Device>));
  for (std::int64_t first = 0; first < tasks; first += kTasksInBatch<Device>)
  {
    progress.report(static_cast<double>(first) / static_cast<double>(tasks));
    const std::int64_t end = lesser(tasks, first + kTasksInBatch<Device>);
    const Batch batch{ firstTasks.data(), first, end, blockAfter(first) - 1, blockAfter(end - 1),
      sums.data() };
    device.forEachCostly(end - first, RunTask<Axes, Add>{ candidates, batch, add });
    device.forEach(std::size_t{ kCellsInBlock } * (batch.endBlock - batch.firstBlock),
      CollectTasks<Axes>{ candidates.blocks, batch, unit, grid });
    device.synchronize();
  }
}

} // namespace spindrift::projection
