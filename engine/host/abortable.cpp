#include "engine/host/abortable.h"

#include <utility>

namespace spindrift
{
namespace
{

thread_local const Progress* current = nullptr;

} // namespace

ProgressScope::ProgressScope(ProgressCallback callback)
  : progress_(std::move(callback))
  , outer_(std::exchange(current, &progress_))
{
}

ProgressScope::~ProgressScope()
{
  current = outer_;
}

const Progress& currentProgress()
{
  static const Progress unwatched;
  return current != nullptr ? *current : unwatched;
}

bool isAborted()
{
  try
  {
    checkAbort();
    return false;
  }
  catch (const Aborted&)
  {
    return true;
  }
}

} // namespace spindrift
