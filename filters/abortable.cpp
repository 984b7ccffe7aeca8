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

bool goesOn(double /*share*/)
{
  return watched == nullptr || !watched->CheckAbort();
}

void checkAbort()
{
  if (!goesOn(0))
  {
    throw Aborted();
  }
}

} // namespace spindrift::filters
