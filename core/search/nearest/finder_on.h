// Runs the rounds of core/search/nearest/bracket.h, from the smallest balls to the largest. The
// particles are sorted once for each level of radii. A point whose ball outgrows the current
// level's cells waits for the next level.
#pragma once

#include "core/search/nearest/finder.h"
#include "core/search/nearest/first_guess.h"
#include "spindrift/detail/text.h"

namespace spindrift::nearest
{

struct Pending
{
  PointId points = 0;
  /// The number of points that have fewer than k neighbors within the largest allowed radius.
  PointId failed = 0;
  double largestRadius = 0;

  SPINDRIFT_HD Pending operator+(const Pending& other) const
  {
    return { points + other.points, failed + other.failed,
      greater(largestRadius, other.largestRadius) };
  }
};

struct SurveyPending
{
  const double* radii;

  SPINDRIFT_HD Pending operator()(std::size_t id) const
  {
    return radii[id] < kInfinity ? Pending{ 1, 0, radii[id] }
                                 : Pending{ 0, std::isnan(radii[id]) ? 1 : 0, 0 };
  }
};

struct ClassOfPending
{
  const double* radii;
  SizeClasses classes;

  SPINDRIFT_HD int operator()(std::size_t id) const
  {
    return radii[id] < kInfinity ? classes.classOf(radii[id]) : -1;
  }
};

struct StoreDistance
{
  CloudView cloud;
  std::size_t queries;
  const Bracket* brackets;
  double* distances;
  double* radii;

  SPINDRIFT_HD void operator()(std::size_t id) const
  {
    const bool hidden = id >= queries || cloud.role(id) == Role::Hidden;
    distances[id] = hidden ? kNaN : std::sqrt(brackets[id].lower);
    radii[id] = hidden ? 0 : radiusAccepting(brackets[id].lower);
  }
};

template <class Device>
class Finder
{
public:
  Finder(Search<Device>& search, const Progress& progress)
    : search_(search)
    , device_(search.device())
    , cloud_(search.cloud())
    , progress_(progress)
    , target_{ search.parameters().neighbors, 3, kMaximumRadius }
    , brackets_(device_.template allocate<Bracket>(cloud_.size))
  {
    const Periods& periods = search.rule().periods;
    target_.largestRadius = lesser(
      target_.largestRadius, (1 - 0x1p-39) * periods.narrowest() / periods.fewestRadiiInWidth());
    const double typical = typicalRadius(search, target_);
    target_.dimension = search.survey().bounds.dimension(typical);
    search.findOriginals(progress.at(0));
    radii_ = guessRadii(search, target_, typical, brackets_.data(), progress);
  }

  Distances<Device> run()
  {
    for (Pending pending = survey(); pending.points > 0; pending = survey())
    {
      const double reach = nextReach(pending);
      if (cloud_.coordinates.floats != nullptr && floatHoldsRadii(reach, reach))
      {
        runLevel<float>(reach, pending.points);
      }
      else
      {
        runLevel<double>(reach, pending.points);
      }
    }
    auto distances = device_.template allocate<double>(cloud_.size);
    device_.forEach(cloud_.size,
      StoreDistance{
        cloud_, search_.parameters().queries, brackets_.data(), distances.data(), radii_.data() });
    return { std::move(distances), std::move(radii_) };
  }

private:
  Pending survey() const
  {
    const Pending pending = device_.sum(cloud_.size, SurveyPending{ radii_.data() });
    if (pending.failed > 0)
    {
      throw Error(text(search_.parameters().radiusName, " is ", target_.k,
        ", and some points have fewer neighbors within ", target_.largestRadius,
        target_.largestRadius < kMaximumRadius ? ", which is half of PeriodicBox. Ask for fewer, "
                                                 "or turn Periodic off for its shortest axis."
                                               : ". Rescale the data."));
    }
    return pending;
  }

  double nextReach(const Pending& pending) const
  {
    const SizeClasses classes{ pending.largestRadius };
    const double fitted = firstLevelSize(classes,
      device_.histogram(cloud_.size, ClassOfPending{ radii_.data(), classes }, SizeClasses::kCount),
      cloud_.size);
    // For a few points, cells that are too wide cost less than another sort.
    const bool isMinority =
      pending.points <= tuning::kMinorityShare * static_cast<double>(cloud_.size);
    const double headroom = !isMinority       ? 1
      : pending.points <= tuning::kStragglers ? tuning::kStragglerHeadroom
                                              : tuning::kMinorityHeadroom;
    return lesser(fitted * headroom, target_.largestRadius);
  }

  template <class Real>
  void runLevel(double reach, std::size_t pending)
  {
    using List = CellList<Device, Real>;
    const List sources = search_.template sortList<Real>({ {}, reach });
    PairRule rule = search_.rule();
    rule.criterion = Criterion::Support;
    rule.radii = { nullptr, radii_.data() };
    const Round<typename List::Points> round{ target_, cloud_, rule.periods, sources.view().points,
      brackets_.data(), radii_.data() };
    const auto select = [&] {
      return device_.select(cloud_.size, HasRadiusUpTo{ radii_.data(), reach });
    };

    const auto total = static_cast<double>(cloud_.size);
    auto ids = select();
    Progress progress = progress_.between(1 - static_cast<double>(pending) / total,
      1 - static_cast<double>(pending - ids.size()) / total);
    for (; ids.size() > 0; ids = select(), progress = progress.at(1))
    {
      const CellGrid grid = search_.gridFor(reach, ids.size());
      const List queries(device_, cloud_, rule, grid, std::move(ids));
      device_.template traverse<false>(
        Pass<typename List::Points>{ queries.view(), sources.view(), rule, 0, search_.originals() },
        round, progress);
    }
  }

  Search<Device>& search_;
  Device& device_;
  CloudView cloud_;
  Progress progress_;
  Target target_;
  BufferOf<Device, Bracket> brackets_;
  /// The radius of each point's next round, as Target::advance() returns it.
  BufferOf<Device, double> radii_;
};

template <class Device>
Distances<Device> findDistances(Search<Device>& search, const Progress& progress)
{
  if (!search.survey().hasAny(kTakingPart))
  {
    return { tabulate(search.device(), search.cloud().size, Constant<double>{ kNaN }),
      tabulate(search.device(), search.cloud().size, Constant<double>{ 0 }) };
  }
  checkHasNeighbors(search.parameters(), search.survey().sources);
  return Finder<Device>(search, progress).run();
}

} // namespace spindrift::nearest
