// The cell search, written once for both back ends: survey, plan, sort, then traverse pass by pass.
//
// A Device supplies memory, loops, a sort and the traversal; cpu/device.h documents its members.
#pragma once

#include "core/base/progress.h"
#include "core/base/tuning.h"
#include "core/base/value_checks.h"
#include "core/search/flatness.h"
#include "core/search/occupancy.h"
#include "core/search/plain_walk.h"
#include "core/search/type_cutoffs.h"

#include <tuple>

namespace spindrift
{

struct ClassOfPoint
{
  CloudView cloud;
  PairRule rule;
  SizeClasses classes;

  /// -1 for a point that takes no part.
  SPINDRIFT_HD int operator()(std::size_t id) const
  {
    return cloud.role(id) == Role::Hidden ? -1 : classes.classOf(rule.sizeOf(id));
  }
};

/// An operation for a search at radius 0. It finds the original of each duplicate point.
struct FindOriginal
{
  PointId* originals;

  SPINDRIFT_HD static PointId begin(PointId /*query*/) { return ValueSurvey::kNone; }

  SPINDRIFT_HD static void add(PointId& lowest, const Neighbor<double>& neighbor)
  {
    lowest = lesser(lowest, neighbor.id);
  }

  SPINDRIFT_HD static void fold(PointId& /*lowest*/) {}

  SPINDRIFT_HD void finish(PointId lowest, PointId query) const { originals[query] = lowest; }
};

struct IsSkippedOrSource
{
  CloudView cloud;
  const bool* skipped;

  SPINDRIFT_HD bool operator()(std::size_t id) const
  {
    return (skipped != nullptr && skipped[id]) || cloud.givenRole(id) == Role::Source;
  }
};

/// Whether floats hold the squares of these radii with room to spare.
constexpr bool floatHoldsRadii(double smallest, double largest)
{
  return smallest > 1e-12 && largest < 1e12;
}

/// Whether the cell lists are worth keeping for another sweep.
enum class Lists
{
  Keep,
  Drop
};

/// Which points look for neighbors among which. The three directions are equivalent unless the
/// cloud has points that are only queries or only sources.
enum class Direction
{
  QueriesToSources,
  /// The sources search among themselves, for values that they need, such as their densities.
  AmongSources,
  /// Each pair of a query and a source is met from both of its points.
  BothWays
};

/// Under a rule that needs the plain walk, `plain` takes the place of `operation`.
template <class Device, class Points, class Operation, class Plain>
void traverseByRule(Device& device, const Pass<Points>& pass, const Operation& operation,
  const Plain& plain, const Progress& progress)
{
  if (pass.rule.needsPlainWalk())
  {
    walkPlainly(device, pass, plain, progress);
  }
  else if (pass.rule.criterion == Criterion::Contact)
  {
    device.template traverse<true>(pass, operation, progress);
  }
  else
  {
    device.template traverse<false>(pass, operation, progress);
  }
}

template <class Device>
class Search
{
public:
  template <class Real>
  using PassIn = Pass<typename CellList<Device, Real>::Points>;

  /// Under Criterion::Nearest the radius is 0 until useSupports() is called.
  Search(Device& device, const Cloud& cloud, const SearchParameters& parameters)
    : device_(device)
    , parameters_(parameters)
    , coordinates_(device, cloud.coordinates)
    , roles_(device, cloud.roles)
    , radii_(device, takesRadii(parameters.criterion) ? parameters.radii : RealInput{})
    , cloud_{ coordinates_.reader(), roles_.data(), cloud.size() }
    , rule_(parameters, radii_.reader())
    , survey_(device.sum(cloud_.size, SurveyPoint{ cloud_ }))
    , typeCutoffs_(device, parameters)
  {
    rule_.types = typeCutoffs_.table();
    if (rule_.periods.isTilted)
    {
      alignedBounds_ = device.sum(cloud_.size, AlignedPoint{ cloud_, normalsOf(parameters.box) });
    }
    plan();
  }

  /// Continues the search under Criterion::Support with these radii, which must outlive the search.
  void useSupports(const double* radii)
  {
    rule_.criterion = Criterion::Support;
    rule_.radii = { nullptr, radii };
    plan();
  }

  /// Makes later sweeps skip the flagged points as queries. They remain sources.
  void skip(const Span<const bool>& flags)
  {
    skipped_ = { device_, flags };
    skippedOrSource_ = {};
  }

  const SearchParameters& parameters() const { return parameters_; }
  const CloudSurvey& survey() const { return survey_; }
  Device& device() const { return device_; }
  const CloudView& cloud() const { return cloud_; }
  const PairRule& rule() const { return rule_; }
  const CloudSummary& summary() const { return summary_; }

  int dimensionFor(const DensityParameters& parameters) const
  {
    return parameters.dimension != 0 ? parameters.dimension : summary_.dimension;
  }

  /// After a sweep, each point's original: itself, or the point that a duplicate is a copy of, or
  /// ValueSurvey::kNone if a duplicate has none. Null if there are no duplicates.
  const PointId* originals() const { return originals_.data(); }

  /// The flags given to skip(). Null if there are none.
  const bool* skipped() const { return skipped_.data(); }

  /// Whether a sweep is a single pass, whose queries and sources are the same cell list.
  bool hasSingleList(Direction direction) const
  {
    const std::vector<Level>& levels = planFor(direction).levels;
    return levels.size() == 1 && levels[0].lists.size() == 1;
  }

  std::size_t passes(Direction direction) const
  {
    std::size_t count = 0;
    for (const Level& level : planFor(direction).levels)
    {
      count += level.passes.size();
    }
    return count;
  }

  /// If false, some points are in no pass, and the caller must fill in their results separately.
  bool visitsEveryPoint(Direction direction) const
  {
    return survey_.hasOnly(planFor(direction).visited) && skipped_.data() == nullptr;
  }

  /// Whether a query may occur in several passes, so that an operation must add to its results.
  bool revisitsQueries() const { return revisitsQueries_; }

  /// Whether the coordinates are floats, and the radii are within the range that is safe in float.
  bool fitsFloat() const
  {
    return cloud_.coordinates.floats != nullptr &&
      floatHoldsRadii(sizes_.smallestPositive, sizes_.classes.largestSize);
  }

  /// Calls run(pass, progress) for each pass, and run() is expected to call the device's traversal.
  /// The passes are in float if the cloud and the caller allow it, and otherwise in double.
  template <class Run>
  void sweep(Direction direction, bool floatWillDo, Lists afterwards, const Progress& progress,
    const Run& run)
  {
    if (direction == Direction::AmongSources && survey_.hasAny(rolesOf(Role::Source)))
    {
      crowdingGuard(sampler()).checkPilesOfSources();
    }
    Plan& plan = plans_[indexOf(direction)];
    if (floatWillDo && fitsFloat())
    {
      sweepIn<float>(plan, afterwards, progress, run);
    }
    else
    {
      sweepIn<double>(plan, afterwards, progress, run);
    }
  }

  /// Sorts the sources for queries from outside the cloud, into one list for each octave of radii,
  /// smallest first. A list's grid is sized for the list's largest radius plus `margin`.
  template <class Real>
  std::vector<CellList<Device, Real>> sortByOctave(double margin = 0) const
  {
    std::vector<CellList<Device, Real>> lists;
    for (const ListPlan& plan : planOctaves(rule_.criterion, sizes_.classes, countSizeClasses()))
    {
      lists.push_back(sortList<Real>({ plan.selection, plan.radius + margin }));
    }
    return lists;
  }

  CellGrid gridFor(double radius, std::size_t points) const
  {
    return { survey_.bounds, parameters_.box, reachOf(radius), points, alignedBounds_ };
  }

  template <class Real>
  CellList<Device, Real> sortList(const ListPlan& plan) const
  {
    return sortList<Real>(plan, rule_);
  }

  void findOriginals(const Progress& progress)
  {
    if (!survey_.hasAny(kCopies) || originals_.size() > 0)
    {
      return;
    }
    PairRule coincidence;
    coincidence.periods = rule_.periods;
    auto originals = tabulate(device_, cloud_.size, Identity{});
    for (const auto& [copy, original] :
      { std::pair(Role::Duplicate, Role::Particle), std::pair(Role::DuplicateQuery, Role::Query) })
    {
      if (survey_.hasAny(rolesOf(copy)))
      {
        const auto copies = sortList<double>({ { rolesOf(copy) }, 0 }, coincidence);
        const auto others = sortList<double>({ { rolesOf(original) }, 0 }, coincidence);
        device_.template traverse<false>(
          PassIn<double>{ copies.view(), others.view(), coincidence },
          FindOriginal{ originals.data() }, progress);
      }
    }
    originals_ = std::move(originals);
  }

  /// Refuses a result whose counts add up to more than MaximumMeanNeighbors allows.
  void checkTotal(std::int64_t entries, Direction direction = Direction::QueriesToSources) const
  {
    if (entries > 0)
    {
      const PointId points = indexOf(direction) == 0 ? survey_.queries : survey_.sources;
      crowdingGuard(sampler()).checkMean(static_cast<double>(entries) / points);
    }
  }

private:
  template <class Real>
  using ListsByLevel = std::vector<std::vector<CellList<Device, Real>>>;

  struct Plan
  {
    Roles visited = 0;
    std::vector<Level> levels;
    /// Whether the sources' list is also the queries' list, with Role::Source points skipped.
    bool skipsSources = false;
    std::tuple<ListsByLevel<float>, ListsByLevel<double>> lists = {};
  };

  std::size_t indexOf(Direction direction) const
  {
    return survey_.hasAny(kOneSided) ? static_cast<std::size_t>(direction) : 0;
  }

  const Plan& planFor(Direction direction) const { return plans_[indexOf(direction)]; }

  template <class Real, class Run>
  void sweepIn(Plan& plan, Lists afterwards, const Progress& progress, const Run& run)
  {
    findOriginals(progress.at(0));
    if (plan.skipsSources && skippedOrSource_.size() == 0)
    {
      skippedOrSource_ =
        tabulate(device_, cloud_.size, IsSkippedOrSource{ cloud_, skipped_.data() });
    }
    const bool* skipped = plan.skipsSources ? skippedOrSource_.data() : skipped_.data();
    const std::size_t levels = plan.levels.size();
    // With `skipsSources`, the first plan has the same lists as AmongSources, so they are shared.
    const bool borrowsLists = plans_[0].skipsSources && &plan == &planFor(Direction::AmongSources);
    auto& listsByLevel = std::get<ListsByLevel<Real>>((borrowsLists ? plans_[0] : plan).lists);
    listsByLevel.resize(levels);
    std::size_t retained = 0;
    for (std::size_t index = 0; index < levels; ++index)
    {
      const Level& level = plan.levels[index];
      const Progress levelProgress = progress.part(index, levels);
      auto& lists = listsByLevel[index];
      while (lists.size() < level.lists.size())
      {
        levelProgress.report(0);
        lists.push_back(sortList<Real>(level.lists[lists.size()]));
      }
      for (std::size_t step = 0; step < level.passes.size(); ++step)
      {
        const PassPlan& pass = level.passes[step];
        run(PassIn<Real>{ lists[pass.queries].view(), lists[pass.sources].view(), rule_,
              pass.sourceSize, originals_.data(), true, skipped },
          levelProgress.part(step, level.passes.size()));
      }
      for (const auto& list : lists)
      {
        retained += list.view().size;
      }
      const bool tooMany =
        afterwards == Lists::Drop || retained > tuning::kRetainedCopies * cloud_.size;
      if (levels > 1 && tooMany)
      {
        lists.clear();
      }
    }
  }

  /// Sorts a list for passes under `rule`, which may differ from the search's own rule.
  template <class Real>
  CellList<Device, Real> sortList(const ListPlan& plan, const PairRule& rule) const
  {
    const bool takesEveryPoint =
      plan.selection.takesAllSizes() && survey_.hasOnly(plan.selection.roles);
    auto ids = takesEveryPoint
      ? tabulate(device_, cloud_.size, Identity{})
      : device_.select(cloud_.size, IsSelected{ cloud_, rule_, sizes_.classes, plan.selection });
    const CellGrid grid = gridFor(plan.radius, ids.size());
    return { device_, cloud_, rule, grid, std::move(ids) };
  }

  void plan()
  {
    ValueSurvey radii;
    if (rule_.criterion != Criterion::Radius)
    {
      radii = device_.sum(cloud_.size, SurveyValue{ cloud_, rule_.radii });
      checkRadii(radii, parameters_);
    }
    sizes_ = { rule_, radii };
    SizeClasses::Histogram histogram = countSizeClasses();
    summary_ = sizes_.summarize(survey_.bounds, survey_.nonFinite, histogram);
    summary_.sources = survey_.sources;
    checkBoxFitsCloud(parameters_, summary_);
    rule_.isBoxShort = rule_.periods.isShortFor(summary_.largestRadius);
    const Sampler sample = reusing(sampler());
    crowdingGuard(sample).checkSample();
    findDimension(summary_, rule_.periods, survey_.sources, sample,
      [this](const Subspace& from) {
        return device_.sum(cloud_.size, OffsetOfPoint{ cloud_, from });
      });

    revisitsQueries_ = rule_.criterion == Criterion::Contact &&
      planLevels(rule_.criterion, kQueries, kSources, sizes_.classes, histogram).size() > 1;
    if (revisitsQueries_ && largestCellsServeAll())
    {
      histogram = asOneClass();
      revisitsQueries_ = false;
    }
    planDirections(histogram);
  }

  void planDirections(const SizeClasses::Histogram& histogram)
  {
    plans_ = {};
    const auto add = [&](Direction direction, Roles queries, Roles sources)
    {
      Plan& plan = plans_[indexOf(direction)];
      plan.visited |= queries;
      if (survey_.hasAny(queries))
      {
        // Masking out the roles that do not occur makes equivalent selections compare equal, so
        // that they share a list.
        const auto levels =
          planLevels(rule_.criterion, (plan.skipsSources ? sources : queries) & survey_.roles,
            sources & survey_.roles, sizes_.classes, histogram);
        plan.levels.insert(plan.levels.end(), levels.begin(), levels.end());
      }
    };
    plans_[0].skipsSources = survey_.hasAny(rolesOf(Role::Source)) &&
      !survey_.hasAny(kQueries & ~kSources) && survey_.queries >= survey_.sources / 2;
    add(Direction::QueriesToSources, kQueries, kSources);
    if (survey_.hasAny(kOneSided))
    {
      add(Direction::AmongSources, kSourcesAndTheirCopies, kSources);
      add(Direction::BothWays, rolesOf(Role::Particle), kOriginals);
      add(Direction::BothWays, rolesOf(Role::Query), kSources);
      add(Direction::BothWays, rolesOf(Role::Source), kCounted);
    }
  }

  /// Whether a sample shows that one level, with cells for the largest spheres, is enough. The
  /// planner assumes densely packed small spheres, but among large ones they may be sparse.
  bool largestCellsServeAll() const
  {
    return hasOccupancyUpTo(device_, cloud_,
      gridFor(2 * sizes_.classes.largestSize, greater(survey_.queries, survey_.sources)),
      Device::kMostOccupancyInOneLevel);
  }

  SizeClasses::Histogram countSizeClasses() const
  {
    if (rule_.criterion != Criterion::Radius)
    {
      return device_.histogram(
        cloud_.size, ClassOfPoint{ cloud_, rule_, sizes_.classes }, SizeClasses::kCount);
    }
    return asOneClass();
  }

  SizeClasses::Histogram asOneClass() const
  {
    SizeClasses::Histogram histogram(SizeClasses::kCount, 0);
    histogram.back() = static_cast<std::uint32_t>(greater(survey_.queries, survey_.sources));
    return histogram;
  }

  Sampler sampler() const
  {
    return [this](std::size_t wanted)
    {
      const std::size_t size = lesser(wanted, cloud_.size);
      return downloaded(device_, tabulate(device_, size, SamplePoint{ cloud_, rule_, size }));
    };
  }

  CrowdingGuard crowdingGuard(Sampler sample) const
  {
    return { parameters_, rule_, summary_, std::move(sample) };
  }

  Device& device_;
  SearchParameters parameters_;
  StagedInput<Device> coordinates_;
  Staged<Device, const Role> roles_;
  StagedInput<Device> radii_;
  Staged<Device, const bool> skipped_;
  CloudView cloud_;
  PairRule rule_;
  CloudSurvey survey_;
  TypeCutoffs<Device> typeCutoffs_;
  std::optional<Bounds> alignedBounds_;
  CloudSummary summary_;
  Sizes sizes_;
  /// One for each Direction.
  std::array<Plan, 3> plans_;
  bool revisitsQueries_ = false;
  BufferOf<Device, bool> skippedOrSource_;
  BufferOf<Device, PointId> originals_;
};

} // namespace spindrift
