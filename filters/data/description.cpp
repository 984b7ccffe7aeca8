#include "filters/data/description.h"

#include "filters/data/glance.h"
#include "filters/data/mass_array.h"
#include "filters/data/point_changes.h"
#include "filters/data/shared_work.h"
#include "filters/data/source_points.h"
#include "spindrift/detail/text.h"

#include <vtkDataSet.h>

#include <iomanip>
#include <map>
#include <utility>

namespace spindrift::filters
{
namespace
{

using Leaf = ParticleSet::Leaf;

constexpr std::array<Described, 4> kAllDescribed{ Described::Radius, Described::Mass,
  Described::Spacing, Described::Dimension };

/// The distance to the k-th neighbor, for this k, gives the volume of a particle inside the fluid.
constexpr std::size_t kShellNeighbor = 20;
/// A sample of fewer particles is too small to contradict the description.
constexpr std::size_t kFewestProbes = 24;
// Limits on the measured spacing and the nearest-neighbor gap, in described spacings. A subset of a
// run may be sparser than the run but never denser, and most of its particles still have a neighbor
// within one spacing.
constexpr double kDensestSpacing = 0.8;
constexpr double kWidestSpacing = 1.2;
constexpr double kWidestGap = 1.1;
/// Runs count as overlapping if their joint spacing is below this fraction of the finest described
/// spacing. Two runs in one place halve the volume per particle.
constexpr double kDensestOverlap = 0.85;
/// Particles count as evenly spaced if a higher quantile of a distance is less than this many times
/// a lower one, such as the median and the 10th percentile. Spray is more uneven.
constexpr double kMostUnevenness = 1.3;
/// In a thin film of fluid, the nearest neighbor is closer than this fraction of the spacing that
/// spacingFrom() gives.
constexpr double kGapOfFilm = 0.55;
/// A particle counts as isolated if its nearest neighbor is more than this many radii away.
constexpr double kScatteredDistance = 10;

struct Entry
{
  unsigned block;
  bool hasPoints;
  bool isVouchedFor;
  SourceRecord record;
};

void fillGaps(SourceRecord& record, const SourceRecord& from)
{
  for (const Described what : kAllDescribed)
  {
    record[what] = record[what] ? record[what] : from[what];
  }
}

/// The record's bit patterns, for use as a map key. Unlike doubles, they are ordered even for NaN.
std::array<std::optional<std::int64_t>, 4> bitsOf(const SourceRecord& record)
{
  std::array<std::optional<std::int64_t>, 4> bits;
  std::transform(record.values.begin(), record.values.end(), bits.begin(),
    [](const auto& value)
    { return value ? std::optional(spindrift::bitsOf(*value)) : std::nullopt; });
  return bits;
}

/// The spacing that the neighbor distances imply: the side of the cube, or in 2-D the square, that
/// a typical particle inside the fluid occupies.
double spacingFrom(const Spacing& spacing, int dimension, double quantile)
{
  return spacing.distanceTo(kShellNeighbor, quantile) *
    std::pow(unitBall(dimension) / kShellNeighbor, 1.0 / dimension);
}

} // namespace

Description::Description(const ParticleSet& particles, const PeriodicBox& box, Warn warn)
  : particles_(particles)
  , blocks_(particles)
  , box_(box)
  , warn_(std::move(warn))
{
  const Communicator& comm = particles.comm();
  std::vector<Entry> own;
  for (const Leaf& leaf : particles.leaves())
  {
    own.push_back({ leaf.block, leaf.size > 0, hasVouchedPoints(leaf.data),
      sourceRecordIn(leaf.data->GetFieldData()) });
  }
  const std::vector<Entry> all = comm.all(own);
  std::map<unsigned, SourceRecord> ofBlock;
  SourceRecord ofAnyBlock;
  for (const Entry& entry : all)
  {
    fillGaps(ofBlock[entry.block], entry.record);
    fillGaps(ofAnyBlock, entry.record);
  }
  SourceRecord ofWhole;
  for (const SourceRecord& record : comm.each(sourceRecordIn(particles.fieldData().front())))
  {
    fillGaps(ofWhole, record);
  }
  fillGaps(ofWhole, ofAnyBlock);

  std::map<std::pair<unsigned, decltype(bitsOf({}))>, std::size_t> places;
  const auto runOf = [&](Entry entry) -> Run&
  {
    fillGaps(entry.record, ofBlock[entry.block]);
    const auto [place, isNew] =
      places.try_emplace({ entry.block, bitsOf(entry.record) }, runs_.size());
    if (isNew)
    {
      Run& run = runs_.emplace_back();
      for (const Described what : kAllDescribed)
      {
        // Group Datasets copies the first block's field data to the composite dataset, so a value
        // from there counts as borrowed if any block has one.
        run.borrowed[what] = !entry.record[what] && ofAnyBlock[what] ? ofWhole[what] : std::nullopt;
      }
      run.record = entry.record;
      fillGaps(run.record, ofWhole);
    }
    return runs_[place->second];
  };
  for (const Entry& entry : all)
  {
    if (entry.hasPoints)
    {
      Run& run = runOf(entry);
      run.isVouchedFor =
        ++run.leafCount == 1 && entry.isVouchedFor && entry.record[Described::Dimension];
    }
  }
  for (std::size_t index = 0; index < own.size(); ++index)
  {
    if (own[index].hasPoints)
    {
      runOf(own[index]).leaves.push_back(particles.leaves()[index]);
    }
  }
  if (runs_.empty())
  {
    runs_.emplace_back().record = ofWhole;
  }
}

bool Description::has(Described what) const
{
  // The first run is enough: if any run has a value, the others have borrowed one.
  return runs_.front().record[what].has_value();
}

void Description::measure(Run& run) const
{
  if (run.spacing || run.isVouchedFor)
  {
    return;
  }
  const bool isAll = run.leaves.size() == particles_.leavesWithPoints().size();
  if (const auto radius = run.record[Described::Radius]; runs_.size() == 1 && radius > 0 &&
      run.record[Described::Dimension] != 2 &&
      Glance(particles_).isPacked(*radius, run.record[Described::Spacing], box_))
  {
    run.isVouchedFor = true;
    return;
  }
  std::vector<DataArray> parts;
  std::vector<Role> roles;
  const Span<const Role> allRoles = particles_.allPoints().roles;
  for (std::size_t index = 0; !isAll && index < run.leaves.size(); ++index)
  {
    const Leaf& leaf = run.leaves[index];
    parts.push_back(slice(particles_.coordinates(), leaf.firstId, leaf.size));
    if (allRoles.size > 0)
    {
      std::copy_n(allRoles.data + leaf.firstId, leaf.size, std::back_inserter(roles));
    }
  }
  const DataArray coordinates = endToEnd(parts, particles_.coordinates()->GetDataType(), 3);
  const Spacing& spacing = run.spacing.emplace(
    isAll ? particles_.allPoints() : Cloud{ realInput(coordinates), hostSpan(roles) }, box_,
    particles_.comm().gatherer(), currentProgress().paused(), 0.75);
  if (spacing.probes() < kFewestProbes)
  {
    return;
  }

  const auto nearest = [&](double quantile) { return spacing.distanceTo(1, quantile); };
  if (const auto radius = run.record[Described::Radius];
      radius > 0 && nearest(0.75) > kScatteredDistance * *radius)
  {
    run.fit = Fit::Scattered;
  }
  if (const auto described = run.record[Described::Spacing]; described > 0)
  {
    const auto packing = [&](double quantile)
    { return spacingFrom(spacing, dimensionOf(run), quantile); };
    const bool isDenser = packing(0.25) < kDensestSpacing * *described;
    const bool isWiderLattice =
      nearest(0.1) > kWidestSpacing * *described && nearest(0.75) < kMostUnevenness * nearest(0.25);
    const bool isWiderFluid = packing(0.25) > kWidestSpacing * *described &&
      nearest(0.75) > std::max(kWidestGap * *described, kGapOfFilm * packing(0.25)) &&
      packing(0.5) < kMostUnevenness * packing(0.1);
    run.fit = isDenser || isWiderLattice || isWiderFluid ? Fit::Contradicts : run.fit;
  }
}

int Description::dimensionOf(const Run& run)
{
  const auto described = run.record[Described::Dimension];
  return (described ? described == 2 : run.spacing->dimension() < 3) ? 2 : 3;
}

void Description::warnIfRunsOverlap()
{
  double finest = kInfinity;
  int dimension = 2;
  for (const Run& run : runs_)
  {
    if (!(run.record[Described::Spacing] > 0) || run.borrowed[Described::Spacing])
    {
      return;
    }
    finest = std::min(finest, *run.record[Described::Spacing]);
    dimension = std::max(dimension, dimensionOf(run));
  }
  const Spacing ofAll(
    particles_.allPoints(), box_, particles_.comm().gatherer(), currentProgress().paused());
  if (ofAll.probes() >= kFewestProbes &&
    spacingFrom(ofAll, dimension, 0.25) < kDensestOverlap * finest)
  {
    warn_("The blocks are searched together, and are packed more closely than any of them should "
          "be. If they are runs or time steps in one place, take them one by one with Extract "
          "Block.");
  }
}

void Description::check(Described what, const std::string& property)
{
  for (Run& run : runs_)
  {
    measure(run);
    if (run.fit == Fit::Agrees || std::exchange(hasWarnedOfFit_, true))
    {
      continue;
    }
    const bool isEstimated = run.fit == Fit::Contradicts && what != Described::Mass;
    const std::string finding = run.fit == Fit::Contradicts
      ? text("spacing of ", *run.record[Described::Spacing], ", but the points",
          runs_.size() > 1 ? " of a block" : "", " are about ", std::setprecision(2),
          spacingFrom(*run.spacing, dimensionOf(run), 0.25), " apart")
      : text("radius of ", *run.record[Described::Radius], ", but many points",
          runs_.size() > 1 ? " of a block" : "", " are over ", kScatteredDistance,
          " times as far from any other");
    warn_(text("The field data gives a ", finding,
      ". They may have been scaled, thinned out or joined with others since. ", property,
      isEstimated ? " is estimated from the points instead" : " is still taken from the field data",
      isEstimated && run.record[Described::Mass]
        ? ", but the mass is still that of the field data. Set both to be sure."
        : ". Set it to be sure."));
  }
  if (runs_.size() > 1 && !std::exchange(hasChecked_, true) && !hasWarnedOfFit_)
  {
    warnIfRunsOverlap();
  }
}

void Description::warnIfBorrowed(Described what, const std::string& property) const
{
  for (const Run& run : runs_)
  {
    if (run.borrowed[what] && run.fit != Fit::Contradicts)
    {
      warn_(text(property,
        " is automatic, and only some blocks have it in their field data. The "
        "others were given that of the first of those. Set it, or take the blocks one by one with "
        "Extract Block."));
      return;
    }
  }
}

template <class ValueOf>
PointValues Description::spread(const ValueOf& valueOf) const
{
  std::vector<double> values(runs_.size());
  std::transform(runs_.begin(), runs_.end(), values.begin(), valueOf);
  PointValues result{ *std::max_element(values.begin(), values.end()), nullptr, true };
  if (std::adjacent_find(values.begin(), values.end(), std::not_equal_to<>()) != values.end())
  {
    result.perPoint = newArray(VTK_DOUBLE, nullptr, particles_.size());
    for (std::size_t index = 0; index < runs_.size(); ++index)
    {
      for (const Leaf& leaf : runs_[index].leaves)
      {
        std::fill_n(spanOf<double>(result.perPoint).data + leaf.firstId, leaf.size, values[index]);
      }
    }
  }
  return result;
}

ArrayInUse Description::supports()
{
  ArrayInUse supports = blocks_.array(ArrayPart::Supports);
  if (!supports.values)
  {
    warn_(supports.fault.empty() ? ""
                                 : supports.fault +
          " One radius was used for all. Set SupportRadius or SupportRadiusArray.");
    return supports;
  }
  // The types that take part may be those without a support radius, such as dark matter.
  const CloudView cloud = viewOf(particles_.cloud());
  const RealReader radii = readerOf(realInput(supports.values));
  bool hasAny = false;
  for (std::size_t id = 0; !hasAny && id < cloud.size; ++id)
  {
    hasAny = isAmong(cloud.givenRole(id), kQueries) && radii[id] > 0;
  }
  if (!particles_.comm().any(hasAny))
  {
    return {};
  }
  warn_(warningOfScale(particles_, supports.label));
  return supports;
}

std::optional<Kernel> Description::kernel() const
{
  std::optional<Kernel> first;
  for (const ParticleDescription& block : blocks_.all())
  {
    first = first ? first : block.kernel;
    if (block.kernel && block.kernel != first)
    {
      warn_(text("The blocks describe different kernels, and ", nameOf(*first),
        " was used for all. Set Kernel, or take the blocks one by one with Extract Block."));
      break;
    }
  }
  return first;
}

PointValues Description::radii(const char* property, double radiiInBox)
{
  if (has(Described::Radius))
  {
    check(Described::Radius, property);
    warnIfBorrowed(Described::Radius, property);
    return spread(
      [&](const Run& run)
      {
        return run.fit == Fit::Contradicts ? run.spacing->automaticRadius(radiiInBox)
                                           : *run.record[Described::Radius];
      });
  }
  const Spacing spacing = particles_.comm().isSerial()
    ? particles_.sharedWork()->spacingOf(particles_.cloud(), box_)
    : Spacing(particles_.cloud(), box_, particles_.comm().gatherer(), currentProgress().paused());
  const double radius = spacing.automaticRadius(radiiInBox);
  if (spacing.isCramped(radiiInBox))
  {
    warn_(text("PeriodicBox is so short that the automatic ", property, " is only ", radius,
      ", which holds few neighbors. Set it, or turn Periodic off for the shortest axis."));
  }
  return { radius, nullptr, false };
}

PointValues Description::masses(MassUse use)
{
  const ArrayInUse array = blocks_.array(ArrayPart::Masses);
  if (array.values)
  {
    if (use != MassUse::Ratios && has(Described::Spacing))
    {
      check(Described::Mass, "Mass");
    }
    return { 1, array.values, true, array.name };
  }
  PointValues masses{ 1, nullptr, false };
  if (has(Described::Mass))
  {
    masses = spread([](const Run& run) { return *run.record[Described::Mass]; });
    if (use != MassUse::Ratios)
    {
      check(Described::Mass, "Mass");
    }
  }
  if (!array.fault.empty())
  {
    warn_(text(array.fault, " A mass of ", masses.value, " was used. Set Mass or MassArray."));
  }
  else if (const auto name = findOtherMasses(particles_, masses, use))
  {
    warn_(text("The point array \"", *name, "\" seems to hold masses, but ",
      masses.isDescribed ? "those of the field data were used, which differ"
                         : "every particle was given a mass of 1",
      ". Choose that array as MassArray, or set Mass."));
  }
  else if (use == MassUse::Volumes && !masses.isDescribed)
  {
    warn_("DensityArray is set and no mass is, so the volumes are for a mass of 1. Set Mass or "
          "MassArray, or the fluid will be found in the wrong places.");
  }
  else if (use != MassUse::Ratios)
  {
    warnIfBorrowed(Described::Mass, "Mass");
  }
  return masses;
}

std::optional<PointValues> Description::volumes(int dimension)
{
  if (!has(Described::Spacing))
  {
    return std::nullopt;
  }
  check(Described::Spacing, "ParticleVolume");
  warnIfBorrowed(Described::Spacing, "ParticleVolume");
  return spread(
    [&](const Run& run)
    {
      return std::pow(run.fit == Fit::Contradicts ? spacingFrom(*run.spacing, dimension, 0.25)
                                                  : *run.record[Described::Spacing],
        dimension);
    });
}

int Description::mostDimensions()
{
  std::size_t flat = 0;
  bool isInDoubt = false;
  for (Run& run : runs_)
  {
    if (run.record[Described::Dimension] == 2 && !run.borrowed[Described::Dimension])
    {
      measure(run);
      const bool isInOnePlane = run.isVouchedFor || run.spacing->dimension() < 3;
      flat += isInOnePlane || run.fit != Fit::Contradicts ? 1 : 0;
      isInDoubt = isInDoubt || (!isInOnePlane && run.spacing->probes() >= kFewestProbes);
    }
  }
  const auto isSolid = [](const Run& run) { return run.record[Described::Dimension] == 3; };
  if (flat > 0 && std::any_of(runs_.begin(), runs_.end(), isSolid))
  {
    warn_(
      "Some blocks are runs in 2-D and some in 3-D, and one dimension must serve all. Take them "
      "one by one with Extract Block.");
  }
  const int dimension = flat == runs_.size() ? 2 : 3;
  if (isInDoubt)
  {
    warn_(text("The field data is that of a run in 2-D, but the points are not in one plane. They "
               "may have been joined with others since. They were taken as ",
      dimension, "-D. Set Dimension to be sure."));
  }
  return dimension;
}

bool Description::isContradicted() const
{
  return std::any_of(
    runs_.begin(), runs_.end(), [](const Run& run) { return run.fit == Fit::Contradicts; });
}

SourceRecord Description::sharedRecord() const
{
  SourceRecord shared = runs_.front().record;
  for (const Run& run : runs_)
  {
    for (const Described what : kAllDescribed)
    {
      shared[what] =
        run.record[what] == shared[what] && !run.borrowed[what] ? shared[what] : std::nullopt;
    }
  }
  return shared;
}

} // namespace spindrift::filters
