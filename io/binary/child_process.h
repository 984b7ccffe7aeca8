#pragma once

#include "io/packing.h"

#include <array>
#include <functional>
#include <memory>
#include <string>

namespace spindrift::io::binary
{

/// One end of the connection between two processes. A call throws Closed if the other has ended.
class Channel
{
public:
  struct Closed : std::exception
  {
  };

  explicit Channel(int socket = -1)
    : socket_(socket)
  {
  }

  int socket() const { return socket_; }

  void send(const char* bytes, std::size_t count) const;
  void receive(char* to, std::size_t count) const;

  template <class Value>
  void sendValue(const Value& value) const
  {
    std::vector<char> bytes;
    pack(bytes, value);
    const std::size_t count = bytes.size();
    send(reinterpret_cast<const char*>(&count), sizeof count);
    send(bytes.data(), count);
  }

  template <class Value>
  Value receiveValue() const
  {
    std::size_t count = 0;
    receive(reinterpret_cast<char*>(&count), sizeof count);
    std::string bytes(count, '\0');
    receive(bytes.data(), count);
    std::string_view rest = bytes;
    Value value{};
    unpack(rest, value);
    return value;
  }

private:
  int socket_;
};

/// Runs code that bad input can crash in a copy of this process. Only platform/linux has it.
class ChildProcess
{
public:
  /// `work` runs in the copy, which has only the calling thread.
  explicit ChildProcess(const std::function<void(const Channel& toParent)>& work);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  /// The work ends when it next sends or receives.
  ~ChildProcess();

  /// Calls talk() with the channel to the work. If the work ends too early, this throws the work's
  /// own Error, or else one that says `crash`.
  template <class Talk>
  auto converse(const std::string& crash, const Talk& talk) const
  {
    try
    {
      return talk(channel_);
    }
    catch (const Channel::Closed&)
    {
      throw Error(error_->front() != '\0' ? std::string(error_->data()) : crash);
    }
  }

  /// For the work to call. It then counts as crashed once it has computed for so many more seconds,
  /// which gets it out of an endless loop. Waiting does not count.
  static void limitWork(int seconds);

private:
  using Text = std::array<char, 8192>;

  /// In memory that both processes share.
  std::shared_ptr<Text> error_;
  Channel channel_;
  int child_ = -1;
};

} // namespace spindrift::io::binary
