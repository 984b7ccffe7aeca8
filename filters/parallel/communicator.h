// The ranks that share an update, and all communication between them, through VTK's controller.
//
// Every member that communicates is collective, and first checks whether any rank has failed. A
// rank that throws takes part in that check by calling settle() after it catches the exception, so
// no rank is left waiting.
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

/// Thrown on a rank when it learns that another rank has failed.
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
  /// Without a controller, the communicator is serial: this process is its only rank.
  explicit Communicator(vtkMultiProcessController* controller = nullptr);

  int rank() const { return rank_; }
  int size() const { return size_; }
  bool isSerial() const { return size_ == 1; }
  bool isRoot() const { return rank_ == 0; }

  /// The bytes that this rank has sent to other ranks.
  std::size_t bytesSent() const { return bytesSent_; }

  /// Reports this rank's failure, if any, and returns the same failure on all ranks: an abort if
  /// there is one, and otherwise the error of the lowest rank that failed.
  std::optional<Failure> settle(const std::optional<Failure>& own) const;

  /// Throws if any rank has failed.
  void checkOthers() const;

  AllGather gatherer() const;

  /// The values of all ranks, concatenated in rank order.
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

  /// The texts of the lowest rank that has any.
  std::vector<std::string> firstTexts(const std::vector<std::string>& own) const;

  std::optional<double> first(const std::optional<double>& own) const;
  bool any(bool own) const;
  std::int64_t total(std::int64_t own) const;

  /// The sum over the ranks below this one: an exclusive prefix sum.
  std::int64_t totalBefore(std::int64_t own) const;

  std::vector<double> totals(const std::vector<double>& own) const;

  /// Takes the number of items that this rank will send to each rank, and returns the number that
  /// it will receive from each.
  Counts transpose(const Counts& counts) const;

  /// An all-to-all exchange. In both buffers, the items are grouped by rank, in rank order.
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
