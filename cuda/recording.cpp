#include "cuda/recording.h"

#include <exception>
#include <utility>

namespace spindrift::cuda
{

Recording::~Recording()
{
  if (graph_)
  {
    // A graph allocates from a pool in the driver, which keeps the memory until it is trimmed.
    cudaStreamSynchronize(playedOn_);
    graph_.reset();
    cudaDeviceGraphMemTrim(device_);
    cudaGetLastError();
  }
}

void Recording::play(cudaStream_t& stream, const std::function<void()>& work)
{
  if (!graph_)
  {
    record(stream, work);
  }
  playedOn_ = stream;
  check(cudaGraphLaunch(graph_.get(), stream), "launch a graph");
}

void Recording::record(cudaStream_t& stream, const std::function<void()>& work)
{
  check(cudaGetDevice(&device_), "find a GPU");
  cudaStream_t created = nullptr;
  check(cudaStreamCreateWithFlags(&created, cudaStreamNonBlocking), "create a stream");
  const Owned<cudaStream_t, cudaStreamDestroy> recorder(created);
  check(cudaStreamBeginCapture(created, cudaStreamCaptureModeThreadLocal), "begin a graph");

  // The capture must end, and the stream be put back, even if the work throws.
  std::exception_ptr failure;
  cudaStream_t original = std::exchange(stream, created);
  try
  {
    work();
  }
  catch (...)
  {
    failure = std::current_exception();
  }
  stream = original;
  cudaGraph_t captured = nullptr;
  const cudaError_t status = cudaStreamEndCapture(created, &captured);
  const Owned<cudaGraph_t, cudaGraphDestroy> description(captured);
  if (failure)
  {
    cudaGetLastError();
    std::rethrow_exception(failure);
  }
  check(status, "end a graph");

  cudaGraphExec_t graph = nullptr;
  check(cudaGraphInstantiate(&graph, captured), "prepare a graph");
  graph_.reset(graph);
}

} // namespace spindrift::cuda
