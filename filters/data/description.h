// Supplies the automatic radius, mass, volume and dimension. They come from the description: the
// field arrays in which each block states these values.
#pragma once

#include "engine/cloud/spacing.h"
#include "filters/data/block_descriptions.h"
#include "filters/data/field_data.h"

namespace spindrift::filters
{

/// One value for all points, or one for each.
struct PointValues
{
  /// The common value, or the largest if the blocks' values differ.
  double value = 0;
  /// Doubles, or a described array's floats. Null if all points have `value`.
  DataArray perPoint;
  /// Whether the values come from the description. If not, they are an estimate, or the default
  /// mass of 1.
  bool isDescribed = false;
  /// The name of the described array that `perPoint` holds, if it is one array.
  std::string array = {};
};

/// How a filter's results depend on the masses.
enum class MassUse
{
  /// Only ratios matter: a mass that all particles share cancels out.
  Ratios,
  Values,
  /// The masses are divided by given densities to get the volumes.
  Volumes
};

/// The description of a cloud. ParaView's filters pass field data on unchanged, whatever they do to
/// the points, so each value is checked against the points before use. All members are collective.
class Description
{
public:
  using Warn = std::function<void(const std::string&)>;

  /// `particles` must outlive this object.
  Description(const ParticleSet& particles, const PeriodicBox& box, Warn warn);

  const BlockDescriptions& blocks() const { return blocks_; }

  /// The described support radius of each point. The values are null if there are none to use.
  ArrayInUse supports();

  std::optional<Kernel> kernel() const;

  /// The described radii, or else an estimate. A periodic axis must be `radiiInBox` times as long
  /// as the radius. `property` is the radius's name in messages.
  PointValues radii(const char* property, double radiiInBox);

  /// The described masses, or else 1.
  PointValues masses(MassUse use);

  /// The particle volumes that follow from the described spacing, if there is one.
  std::optional<PointValues> volumes(int dimension);

  /// An upper limit on the cloud's dimension: 2 if all blocks are 2-D simulations, even in
  /// different planes, and otherwise 3.
  int mostDimensions();

  /// Whether radii() or volumes() estimated a value, since the points contradict the description.
  bool isContradicted() const;

  /// The described values on which all blocks agree, without any that a block had to borrow.
  SourceRecord sharedRecord() const;

private:
  enum class Fit
  {
    Agrees,
    /// Many particles are far from any other. They may be spray, or may have been scaled.
    Scattered,
    /// The particles' measured spacing differs from the described one.
    Contradicts
  };

  /// The output of one simulation: the leaves of one block that have the same description.
  struct Run
  {
    SourceRecord record;
    /// The values in `record` that this run lacked, and took from another block.
    SourceRecord borrowed;
    std::vector<ParticleSet::Leaf> leaves;
    /// How many leaves with points the run has, over all ranks.
    std::size_t leafCount = 0;
    /// The points are unchanged since they were described (see source_points.h), so their spacing
    /// need not be measured.
    bool isVouchedFor = false;
    std::optional<Spacing> spacing;
    Fit fit = Fit::Agrees;
  };

  bool has(Described what) const;
  void measure(Run& run) const;

  /// The run's dimension, 2 or 3. Call measure() first.
  static int dimensionOf(const Run& run);

  /// Measures the spacing of all runs, and warns if it casts doubt on the described value `what`.
  void check(Described what, const std::string& property);
  void warnIfRunsOverlap();
  void warnIfBorrowed(Described what, const std::string& property) const;

  template <class ValueOf>
  PointValues spread(const ValueOf& valueOf) const;

  const ParticleSet& particles_;
  BlockDescriptions blocks_;
  PeriodicBox box_;
  Warn warn_;
  /// Every rank lists the same runs, but each with only its own leaves.
  std::vector<Run> runs_;
  bool hasWarnedOfFit_ = false;
  bool hasChecked_ = false;
};

} // namespace spindrift::filters
