#pragma once

#include "filters/data/arrays.h"
#include "filters/parallel/communicator.h"

namespace spindrift::filters
{

/// A communication plan: which of this rank's items go to which ranks. Any number of arrays can
/// then be sent forward or backward along it. Items arrive grouped by sender, in the order in which
/// they were listed. Every transfer is collective.
class Route
{
public:
  using IdsByRank = std::vector<std::vector<PointId>>;

  Route(const Communicator& comm, const IdsByRank& ids);

  /// A route that sends all `size` items to the first rank.
  static Route toRoot(const Communicator& comm, std::size_t size);

  /// The sent items, grouped by destination. An item is listed once for each rank that gets it.
  const std::vector<PointId>& sentIds() const { return sentIds_; }
  std::size_t received() const { return received_; }

  void forward(const void* items, void* arrived, std::size_t itemBytes) const;

  /// Sends an answer back for each item that arrived. `returned` gets one for each of sentIds().
  void backward(const void* answers, void* returned, std::size_t itemBytes) const;

  // These overloads need plain arrays, of the same type on every rank.
  DataArray forward(vtkDataArray* items) const;
  DataArray backward(vtkDataArray* answers) const;

  template <class T>
  std::vector<T> forward(const std::vector<T>& items) const
  {
    std::vector<T> arrived(received_);
    forward(items.data(), arrived.data(), sizeof(T));
    return arrived;
  }

  template <class T>
  std::vector<T> backward(const std::vector<T>& answers) const
  {
    std::vector<T> returned(sentIds_.size());
    backward(answers.data(), returned.data(), sizeof(T));
    return returned;
  }

  /// Like backward(), for answers that are rows of differing lengths, concatenated in `values`.
  DataArray backwardRows(const PointId* lengths, vtkDataArray* values) const;

private:
  const Communicator* comm_;
  std::vector<PointId> sentIds_;
  Counts sentCounts_;
  Counts receivedCounts_;
  std::size_t received_ = 0;
};

} // namespace spindrift::filters
