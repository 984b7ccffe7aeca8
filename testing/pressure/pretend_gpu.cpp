// A GPU back end that is the CPU's with little memory, so that pieces are tested on any machine.
#include "cpu/backend.h"
#include "cuda/backend.h"

#include <utility>

namespace spindrift::cuda
{

class Context
{
public:
  std::size_t peakBytes = 0;
};

int deviceCount()
{
  return 1;
}

void selectDevice(int /*device*/) {}

std::shared_ptr<Context> currentContext()
{
  static const auto context = std::make_shared<Context>();
  return context;
}

std::string nameOf(const Context& /*context*/)
{
  return "A pretend GPU";
}

std::size_t takePeakBytes(Context& context)
{
  return std::exchange(context.peakBytes, 0);
}

std::unique_ptr<BackendSearcher> makeSearcher(const std::shared_ptr<Context>& context,
  Stream /*stream*/, double memoryLimit, const Cloud& cloud, const SearchParameters& parameters,
  const Progress& progress)
{
  const std::size_t bytes = 100 * cloud.size();
  if (static_cast<double>(bytes) > memoryLimit)
  {
    throw OutOfDeviceMemory("The job needs more than DeviceMemoryLimit allows.");
  }
  context->peakBytes = greater(context->peakBytes, bytes);
  return cpu::makeSearcher(cloud, parameters, progress);
}

std::unique_ptr<flow::Solver> makeSolver(const std::shared_ptr<Context>& /*context*/,
  Stream /*stream*/, const DamBreakSetup& setup, double timeStep)
{
  return cpu::makeSolver(setup, timeStep);
}

} // namespace spindrift::cuda
