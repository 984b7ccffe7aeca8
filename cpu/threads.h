// How the engine uses TBB inside a program that it does not own.
#pragma once

#include <functional>

namespace spindrift::cpu
{

/// Calls work() on this thread, isolated from the caller's TBB tasks. While work() waits, the
/// thread steals none of those tasks, and cancelling them does not silently cut its loops short.
void apartFromCaller(const std::function<void()>& work);

/// The number of threads that TBB and the CPU quota allow, and that `ulimit` has room for. A TBB
/// worker that fails to start another worker would end the process.
int usableThreads();

/// apartFromCaller(), limited to usableThreads(). Every use of TBB's workers goes through this.
void onThreads(const std::function<void()>& work);

} // namespace spindrift::cpu
