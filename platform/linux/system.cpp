#include "platform/system.h"

#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#include <new>
#include <system_error>

#ifndef MADV_FREE
// Headers from before Linux 4.5 lack it. Such a kernel ignores the advice.
#define MADV_FREE 8
#endif

namespace spindrift::platform
{

std::size_t pageBytes()
{
  return static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

void advise(PageAdvice advice, void* memory, std::size_t bytes) noexcept
{
  // MADV_POPULATE_WRITE, which old headers lack, and kernels before Linux 5.14 refuse.
  constexpr int populateForWriting = 23;
  madvise(memory, bytes,
    advice == PageAdvice::MakeHuge   ? MADV_HUGEPAGE
      : advice == PageAdvice::MapNow ? populateForWriting
                                     : MADV_FREE);
}

Seat ownSeat()
{
  Seat seat{};
  gethostname(seat.host.data(), seat.host.size());
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  for (std::size_t core = 0; core < seat.cores.size(); ++core)
  {
    seat.cores[core] = CPU_ISSET(core, &cores);
  }
  return seat;
}

void callInForkedChildren(void (*handler)())
{
  if (pthread_atfork(nullptr, nullptr, handler) != 0)
  {
    throw std::bad_alloc();
  }
}

void flushToDisk(const std::string& path)
{
  const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  const int error = descriptor < 0 || fsync(descriptor) != 0 ? errno : 0;
  close(descriptor);
  if (error != 0)
  {
    throw std::system_error(error, std::generic_category());
  }
}

File::File(const std::string& path)
  : descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC))
{
  if (descriptor_ < 0)
  {
    throw std::system_error(errno, std::generic_category());
  }
}

File::~File()
{
  close(descriptor_);
}

std::size_t File::readSome(std::int64_t offset, char* to, std::size_t bytes) const
{
  const ssize_t got = TEMP_FAILURE_RETRY(pread(descriptor_, to, bytes, offset));
  return got >= 0 ? got : throw std::system_error(errno, std::generic_category());
}

} // namespace spindrift::platform
