// Only points that could be copies are looked at. A hash table finds those that share a position,
// and the few that do are sorted and compared.
#include "filters/data/repeated_points.h"

#include "core/base/space.h"
#include "engine/host/wording.h"
#include "filters/data/described_box.h"
#include "filters/data/global_ids.h"
#include "filters/parallel/shared_keys.h"
#include "filters/parallel/tasks.h"
#include "spindrift/detail/text.h"

#include <vtkCellType.h>
#include <vtkDataSet.h>
#include <vtkInformation.h>
#include <vtkPointSet.h>
#include <vtkPolyData.h>
#include <vtkVariant.h>

#include <numeric>
#include <tuple>

namespace spindrift::filters
{
namespace
{

using Leaf = ParticleSet::Leaf;

constexpr vtkIdType kSampledCells = 64;
/// Above this many pairs of leaves, hashing every point is quicker than comparing bounding boxes.
constexpr std::size_t kMostPairsOfLeaves = 10000000;
/// Without a mesh or global ids, copies can only be warned of. A sample of this many positions is
/// enough for that.
constexpr double kSampledPositions = 32768;
/// Mesh nodes differ only by rounding if they are closer than this fraction of the mesh's longest
/// side divided by its number of nodes, which is their mean spacing along a line.
constexpr double kRoundingPerSpacing = 0x1p-16;
/// The relative difference that a float coordinate and a double one may have after passing through
/// the same filters.
constexpr double kRoundingOfFloats = 0x1p-20;
constexpr std::int64_t kNone = std::numeric_limits<std::int64_t>::min();

/// A summary of one leaf that has points. Every rank gets the summaries of all ranks.
struct LeafSummary
{
  /// The bounding box of the leaf's particles.
  Bounds box;
  std::int64_t size;
  unsigned block;
  /// Whether the points are the nodes of cells, rather than free particles.
  bool isMesh;
  bool holdsFloats;
  bool hasGlobalIds;
  /// Reflect, Append Datasets and Merge Blocks make unstructured grids, whose particles may
  /// overlap.
  bool isUnstructuredGrid;
  /// Whether the leaf could hold the same point twice.
  bool mayRepeatItself;
  /// The extent of a structured dataset, and otherwise all 0.
  std::array<int, 6> extent;
};

/// A point that shares its position with another.
struct Occurrence
{
  std::uint64_t key;
  Position position;
  /// The index of the point's leaf among the leaves of all ranks.
  std::size_t leafIndex;
  std::int64_t globalId;
  /// For a point of a structured dataset, a hash of its three grid indices.
  std::int64_t gridIndex;
};

/// How a point relates to the point before it in sorted order. If several kinds occur, the warning
/// is for the kind that is listed last here.
enum class Verdict : std::uint8_t
{
  Distinct,
  Copy,
  OnOppositeFace,
  MayBeCopyInLeaf,
  MayBeCopyInOtherLeaf
};

bool isMesh(vtkDataSet* data)
{
  const vtkIdType cells = data->GetNumberOfCells();
  // Asking polydata for a cell's type would index all its cells.
  if (auto* polyData = vtkPolyData::SafeDownCast(data))
  {
    return polyData->GetNumberOfVerts() < cells;
  }
  for (vtkIdType step = 0; cells > 0 && step <= kSampledCells; ++step)
  {
    const int type = data->GetCellType((cells - 1) * step / kSampledCells);
    if (type != VTK_EMPTY_CELL && type != VTK_VERTEX && type != VTK_POLY_VERTEX)
    {
      return true;
    }
  }
  return data->GetExtentType() == VTK_3D_EXTENT;
}

/// The leaf must have global ids.
bool repeatsGlobalIds(const Leaf& leaf)
{
  const DataArray wide = converted(givenGlobalIds(leaf), VTK_ID_TYPE);
  const vtkIdType* ids = spanOf<vtkIdType>(wide).data;
  return isAnyShared(Communicator(), { ids, ids + leaf.size });
}

Bounds boxOf(const CloudView& cloud, const Leaf& leaf)
{
  const auto parts = inStretches<CloudSurvey>(leaf.size,
    [&](CloudSurvey& survey, std::size_t index)
    { survey = survey + SurveyPoint{ cloud }(leaf.firstId + index); });
  return std::reduce(parts.begin(), parts.end()).bounds;
}

LeafSummary summaryOf(const Leaf& leaf)
{
  auto* pointSet = vtkPointSet::SafeDownCast(leaf.data);
  LeafSummary summary{ {}, leaf.size, leaf.block, isMesh(leaf.data),
    pointSet != nullptr && pointSet->GetPoints()->GetDataType() == VTK_FLOAT,
    givenGlobalIds(leaf) != nullptr, leaf.data->IsA("vtkUnstructuredGrid") != 0, false, {} };
  summary.mayRepeatItself = summary.isMesh ? pointSet != nullptr
    : summary.hasGlobalIds                 ? repeatsGlobalIds(leaf)
                                           : summary.isUnstructuredGrid;
  if (leaf.data->GetExtentType() == VTK_3D_EXTENT)
  {
    std::copy_n(
      leaf.data->GetInformation()->Get(vtkDataObject::DATA_EXTENT()), 6, summary.extent.begin());
  }
  return summary;
}

std::int64_t gridIndexOf(const LeafSummary& summary, vtkIdType index)
{
  if (summary.extent == std::array<int, 6>{})
  {
    return kNone;
  }
  std::uint64_t hash = 0;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const vtkIdType length = summary.extent[2 * axis + 1] - summary.extent[2 * axis] + 1;
    hash = scramble(hash ^ static_cast<std::uint64_t>(summary.extent[2 * axis] + index % length));
    index /= length;
  }
  return static_cast<std::int64_t>(hash >> 1U);
}

/// The distance within which two mesh nodes differ only by rounding, as a power of two. 0 if no
/// leaf is a mesh.
double roundingOfNodes(const std::vector<LeafSummary>& summaries)
{
  double step = kInfinity;
  double largestFloat = 0;
  bool hasDoubles = false;
  for (const LeafSummary& summary : summaries)
  {
    const double own =
      kRoundingPerSpacing * summary.box.largestExtent() / static_cast<double>(summary.size);
    if (!summary.isMesh || !std::isnormal(own))
    {
      continue;
    }
    step = std::min(step, own);
    hasDoubles = hasDoubles || !summary.holdsFloats;
    for (std::size_t axis = 0; summary.holdsFloats && axis < 3; ++axis)
    {
      largestFloat = std::max({ largestFloat, -summary.box.lower[axis], summary.box.upper[axis] });
    }
  }
  step = std::max(step, hasDoubles ? kRoundingOfFloats * largestFloat : 0);
  return std::isfinite(step) ? std::exp2(std::ilogb(step)) : 0;
}

struct WideIds
{
  DataArray owner;
  Span<vtkTypeInt64> values;
};

WideIds wideGlobalIdsOf(const Leaf& leaf)
{
  DataArray ids = givenGlobalIds(leaf);
  if (ids != nullptr && spanOf<vtkTypeInt64>(ids).size == 0)
  {
    ids = converted(ids, VTK_TYPE_INT64);
  }
  return { ids, spanOf<vtkTypeInt64>(ids) };
}

class Finder
{
public:
  Finder(const ParticleSet& particles, const PeriodicBox& box, std::vector<LeafSummary> own)
    : particles_(particles)
    , comm_(particles.comm())
    , cloud_(viewOf(particles.cloud()))
    , box_(box)
  {
    for (std::size_t index = 0; index < own.size(); ++index)
    {
      own[index].box = boxOf(cloud_, particles.leavesWithPoints()[index]);
      globalIds_.push_back(wideGlobalIdsOf(particles.leavesWithPoints()[index]));
    }
    firstOwnLeaf_ = comm_.totalBefore(static_cast<std::int64_t>(own.size()));
    summaries_ = comm_.all(own);
    step_ = roundingOfNodes(summaries_);
    Bounds all;
    for (const LeafSummary& summary : summaries_)
    {
      all = all + summary.box;
    }
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      const double lower = box.bounds[2 * axis];
      const double upper = box.bounds[2 * axis + 1];
      // Allow a margin, since a float is seldom exactly on a face of the periodic box.
      margins_[axis] =
        std::min(kRoundingOfFloats * std::max(-lower, upper), 1e-4 * (upper - lower));
      box_.periodic[axis] = !isTilted(box) && box.periodic[axis] &&
        all.lower[axis] <= lower + margins_[axis] && all.upper[axis] >= upper - margins_[axis];
    }
  }

  /// Calls visit(id, verdict) for each particle that shares its position with another. Returns the
  /// fraction of the candidate positions that was sampled.
  template <class Visit>
  double judge(const Visit& visit) const
  {
    const std::vector<PointId> all = candidates();
    const bool mayKnowCopies = std::any_of(summaries_.begin(), summaries_.end(),
      [](const LeafSummary& summary) { return summary.isMesh || summary.hasGlobalIds; });
    const auto total = static_cast<double>(comm_.total(static_cast<std::int64_t>(all.size())));
    const double share = mayKnowCopies ? 1 : kSampledPositions / std::max(total, kSampledPositions);
    std::vector<PointId> ids;
    std::vector<std::uint64_t> keys;
    using Drawn = std::vector<std::pair<PointId, std::uint64_t>>;
    const auto draw = [&](Drawn& drawn, std::size_t index)
    {
      // Sample by the hash of the position, so that a point and its copies are drawn together.
      if (const std::uint64_t key = hashOf(rounded(cloud_.position(all[index])));
          static_cast<double>(key >> 11U) < share * 0x1p53)
      {
        drawn.emplace_back(all[index], key);
      }
    };
    for (const Drawn& drawn : inStretches<Drawn>(all.size(), draw))
    {
      checkAbort();
      for (const auto& [id, key] : drawn)
      {
        ids.push_back(id);
        keys.push_back(key);
      }
    }
    const std::vector<std::uint8_t> shared = areShared(comm_, keys);

    std::vector<PointId> sharedIds;
    std::vector<std::uint64_t> sharedKeys;
    std::vector<Occurrence> occurrences;
    for (std::size_t index = 0; index < ids.size(); ++index)
    {
      checkAbort(index);
      if (shared[index] != 0)
      {
        sharedIds.push_back(ids[index]);
        sharedKeys.push_back(keys[index]);
        occurrences.push_back(occurrenceOf(ids[index], keys[index]));
      }
    }
    const Route route = routeByKey(comm_, sharedKeys);
    const std::vector<Verdict> verdicts = route.backward(verdictsOn(route.forward(occurrences)));
    for (std::size_t index = 0; index < verdicts.size(); ++index)
    {
      visit(sharedIds[route.sentIds()[index]], verdicts[index]);
    }
    return share;
  }

private:
  bool touch(const Bounds& a, const Bounds& b) const
  {
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      if (a.lower[axis] > b.upper[axis] + step_ || b.lower[axis] > a.upper[axis] + step_)
      {
        return false;
      }
    }
    return true;
  }

  bool isOnPeriodicFace(const Position& position, std::size_t axis) const
  {
    return box_.periodic[axis] &&
      std::min(std::fabs(position[axis] - box_.bounds[2 * axis]),
        std::fabs(position[axis] - box_.bounds[2 * axis + 1])) <= margins_[axis];
  }

  bool isOnPeriodicFace(const Position& position) const
  {
    return isOnPeriodicFace(position, 0) || isOnPeriodicFace(position, 1) ||
      isOnPeriodicFace(position, 2);
  }

  std::vector<PointId> candidates() const
  {
    const std::vector<Leaf>& leaves = particles_.leavesWithPoints();
    const bool leavesAreMany = leaves.size() * summaries_.size() > kMostPairsOfLeaves;
    std::vector<PointId> ids;
    for (std::size_t index = 0; index < leaves.size(); ++index)
    {
      const LeafSummary& own = summaries_[firstOwnLeaf_ + index];
      const bool takesAll = own.mayRepeatItself || leavesAreMany;
      std::vector<Bounds> others;
      for (std::size_t other = 0; !takesAll && other < summaries_.size(); ++other)
      {
        if (&summaries_[other] != &own && touch(own.box, summaries_[other].box))
        {
          others.push_back(summaries_[other].box);
        }
      }
      const auto select = [&](std::vector<PointId>& found, std::size_t place)
      {
        const auto id = static_cast<PointId>(leaves[index].firstId + place);
        const Position position = cloud_.position(id);
        const auto holdsIt = [&](const Bounds& box) { return touch(box, { position, position }); };
        if ((takesAll || isOnPeriodicFace(position) ||
              std::any_of(others.begin(), others.end(), holdsIt)) &&
          cloud_.role(id) == Role::Particle)
        {
          found.push_back(id);
        }
      };
      const bool hasNone = !takesAll && others.empty() && !isPeriodic(box_);
      for (const auto& found : inStretches<std::vector<PointId>>(hasNone ? 0 : own.size, select))
      {
        ids.insert(ids.end(), found.begin(), found.end());
      }
    }
    return ids;
  }

  /// Rounds a position, and moves it from an upper periodic face to the lower one. Points whose
  /// results are equal may be copies.
  Position rounded(Position position) const
  {
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      double& x = position[axis];
      x = isOnPeriodicFace(position, axis) ? box_.bounds[2 * axis] : x;
      x = step_ > 0 ? std::rint(x / step_) : x;
    }
    return position;
  }

  Occurrence occurrenceOf(PointId id, std::uint64_t key) const
  {
    const std::vector<Leaf>& leaves = particles_.leavesWithPoints();
    const auto leaf = std::partition_point(leaves.begin(), leaves.end(),
      [id](const Leaf& some) { return some.firstId + some.size <= id; });
    const std::size_t leafIndex = firstOwnLeaf_ + (leaf - leaves.begin());
    const vtkIdType place = id - leaf->firstId;
    const Span<vtkTypeInt64>& globalIds = globalIds_[leaf - leaves.begin()].values;
    return { key, cloud_.position(id), leafIndex,
      globalIds.size > 0 ? globalIds.data[place] : kNone,
      gridIndexOf(summaries_[leafIndex], place) };
  }

  std::vector<Verdict> verdictsOn(const std::vector<Occurrence>& all) const
  {
    std::vector<std::size_t> order(all.size());
    std::iota(order.begin(), order.end(), 0);
    const auto placeOf = [&](std::size_t index)
    {
      const Occurrence& own = all[index];
      return std::tie(
        own.key, own.position, summaries_[own.leafIndex].block, own.globalId, own.leafIndex);
    };
    sortAbortably(order,
      [&](std::size_t a, std::size_t b)
      { return std::pair(placeOf(a), a) < std::pair(placeOf(b), b); });
    std::vector<Verdict> verdicts(all.size(), Verdict::Distinct);
    for (std::size_t place = 1; place < order.size(); ++place)
    {
      verdicts[order[place]] = verdictOn(all[order[place - 1]], all[order[place]]);
    }
    return verdicts;
  }

  Verdict verdictOn(const Occurrence& earlier, const Occurrence& later) const
  {
    if (rounded(earlier.position) != rounded(later.position))
    {
      return Verdict::Distinct;
    }
    if (!touch({ earlier.position, earlier.position }, { later.position, later.position }))
    {
      return Verdict::OnOppositeFace;
    }
    const LeafSummary& first = summaries_[earlier.leafIndex];
    const LeafSummary& second = summaries_[later.leafIndex];
    const bool areNodes = first.isMesh && second.isMesh;
    const bool coincide = earlier.position == later.position;
    const bool haveIds =
      first.block == second.block && earlier.globalId != kNone && later.globalId != kNone;
    if ((haveIds && earlier.globalId != later.globalId) || (!coincide && !areNodes))
    {
      return Verdict::Distinct;
    }
    if (earlier.leafIndex == later.leafIndex)
    {
      return areNodes || haveIds || first.isUnstructuredGrid ? Verdict::MayBeCopyInLeaf
                                                             : Verdict::Distinct;
    }
    const bool areOfOneGrid = earlier.gridIndex != kNone && earlier.gridIndex == later.gridIndex &&
      first.extent != second.extent;
    const bool isCopy = haveIds || areOfOneGrid || (areNodes && first.block == second.block);
    return coincide && isCopy ? Verdict::Copy : Verdict::MayBeCopyInOtherLeaf;
  }

  const ParticleSet& particles_;
  const Communicator& comm_;
  CloudView cloud_;
  /// Periodic only along the axes where the points reach both faces of an orthogonal box.
  PeriodicBox box_;
  /// For each axis, the distance within which a point counts as on a face of the periodic box.
  Position margins_{};
  std::vector<LeafSummary> summaries_;
  std::size_t firstOwnLeaf_ = 0;
  /// Of this rank's leaves.
  std::vector<WideIds> globalIds_;
  /// Positions are rounded to multiples of this step. 0, for no rounding, if no leaf is a mesh.
  double step_ = 0;
};

std::string warningOf(Verdict verdict, const std::string& count, const Communicator& comm)
{
  switch (verdict)
  {
    case Verdict::OnOppositeFace:
      return text("Points that lie on a face of PeriodicBox, opposite another point: ", count,
        ". Each such pair is one position, and counts twice. Make the box one spacing longer, or "
        "remove the points of one face with Threshold or Extract Subset.");
    case Verdict::MayBeCopyInLeaf:
      return text("Points that repeat another point of their dataset: ", count,
        ". Each counts as one more particle. If they are copies, apply Clean to Grid first, with a "
        "Tolerance of 1e-6.");
    default:
      return text("Points that lie on a point of another block", comm.isSerial() ? "" : " or rank",
        ": ", count, ". Each counts as one more particle. If they are copies, apply ",
        // Merge Points must be off because it merges by global id. Merge Blocks comes first because
        // Redistribute DataSet drops parts of a partitioned dataset.
        "Merge Blocks with Merge Points off, ", comm.isSerial() ? "" : "Redistribute DataSet, ",
        "and Clean to Grid with a Tolerance of 1e-6.");
  }
}

} // namespace

std::string markRepeatedPoints(ParticleSet& particles, const PeriodicBox& box)
{
  const Communicator& comm = particles.comm();
  std::vector<LeafSummary> summaries;
  for (const Leaf& leaf : particles.leavesWithPoints())
  {
    summaries.push_back(summaryOf(leaf));
  }
  const bool isLoneLeaf = comm.isSerial() && summaries.size() == 1 && !summaries[0].mayRepeatItself;
  if (isLoneLeaf && !isPeriodic(box))
  {
    return {};
  }

  std::vector<PointId> copies;
  std::vector<double> counts(static_cast<std::size_t>(Verdict::MayBeCopyInOtherLeaf) + 1, 0);
  const double share = Finder(particles, box, std::move(summaries))
                         .judge(
                           [&](PointId id, Verdict verdict)
                           {
                             ++counts[static_cast<std::size_t>(verdict)];
                             if (verdict == Verdict::Copy)
                             {
                               copies.push_back(id);
                             }
                           });
  particles.markAsDuplicates(copies);
  counts = comm.totals(counts);
  for (std::size_t kind = counts.size() - 1; kind > static_cast<std::size_t>(Verdict::Copy); --kind)
  {
    if (counts[kind] > 0)
    {
      return warningOf(static_cast<Verdict>(kind),
        share < 1 ? "about " + roughCount(counts[kind] / share)
                  : grouped(std::llround(counts[kind])),
        comm);
    }
  }
  return {};
}

} // namespace spindrift::filters
