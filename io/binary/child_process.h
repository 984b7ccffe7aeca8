#pragma once

#include <sys/types.h>

#include <array>
#include <functional>
#include <memory>
#include <string>

namespace spindrift::io::binary
{

/// Runs code that bad input can crash in a copy of this process, and receives the bytes it makes.
class ChildProcess
{
public:
  using Send = std::function<void(const char* bytes, std::size_t count)>;

  /// `work` runs in the copy, which has only the calling thread.
  explicit ChildProcess(const std::function<void(const Send&)>& work);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  /// The work ends when it next sends.
  ~ChildProcess();

  /// Returns false if the work has ended without sending so many bytes.
  bool receive(char* to, std::size_t count) const;

  /// The text of the exception that has ended the work. Empty after a crash.
  std::string exception() const { return exception_->data(); }

private:
  using Text = std::array<char, 8192>;

  /// In memory that both processes share.
  std::shared_ptr<Text> exception_;
  int socket_ = -1;
  pid_t child_ = -1;
};

} // namespace spindrift::io::binary
