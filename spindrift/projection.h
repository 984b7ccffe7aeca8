// Spreads the particles' masses over the pixels of a picture, or over the cells of a volume.
#pragma once

#include "all_gather.h"
#include "execution.h"
#include "fields.h"

#include <memory>

namespace spindrift
{

struct ProjectionParameters
{
  /// The support radii, under Criterion::Radius or Criterion::Support, and the periodic box.
  SearchParameters search;
  /// With a dimension of 2 the particles are discs that face the viewer, and with 3 they are balls.
  /// 0 takes discs only for a flat cloud that faces the viewer.
  DensityParameters sph;
  /// The cells along each axis of the grid: two numbers for a picture, or three for a volume.
  std::vector<int> resolution = { 512, 512 };
  /// A picture's line of sight. Zero looks across a cloud that is flat in x or y, and else along z.
  std::array<double, 3> direction{};
  /// The box that the grid covers, as in PeriodicBox::bounds. A picture takes only the particles
  /// whose centres lie within its depth. If it is empty, the grid holds all of the mass.
  std::optional<std::array<double, 6>> region = {};
  /// The bytes of host memory that the work may take.
  double memoryLimit = std::numeric_limits<double>::infinity();
};

/// The corner (i, j, k) lies at origin + i spacing[0] axes[0] + j spacing[1] axes[1] + ...
struct ProjectionGrid
{
  /// Unit vectors at right angles. A picture's third axis is its line of sight.
  Edges axes{};
  std::array<double, 3> origin{};
  /// Along a picture's third axis, both of these are 1.
  std::array<double, 3> spacing{ 1, 1, 1 };
  std::array<int, 3> cells{ 1, 1, 1 };

  std::size_t size() const { return static_cast<std::size_t>(cells[0]) * cells[1] * cells[2]; }

  /// A pixel's area, or a cell's volume.
  double measure() const { return spacing[0] * spacing[1] * spacing[2]; }
};

/// Each source's kernel is integrated over the cells, so the cells' masses add up to the particles'
/// at any resolution. All arrays are in host memory, and must outlive this object. The results are
/// the same bytes for any number of threads.
class SPINDRIFT_EXPORT Projection
{
public:
  /// If ranks share a cloud, each gives its own part and `gather`. They then get the same grid, and
  /// their results are to be added up.
  Projection(const Cloud& cloud, ProjectionParameters parameters, const Execution& execution = {},
    const AllGather& gather = AllGather());
  Projection(const Projection&) = delete;
  Projection& operator=(const Projection&) = delete;
  ~Projection();

  /// Throws if a resolution has no cells, or too many.
  static void checkResolution(const std::vector<int>& resolution);

  const ProjectionGrid& grid() const;

  /// Of the whole cloud. Only `sources`, `nonFinitePoints`, `largestRadius`, `bounds` and
  /// `dimension` are set.
  const CloudSummary& summary() const;

  // As in NeighborSearch.
  Backend backend() const;
  const std::string& gpuFailure() const;
  const Placement& placement() const;
  std::size_t pieces() const;

  /// The mass in each cell, with the first axis running fastest.
  void masses(const Span<double>& sums);

  /// The sum in each cell of mass times one component of a field. `name` is for messages.
  void weighted(
    const FieldInput& field, int component, const std::string& name, const Span<double>& sums);

private:
  class State;
  std::unique_ptr<State> state_;
};

} // namespace spindrift
