// The GPU back end of a build without CUDA.
#include "core/flow/solver.h"
#include "cuda/backend.h"

#include "core/analyses/projection/projector.h"
#include "core/graph/lister.h"
#include "core/search/prober.h"

namespace spindrift::cuda
{
namespace
{

[[noreturn]] void refuse()
{
  throw DeviceError("Spindrift was built without CUDA.");
}

} // namespace

int deviceCount()
{
  return 0;
}

int currentDevice() noexcept
{
  return -1;
}

void selectDevice(int /*device*/) {}

void trimMemory(Context& /*context*/, Stream /*stream*/) noexcept {}

std::shared_ptr<Context> currentContext()
{
  refuse();
}

std::string nameOf(const Context& /*context*/)
{
  refuse();
}

std::size_t takePeakBytes(Context& /*context*/)
{
  refuse();
}

std::shared_ptr<const RealInput> upload(
  const std::shared_ptr<Context>& /*context*/, Stream /*stream*/, const RealInput& /*values*/)
{
  refuse();
}

std::unique_ptr<Prober> makeProber(
  const std::shared_ptr<Context>& /*context*/, Stream /*stream*/, const Cloud& /*cloud*/)
{
  refuse();
}

std::unique_ptr<BackendSearcher> makeSearcher(const std::shared_ptr<Context>& /*context*/,
  Stream /*stream*/, double /*memoryLimit*/, const Cloud& /*cloud*/,
  const SearchParameters& /*parameters*/, const Progress& /*progress*/)
{
  refuse();
}

std::unique_ptr<graph::Lister> makeLister(
  const std::shared_ptr<Context>& /*context*/, const graph::Job& /*job*/)
{
  refuse();
}

std::unique_ptr<projection::Projector> makeProjector(const std::shared_ptr<Context>& /*context*/,
  Stream /*stream*/, double /*memoryLimit*/, const projection::Piece& /*piece*/)
{
  refuse();
}

std::unique_ptr<flow::Solver> makeSolver(
  const std::shared_ptr<Context>& /*context*/, Stream /*stream*/, const flow::Scene& /*scene*/)
{
  refuse();
}

} // namespace spindrift::cuda
