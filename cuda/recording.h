#pragma once

#include "cuda/check.h"

#include <functional>

namespace spindrift::cuda
{

/// A sequence of work as a CUDA graph, which costs one launch however many kernels it has.
class Recording
{
public:
  Recording() = default;
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;
  ~Recording();

  /// Launches on `stream` the work that work() queues there. Only the first call runs work().
  /// During that call `stream` is replaced by a capturing stream, since the default stream cannot
  /// capture.
  void play(cudaStream_t& stream, const std::function<void()>& work);

private:
  void record(cudaStream_t& stream, const std::function<void()>& work);

  Owned<cudaGraphExec_t, cudaGraphExecDestroy> graph_;
  int device_ = 0;
  cudaStream_t playedOn_ = nullptr;
};

} // namespace spindrift::cuda
