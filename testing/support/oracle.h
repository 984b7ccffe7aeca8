// The rules, as plainly as they can be written. It shares no arithmetic with the product.
#pragma once

#include "testing/support/scene.h"

namespace spindrift::test::oracle
{

Point separation(const Scene& scene, std::size_t i, std::size_t j);
double distance(const Scene& scene, std::size_t i, std::size_t j);

/// In ascending order, by a look at every other point.
std::vector<PointId> neighborsOf(const Scene& scene, std::size_t i);

/// W(r, H), normalized by numerical integration.
double kernel(Kernel shape, int dimension, double r, double support);

double densityOf(const Scene& scene, std::size_t i, int dimension);

} // namespace spindrift::test::oracle
