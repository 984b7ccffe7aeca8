// Two GPUs that are the CPU with little memory, so that pieces and the choice of a device are
// tested on any machine.
#include "core/analyses/projection/projector.h"
#include "core/flow/solver.h"
#include "core/graph/lister.h"
#include "core/search/prober.h"
#include "cpu/backend.h"
#include "cpu/device.h"
#include "cuda/backend.h"

#include <gtest/gtest.h>

#include <utility>

namespace spindrift::cuda
{

class Context
{
public:
  int device;
  std::size_t peakBytes = 0;
};

namespace
{

thread_local int selected = 0;

void takeMemoryFor(const Cloud& cloud, Context& context, double memoryLimit)
{
  const std::size_t bytes = 100 * cloud.size();
  if (static_cast<double>(bytes) > memoryLimit)
  {
    throw OutOfDeviceMemory("The job needs more than DeviceMemoryLimit allows.");
  }
  context.peakBytes = greater(context.peakBytes, bytes);
}

} // namespace

int deviceCount()
{
  return 2;
}

int currentDevice() noexcept
{
  return selected;
}

void selectDevice(int device)
{
  selected = device >= 0 ? device : selected;
}

std::shared_ptr<Context> currentContext()
{
  static const std::array contexts{ std::make_shared<Context>(Context{ 0 }),
    std::make_shared<Context>(Context{ 1 }) };
  return contexts.at(selected);
}

/// Every stretch of work ends here, and so does a job's deletion.
void trimMemory(Context& context, Stream /*stream*/) noexcept
{
  EXPECT_EQ(selected, context.device) << "A job has worked on another GPU than its own.";
}

std::string nameOf(const Context& /*context*/)
{
  return "A pretend GPU";
}

std::size_t takePeakBytes(Context& context)
{
  return std::exchange(context.peakBytes, 0);
}

std::shared_ptr<const RealInput> upload(
  const std::shared_ptr<Context>& /*context*/, Stream /*stream*/, const RealInput& values)
{
  return std::make_shared<RealInput>(values);
}

std::unique_ptr<Prober> makeProber(
  const std::shared_ptr<Context>& /*context*/, Stream /*stream*/, const Cloud& cloud)
{
  return std::make_unique<ProberOn<cpu::Device>>(cpu::Device(), cloud);
}

std::unique_ptr<BackendSearcher> makeSearcher(const std::shared_ptr<Context>& context,
  Stream /*stream*/, double memoryLimit, const Cloud& cloud, const SearchParameters& parameters,
  const Progress& progress)
{
  takeMemoryFor(cloud, *context, memoryLimit);
  return cpu::makeSearcher(cloud, parameters, progress);
}

std::unique_ptr<graph::Lister> makeLister(
  const std::shared_ptr<Context>& /*context*/, const graph::Job& /*job*/)
{
  throw DeviceError("The pretend GPU has no memory of its own to list in.");
}

std::unique_ptr<projection::Projector> makeProjector(const std::shared_ptr<Context>& context,
  Stream /*stream*/, double memoryLimit, const projection::Piece& piece)
{
  takeMemoryFor(piece.cloud, *context, memoryLimit);
  return cpu::makeProjector(piece, {});
}

std::unique_ptr<flow::Solver> makeSolver(
  const std::shared_ptr<Context>& /*context*/, Stream /*stream*/, const flow::Scene& scene)
{
  return cpu::makeSolver(scene);
}

} // namespace spindrift::cuda
