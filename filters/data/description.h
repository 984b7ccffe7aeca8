// The values behind "automatic": what a source left in the field data, block by block.
#pragma once

#include "engine/cloud/spacing.h"
#include "filters/data/field_data.h"
#include "filters/data/particle_set.h"

namespace spindrift::filters
{

/// One value for all points, or one for each.
struct PointValues
{
  /// The largest, if they differ.
  double value = 0;
  /// Doubles. Null if all points have `value`.
  DataArray perPoint;
  /// Otherwise it is an estimate, or the mass of 1.
  bool isDescribed = false;
};

/// What a result takes from the masses.
enum class MassUse
{
  /// A mass that all particles share cancels.
  Ratios,
  Values,
  /// With given densities, they make the volumes.
  Volumes
};

/// ParaView's filters pass the field data on, whatever they do to the points. So each value is held
/// against the points before it is used. All members are collective.
class Description
{
public:
  using Warn = std::function<void(const std::string&)>;

  /// The particles must outlive it.
  Description(const ParticleSet& particles, const PeriodicBox& box, Warn warn);

  /// The source's, or else an estimate. A periodic box must be `radiiInBox` times as long.
  /// Messages call them `property`.
  PointValues radii(const char* property, double radiiInBox);

  /// The source's, or else 1.
  PointValues masses(MassUse use);

  /// From the source's spacing, if there is one.
  std::optional<PointValues> volumes(int dimension);

  /// 2 for runs in a plane, even if each has a plane of its own. Otherwise 3.
  int mostDimensions();

  /// The values that all blocks have of their own, and agree on.
  SourceRecord sharedRecord() const;

private:
  enum class Fit
  {
    Agrees,
    /// Most particles are far from any other. They may be spray, or scaled.
    Scattered,
    /// They are packed at another spacing.
    Contradicts
  };

  /// The leaves of one block that have the same record.
  struct Run
  {
    SourceRecord record;
    /// Those of its values that come from another block.
    SourceRecord borrowed;
    std::vector<ParticleSet::Leaf> leaves;
    /// Those on all ranks.
    std::size_t partitions = 0;
    /// Then it needs no spacing.
    bool isVouchedFor = false;
    std::optional<Spacing> spacing;
    Fit fit = Fit::Agrees;
  };

  bool has(Described what) const;
  void measure(Run& run) const;

  /// 2 or 3, of a run that has been measured.
  static int dimensionOf(const Run& run);

  /// Measures all runs, and warns if this value of any is in doubt.
  void check(Described what, const std::string& property);
  void warnIfRunsOverlap();
  void warnIfBorrowed(Described what, const std::string& property) const;

  template <class ValueOf>
  PointValues spread(const ValueOf& valueOf) const;

  const ParticleSet& particles_;
  PeriodicBox box_;
  Warn warn_;
  /// The same on every rank, but for their leaves.
  std::vector<Run> runs_;
  bool hasWarnedOfFit_ = false;
  bool hasChecked_ = false;
};

} // namespace spindrift::filters
