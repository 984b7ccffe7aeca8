#pragma once

#include "core/searcher.h"

#include <memory>

namespace spindrift::flow
{
class Solver;
struct Scene;
} // namespace spindrift::flow

namespace spindrift::projection
{
class Projector;
struct Piece;
} // namespace spindrift::projection

namespace spindrift::cpu
{

std::unique_ptr<BackendSearcher> makeSearcher(
  const Cloud& cloud, const SearchParameters& parameters, const Progress& progress);

std::unique_ptr<projection::Projector> makeProjector(
  const projection::Piece& piece, const Progress& progress);

/// The scene must outlive the solver.
std::unique_ptr<flow::Solver> makeSolver(const flow::Scene& scene);

} // namespace spindrift::cpu
