#pragma once

#include "core/flow/solver.h"
#include "core/searcher.h"

#include <memory>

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

std::unique_ptr<flow::Solver> makeSolver(const DamBreakSetup& setup, double timeStep);

} // namespace spindrift::cpu
