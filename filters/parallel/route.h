#pragma once

#include "filters/data/arrays.h"
#include "filters/parallel/communicator.h"

namespace spindrift::filters
{

/// Which of this rank's items go to which ranks. Any number of arrays can then travel that way, or
/// back. Items arrive rank by rank, each rank's in their order. Every move is collective.
class Route
{
public:
  using IdsByRank = std::vector<std::vector<PointId>>;

  Route(const Communicator& comm, const IdsByRank& ids);

  /// All of `size` items go to the first rank.
  static Route toRoot(const Communicator& comm, std::size_t size);

  /// Rank by rank. An item is listed once for each rank that gets it.
  const std::vector<PointId>& sentIds() const { return sentIds_; }
  std::size_t received() const { return received_; }

  void forward(const void* items, void* arrived, std::size_t itemBytes) const;

  /// `answers` has one for each item that arrived, and `returned` gets one for each of sentIds().
  void backward(const void* answers, void* returned, std::size_t itemBytes) const;

  // These take plain arrays, of the same type on every rank.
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

  /// The same for answers that are rows of differing lengths, end to end in `values`.
  DataArray backwardRows(const PointId* lengths, vtkDataArray* values) const;

private:
  const Communicator* comm_;
  std::vector<PointId> sentIds_;
  Counts sentCounts_;
  Counts receivedCounts_;
  std::size_t received_ = 0;
};

} // namespace spindrift::filters
