#include "platform/system.h"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <climits>
#include <filesystem>
#include <system_error>

namespace spindrift::platform
{

double sharedBytesLeft(const std::string& /*root*/)
{
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  return GlobalMemoryStatusEx(&status) ? static_cast<double>(status.ullAvailPhys) : kInfinity;
}

// The limits of a job object are not looked up.

double ownBytesLeft(const std::string& /*root*/)
{
  return kInfinity;
}

double coresUnderQuota(const std::string& /*root*/)
{
  return kInfinity;
}

std::size_t pageBytes()
{
  SYSTEM_INFO system{};
  GetSystemInfo(&system);
  return system.dwPageSize;
}

void advise(PageAdvice advice, void* memory, std::size_t bytes) noexcept
{
  // Windows has no counterpart of the other two.
  if (advice == PageAdvice::MayTake)
  {
    VirtualAlloc(memory, bytes, MEM_RESET, PAGE_READWRITE);
  }
}

Seat ownSeat()
{
  Seat seat{};
  auto size = static_cast<DWORD>(seat.host.size());
  GetComputerNameA(seat.host.data(), &size);
  DWORD_PTR own = 0;
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &own, &all);
  seat.cores = own;
  return seat;
}

void callInForkedChildren(void (* /*handler*/)())
{
  // Windows has no fork().
}

void flushToDisk(const std::string& path)
{
  const int descriptor = _wopen(std::filesystem::u8path(path).c_str(), _O_WRONLY | _O_NOINHERIT);
  if (descriptor < 0)
  {
    throw std::system_error(errno, std::generic_category());
  }
  const int error = _commit(descriptor) != 0 ? errno : 0;
  _close(descriptor);
  if (error != 0)
  {
    throw std::system_error(error, std::generic_category());
  }
}

File::File(const std::string& path)
  : descriptor_(_wopen(std::filesystem::u8path(path).c_str(), _O_RDONLY | _O_BINARY | _O_NOINHERIT))
{
  if (descriptor_ < 0)
  {
    throw std::system_error(errno, std::generic_category());
  }
}

File::~File()
{
  _close(descriptor_);
}

std::size_t File::readSome(std::int64_t offset, char* to, std::size_t bytes) const
{
  if (offset >= _filelengthi64(descriptor_))
  {
    return 0;
  }
  const auto most = static_cast<unsigned>(std::min<std::size_t>(bytes, INT_MAX));
  const int got = _lseeki64(descriptor_, offset, SEEK_SET) < 0 ? -1 : _read(descriptor_, to, most);
  return got >= 0 ? got : throw std::system_error(errno, std::generic_category());
}

} // namespace spindrift::platform
