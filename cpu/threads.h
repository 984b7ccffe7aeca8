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

/// Calls withTbb() as apartFromCaller() does, limited to usableThreads(). Every use of TBB's
/// workers goes through this. A process that was forked after such a use calls alone() instead,
/// which does the same job without TBB: the workers are gone there, and the locks that they held
/// stay locked.
void onThreads(const std::function<void()>& withTbb, const std::function<void()>& alone);

/// Calls work(), whose loops then use at most this many threads.
void inArenaOf(int threads, const std::function<void()>& work);

} // namespace spindrift::cpu
