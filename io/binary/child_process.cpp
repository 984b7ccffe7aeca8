#include "io/binary/child_process.h"

#include "spindrift/errors.h"

#include <sys/mman.h>
#include <sys/socket.h>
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
  for (const int signal : { SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV })
  {
    std::signal(signal, [](int) { _exit(1); });
  }
}

void sendOrExit(int socket, const char* bytes, std::size_t count)
{
  for (std::size_t done = 0; done < count;)
  {
    const ssize_t sent = send(socket, bytes + done, count - done, MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR)
    {
      _exit(0);
    }
    done += std::max<ssize_t>(sent, 0);
  }
}

} // namespace

ChildProcess::ChildProcess(const std::function<void(const Send&)>& work)
{
  void* page =
    mmap(nullptr, sizeof(Text), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (page == MAP_FAILED)
  {
    failToStart(errno);
  }
  exception_.reset(new (page) Text{}, [](Text* text) { munmap(text, sizeof(Text)); });
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
  {
    failToStart(errno);
  }
  socket_ = ends[0];
  child_ = fork();
  const int reason = errno;
  if (child_ == 0)
  {
    close(socket_);
    crashQuietly();
    try
    {
      work([&](const char* bytes, std::size_t count) { sendOrExit(ends[1], bytes, count); });
    }
    catch (const std::exception& error)
    {
      std::string_view(error.what()).copy(exception_->data(), exception_->size() - 1);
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
    close(socket_);
    failToStart(reason);
  }
}

ChildProcess::~ChildProcess()
{
  shutdown(socket_, SHUT_RDWR);
  close(socket_);
  while (waitpid(child_, nullptr, 0) < 0 && errno == EINTR)
  {
  }
}

bool ChildProcess::receive(char* to, std::size_t count) const
{
  for (std::size_t done = 0; done < count;)
  {
    const ssize_t received = recv(socket_, to + done, count - done, MSG_WAITALL);
    if (received == 0 || (received < 0 && errno != EINTR))
    {
      return false;
    }
    done += std::max<ssize_t>(received, 0);
  }
  return true;
}

} // namespace spindrift::io::binary
