#include "io/binary/child_process.h"

#include "spindrift/errors.h"

#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <system_error>

namespace spindrift::io::binary
{
namespace
{

[[noreturn]] void failToStart(int reason)
{
  throw Error("No process can be started to decode the file: " +
    std::generic_category().message(reason) + ".");
}

/// Neither the host's handlers nor a core dump should report what is only a bad file.
void crashQuietly()
{
  for (const int signal : { SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGPROF, SIGSEGV })
  {
    std::signal(signal, [](int) { _exit(1); });
  }
}

/// Repeats call(done), which returns what send() or recv() does, until `count` bytes have passed.
template <class Call>
void passAll(std::size_t count, const Call& call)
{
  for (std::size_t done = 0; done < count;)
  {
    const ssize_t passed = call(done);
    if (passed == 0 || (passed < 0 && errno != EINTR))
    {
      throw Channel::Closed();
    }
    done += std::max<ssize_t>(passed, 0);
  }
}

} // namespace

void Channel::send(const char* bytes, std::size_t count) const
{
  passAll(count,
    [&](std::size_t done) { return ::send(socket_, bytes + done, count - done, MSG_NOSIGNAL); });
}

void Channel::receive(char* to, std::size_t count) const
{
  passAll(
    count, [&](std::size_t done) { return recv(socket_, to + done, count - done, MSG_WAITALL); });
}

ChildProcess::ChildProcess(const std::function<void(const Channel&)>& work)
{
  void* page =
    mmap(nullptr, sizeof(Text), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (page == MAP_FAILED)
  {
    failToStart(errno);
  }
  error_.reset(new (page) Text{}, [](Text* text) { munmap(text, sizeof(Text)); });
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
  {
    failToStart(errno);
  }
  channel_ = Channel(ends[0]);
  child_ = fork();
  const int reason = errno;
  if (child_ == 0)
  {
    close(ends[0]);
    crashQuietly();
    try
    {
      work(Channel(ends[1]));
    }
    catch (const Error& error)
    {
      std::string_view(error.what()).copy(error_->data(), error_->size() - 1);
    }
    catch (...)
    {
      // Nothing may unwind into the copy of the host.
      _exit(1);
    }
    _exit(0);
  }
  close(ends[1]);
  if (child_ < 0)
  {
    close(ends[0]);
    failToStart(reason);
  }
}

ChildProcess::~ChildProcess()
{
  shutdown(channel_.socket(), SHUT_RDWR);
  close(channel_.socket());
  while (waitpid(child_, nullptr, 0) < 0 && errno == EINTR)
  {
  }
}

void ChildProcess::limitWork(int seconds)
{
  const itimerval timer{ {}, { seconds, 0 } };
  setitimer(ITIMER_PROF, &timer, nullptr);
}

} // namespace spindrift::io::binary
