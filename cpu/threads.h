// How the engine uses TBB inside a program that it does not own.
#pragma once

#include <functional>

namespace spindrift::cpu
{

/// Calls work() on this thread, apart from the tasks that it is called in. While it waits it takes
/// none of those, and if they are cancelled its own loops are not cut short in silence.
void apartFromCaller(const std::function<void()>& work);

/// Those that TBB and the CPU quota allow, and that `ulimit` has room for. A worker that cannot
/// start another would end the process.
int usableThreads();

/// apartFromCaller(), on the usable threads. Every use of TBB's workers goes through this.
void onThreads(const std::function<void()>& work);

} // namespace spindrift::cpu
