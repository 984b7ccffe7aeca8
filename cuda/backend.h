// The GPU back end as the engine sees it, free of CUDA's headers.
#pragma once

#include "core/searcher.h"

#include <memory>

namespace spindrift
{
class Prober;
}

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

namespace spindrift::cuda
{

class Context;

/// The number of CUDA devices, or 0 if there is no driver.
int deviceCount();

/// The calling thread's current device, or -1 if there is none.
int currentDevice() noexcept;

/// Makes `device` the calling thread's current device. Does nothing if it is negative.
void selectDevice(int device);

/// The context of the calling thread's device, which lives while anyone holds it.
/// Throws a DeviceError that says why, if there is no usable GPU.
std::shared_ptr<Context> currentContext();

std::string nameOf(const Context& context);

/// The most bytes in use at once since the last call.
std::size_t takePeakBytes(Context& context);

/// After work on this stream, releases the pooled memory beyond what an idle context may keep.
void trimMemory(Context& context, Stream stream) noexcept;

/// A copy in device memory, which is freed with the last pointer to it. The context's device must
/// be the current one then.
std::shared_ptr<const RealInput> upload(
  const std::shared_ptr<Context>& context, Stream stream, const RealInput& values);

std::unique_ptr<Prober> makeProber(
  const std::shared_ptr<Context>& context, Stream stream, const Cloud& cloud);

/// The searcher holds at most `memoryLimit` bytes of device memory.
std::unique_ptr<BackendSearcher> makeSearcher(const std::shared_ptr<Context>& context,
  Stream stream, double memoryLimit, const Cloud& cloud, const SearchParameters& parameters,
  const Progress& progress);

/// The projector holds at most `memoryLimit` bytes of device memory.
std::unique_ptr<projection::Projector> makeProjector(const std::shared_ptr<Context>& context,
  Stream stream, double memoryLimit, const projection::Piece& piece);

/// The scene must outlive the solver.
std::unique_ptr<flow::Solver> makeSolver(
  const std::shared_ptr<Context>& context, Stream stream, const flow::Scene& scene);

} // namespace spindrift::cuda
