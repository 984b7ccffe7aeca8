// The ranks that share an update, and all that passes between them through VTK's controller.
//
// Every member that talks is collective, and begins by asking whether any rank has failed. A rank
// that throws answers that question from its handler, through settle(), so no rank is left waiting.
#pragma once

#include "spindrift/all_gather.h"

#include <cstdint>
#include <exception>
#include <optional>
#include <string>

class vtkMultiProcessController;

namespace spindrift::filters
{

struct Failure
{
  bool aborted = false;
  std::string message;
};

/// Thrown on the ranks that hear of another's failure.
struct FailedElsewhere : std::exception
{
  explicit FailedElsewhere(Failure cause)
    : failure(std::move(cause))
  {
  }

  Failure failure;
};

/// A number of items for each rank.
using Counts = std::vector<std::size_t>;

class Communicator
{
public:
  /// With no controller, a process is alone.
  explicit Communicator(vtkMultiProcessController* controller = nullptr);

  int rank() const { return rank_; }
  int size() const { return size_; }
  bool isSerial() const { return size_ == 1; }
  bool isRoot() const { return rank_ == 0; }

  /// To other ranks.
  std::size_t bytesSent() const { return bytesSent_; }

  /// Tells of this rank's failure, if any, and returns the one that all ranks then agree on.
  std::optional<Failure> settle(const std::optional<Failure>& own) const;

  /// Throws if any rank has failed.
  void checkOthers() const;

  AllGather gatherer() const;

  /// The values of all ranks, end to end.
  template <class T>
  std::vector<T> all(const std::vector<T>& own) const
  {
    return gatherer()(own);
  }

  template <class T>
  std::vector<T> each(const T& own) const
  {
    return all(std::vector<T>{ own });
  }

  /// The texts of the first rank that offers any.
  std::vector<std::string> firstTexts(const std::vector<std::string>& own) const;

  std::optional<double> first(const std::optional<double>& own) const;
  bool any(bool own) const;
  std::int64_t total(std::int64_t own) const;

  /// Of the ranks before this one.
  std::int64_t totalBefore(std::int64_t own) const;

  std::vector<double> totals(const std::vector<double>& own) const;

  /// From how many items this rank has for each, how many each has for this one.
  Counts transpose(const Counts& counts) const;

  /// Both arrays hold their items rank by rank.
  void exchange(const void* sent, const Counts& sentCounts, void* received,
    const Counts& receivedCounts, std::size_t itemBytes) const;

private:
  std::vector<std::byte> allBytes(const Span<const std::byte>& own) const;

  vtkMultiProcessController* controller_;
  int rank_ = 0;
  int size_ = 1;
  mutable std::size_t bytesSent_ = 0;
};

} // namespace spindrift::filters
