// The cell search, written once for both back ends: survey, plan, sort, then traverse pass by pass.
//
// A Device supplies memory, loops, a sort and the traversal; cpu/device.h documents its members.
#pragma once

#include "core/base/progress.h"
#include "core/base/tuning.h"
#include "core/base/value_checks.h"
#include "core/search/flatness.h"
#include "core/search/occupancy.h"
#include "core/search/query.h"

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

/// At radius 0, finds the particle that each duplicate is a copy of.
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

/// Whether floats hold their squares with room to spare.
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

template <class Device, class Points, class Operation>
void traverseByCriterion(
  Device& device, const Pass<Points>& pass, const Operation& operation, const Progress& progress)
{
  if (pass.rule.criterion == Criterion::Contact)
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
  {
    plan();
  }

  /// Goes on under Criterion::Support. The radii must outlive the search.
  void useSupports(const double* radii)
  {
    rule_.criterion = Criterion::Support;
    rule_.radii = { nullptr, radii };
    plan();
  }

  /// Sweeps then pass over the flagged points as queries. They remain sources.
  void skip(const Span<const bool>& flags) { skipped_ = { device_, flags }; }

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

  /// After a sweep, each point's particle, or ValueSurvey::kNone. Null if there are no duplicates.
  const PointId* originals() const { return originals_.data(); }

  /// If so, a sweep is one pass, whose queries are its sources.
  bool hasSingleList() const { return levels_.size() == 1 && levels_[0].lists.size() == 1; }

  /// Otherwise some points are in no pass, and an operation must give them their results itself.
  bool visitsEveryPoint() const
  {
    return survey_.queries() == cloud_.size && skipped_.data() == nullptr;
  }

  /// If so, an operation must add to what the earlier passes found.
  bool revisitsQueries() const
  {
    return rule_.criterion == Criterion::Contact && levels_.size() > 1;
  }

  /// Whether floats hold the coordinates exactly, and the radii.
  bool fitsFloat() const
  {
    return cloud_.coordinates.floats != nullptr &&
      floatHoldsRadii(sizes_.smallestPositive, sizes_.classes.largestSize);
  }

  /// Calls run(pass, progress) for each pass. It is expected to call the device's traversal.
  template <class Real, class Run>
  void sweep(Lists afterwards, const Progress& progress, const Run& run)
  {
    findOriginals(progress.at(0));
    auto& listsByLevel = std::get<ListsByLevel<Real>>(lists_);
    listsByLevel.resize(levels_.size());
    std::size_t retained = 0;
    for (std::size_t index = 0; index < levels_.size(); ++index)
    {
      const Level& level = levels_[index];
      const Progress levelProgress = progress.part(index, levels_.size());
      auto& lists = listsByLevel[index];
      while (lists.size() < level.lists.size())
      {
        levelProgress.report(0);
        lists.push_back(sortList<Real>(level.lists[lists.size()]));
      }
      for (std::size_t step = 0; step < level.passes.size(); ++step)
      {
        const PassPlan& plan = level.passes[step];
        run(PassIn<Real>{ lists[plan.queries].view(), lists[plan.sources].view(), rule_,
              plan.sourceSize, originals_.data(), true, skipped_.data() },
          levelProgress.part(step, level.passes.size()));
      }
      for (const auto& list : lists)
      {
        retained += list.view().size;
      }
      const bool tooMany =
        afterwards == Lists::Drop || retained > tuning::kRetainedCopies * cloud_.size;
      if (levels_.size() > 1 && tooMany)
      {
        lists.clear();
      }
    }
  }

  /// A sweep in float where the cloud and the caller allow it, and otherwise in double.
  template <class Run>
  void sweepIn(bool floatWillDo, Lists afterwards, const Progress& progress, const Run& run)
  {
    if (floatWillDo && fitsFloat())
    {
      sweep<float>(afterwards, progress, run);
    }
    else
    {
      sweep<double>(afterwards, progress, run);
    }
  }

  /// The particles, as sources for other queries: one list for each octave of radii, smallest
  /// first. A list's grid reaches `margin` farther than any of its particles.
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
    return { survey_.bounds, parameters_.box, reachOf(radius), points };
  }

  template <class Real>
  CellList<Device, Real> sortList(const ListPlan& plan) const
  {
    return sortList<Real>(plan, rule_);
  }

  void findOriginals(const Progress& progress)
  {
    if (survey_.duplicates == 0 || originals_.size() > 0)
    {
      return;
    }
    PairRule coincidence;
    coincidence.periods = rule_.periods;
    const auto duplicates = sortList<double>({ { false, true }, 0 }, coincidence);
    const auto particles = sortList<double>({ { true, false }, 0 }, coincidence);
    auto originals = tabulate(device_, cloud_.size, Identity{});
    device_.template traverse<false>(
      PassIn<double>{ duplicates.view(), particles.view(), coincidence },
      FindOriginal{ originals.data() }, progress);
    originals_ = std::move(originals);
  }

  /// Refuses a result whose counts add up to more than MaximumMeanNeighbors allows.
  void checkTotal(std::int64_t entries) const
  {
    if (entries > 0)
    {
      crowdingGuard().checkMean(
        static_cast<double>(entries) / static_cast<double>(survey_.queries()));
    }
  }

private:
  template <class Real>
  using ListsByLevel = std::vector<std::vector<CellList<Device, Real>>>;

  /// For passes under the given rule.
  template <class Real>
  CellList<Device, Real> sortList(const ListPlan& plan, const PairRule& rule) const
  {
    const bool takesEveryPoint =
      plan.selection == Selection{} && static_cast<std::size_t>(survey_.particles) == cloud_.size;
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
    const SizeClasses::Histogram histogram = countSizeClasses();
    summary_ = sizes_.summarize(survey_.bounds, survey_.nonFinite, histogram);
    checkBoxFitsRadius(parameters_, summary_.largestRadius);
    crowdingGuard().checkSample();
    findDimension(summary_, survey_.particles, sampler(),
      [this](const Subspace& from) {
        return device_.sum(cloud_.size, OffsetOfPoint{ cloud_, from });
      });
    const Selection queries{ true, survey_.duplicates > 0 };
    levels_ = planLevels(rule_.criterion, queries, sizes_.classes, histogram);
    if (revisitsQueries() && largestCellsServeAll())
    {
      levels_ = planLevels(rule_.criterion, queries, sizes_.classes, asOneClass());
    }
  }

  /// The plan expects small spheres to lie as densely as they could. Among large ones they do not.
  bool largestCellsServeAll() const
  {
    return hasOccupancyUpTo(device_, cloud_,
      gridFor(2 * sizes_.classes.largestSize, survey_.queries()), Device::kMostOccupancyInOneLevel);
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
    histogram.back() = static_cast<std::uint32_t>(survey_.queries());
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

  CrowdingGuard crowdingGuard() const
  {
    return { parameters_, rule_, static_cast<std::size_t>(survey_.particles), sampler() };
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
  CloudSummary summary_;
  Sizes sizes_;
  std::vector<Level> levels_;
  std::tuple<ListsByLevel<float>, ListsByLevel<double>> lists_;
  BufferOf<Device, PointId> originals_;
};

} // namespace spindrift
