// A brute-force reference for the tests, written as plainly as possible. It shares no arithmetic
// with the product.
#pragma once

#include "testing/support/scene.h"

namespace spindrift::test::oracle
{

Point separation(const Scene& scene, std::size_t i, std::size_t j);
double distance(const Scene& scene, std::size_t i, std::size_t j);

/// The neighbors of point i in ascending order, found by testing every other point.
std::vector<PointId> neighborsOf(const Scene& scene, std::size_t i);

/// The neighbors of point i, followed by the point itself if it is a source or a copy of one.
std::vector<PointId> neighborhoodOf(const Scene& scene, std::size_t i);

/// Each pair of a query and a source once, in ascending order.
std::vector<std::pair<PointId, PointId>> pairsOf(const Scene& scene);

bool isQuery(const Scene& scene, std::size_t i);

/// Whether point i is a query and not a duplicate.
bool isCounted(const Scene& scene, std::size_t i);

/// The distance to the k-th nearest source. Infinite if there is none, and NaN for a hidden point.
double nearestDistance(const Scene& scene, std::size_t i, std::size_t k);

/// W(r, H), normalized by numerical integration.
double kernel(Kernel shape, int dimension, double r, double support);

/// With every distance multiplied by `stretch`.
double densityOf(const Scene& scene, std::size_t i, int dimension, double stretch = 1);

/// -dW/dr, by central differences.
double kernelSlope(Kernel shape, int dimension, double r, double support);

Role roleOf(const Scene& scene, std::size_t i);
double supportOf(const Scene& scene, std::size_t i);
double massOf(const Scene& scene, std::size_t i);

/// The particle that a duplicate is a copy of, or else the point itself.
std::size_t originalOf(const Scene& scene, std::size_t i);

/// Each point's mass divided by its SPH density, or 0 for a point without a density.
std::vector<double> volumesOf(const Scene& scene, int dimension);

} // namespace spindrift::test::oracle
