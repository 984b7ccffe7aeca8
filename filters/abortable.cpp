#include "filters/abortable.h"

#include "core/error.h"

#include <vtkAlgorithm.h>

#include <utility>

namespace spindrift::filters
{
namespace
{

thread_local vtkAlgorithm* watched = nullptr;

} // namespace

AbortWatch::AbortWatch(vtkAlgorithm* algorithm)
  : outer_(std::exchange(watched, algorithm))
{
}

AbortWatch::~AbortWatch()
{
  watched = outer_;
}

void checkAbort()
{
  if (watched != nullptr && watched->CheckAbort())
  {
    throw Aborted();
  }
}

} // namespace spindrift::filters
