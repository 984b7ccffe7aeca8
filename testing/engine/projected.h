// Runs a Scene through a Projection.
#pragma once

#include "spindrift/projection.h"
#include "testing/engine/search_test.h"

#include <numeric>

namespace spindrift::test
{

struct Projected
{
  /// `parameters` gets its particles' radii, masses, kernel and box from the scene. `loads` are the
  /// sums of mass times y.
  Projected(const Scene& scene, ProjectionParameters parameters, const Execution& execution)
  {
    const Reals coordinates(scene, flatten<double>(scene.points));
    parameters.search = scene.search;
    parameters.search.criterion = scene.radii.empty() ? Criterion::Radius : Criterion::Support;
    parameters.search.radii = hostSpan(scene.radii);
    parameters.sph = sphOf(scene);
    Projection projection({ coordinates.input(), hostSpan(scene.roles) }, parameters, execution);
    grid = projection.grid();
    dimension = projection.summary().dimension;
    masses.resize(grid.size(), -7);
    loads = masses;
    projection.masses(hostSpan(masses));
    projection.weighted({ coordinates.input(), 3 }, 1, "y", hostSpan(loads));
    pieces = projection.pieces();
    backend = projection.backend();
  }

  double mass() const { return std::accumulate(masses.begin(), masses.end(), 0.0); }
  double peak() const { return *std::max_element(masses.begin(), masses.end()); }

  ProjectionGrid grid;
  int dimension;
  std::vector<double> masses;
  std::vector<double> loads;
  std::size_t pieces;
  Backend backend;
};

inline ProjectionParameters gridOf(std::vector<int> resolution, const Point& direction = {})
{
  ProjectionParameters parameters;
  parameters.resolution = std::move(resolution);
  parameters.direction = direction;
  return parameters;
}

/// Particles in the unit cube, whose supports range from far below a cell to `largest`.
inline Scene mixedGas(std::size_t count, double largest)
{
  Random random(3);
  Scene scene;
  scene.points = random.box(count);
  scene.radii = random.logUniforms(count, 1e-3, largest);
  scene.radii[0] = 0;
  scene.masses = random.logUniforms(count, 1, 30);
  return scene;
}

} // namespace spindrift::test
