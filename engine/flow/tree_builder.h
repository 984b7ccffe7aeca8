// Builds the trees of a FacetForest.
#pragma once

#include "core/flow/facet_tree.h"

namespace spindrift::flow
{

/// The groups are numbered in the order in which they are added. Returns, for each of the forest's
/// new facets, its index among the given ones.
std::vector<std::int32_t> addGroup(const std::vector<Facet>& facets, FacetForest& forest);

/// For a group whose normals point outwards. What rises less than `flatness` does not count.
void markIfConvex(int group, float flatness, FacetForest& forest);

} // namespace spindrift::flow
