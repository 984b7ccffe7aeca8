#pragma once

#include <atomic>
#include <cstdint>

namespace spindrift::test
{

/// Makes one call of many fail.
class Fault
{
public:
  /// Calls attempt() with the first call failing, then with the second, and so on until it makes no
  /// more. attempt() must pass its work to during(). Returns the number of failures.
  template <class Attempt>
  std::int64_t strikeEachCallOf(const Attempt& attempt)
  {
    for (turn_ = 0; attempt(), struck(); ++turn_)
    {
    }
    return turn_;
  }

  template <class Work>
  void during(const Work& work)
  {
    struct Disarm
    {
      std::atomic<bool>& armed;
      ~Disarm() { armed = false; }
    } const disarm{ armed_ };
    calls_ = 0;
    armed_ = true;
    work();
  }

  bool struck() const { return calls_ > turn_; }

  /// For the call that may fail.
  bool strikes() { return armed_ && calls_++ == turn_; }

private:
  std::atomic<bool> armed_ = false;
  std::atomic<std::int64_t> calls_ = 0;
  std::int64_t turn_ = 0;
};

} // namespace spindrift::test
