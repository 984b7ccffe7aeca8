#include "filters/parallel/route.h"

#include "engine/argument_checks.h"

#include <numeric>

namespace spindrift::filters
{

Route::Route(const Communicator& comm, const IdsByRank& ids)
  : comm_(&comm)
{
  for (const auto& ofRank : ids)
  {
    sentCounts_.push_back(ofRank.size());
    sentIds_.insert(sentIds_.end(), ofRank.begin(), ofRank.end());
  }
  receivedCounts_ = comm.transpose(sentCounts_);
  received_ = std::reduce(receivedCounts_.begin(), receivedCounts_.end());
  checkPointCount(received_);
}

Route Route::toRoot(const Communicator& comm, std::size_t size)
{
  IdsByRank ids(comm.size());
  ids[0].resize(size);
  std::iota(ids[0].begin(), ids[0].end(), 0);
  return { comm, ids };
}

void Route::forward(const void* items, void* arrived, std::size_t itemBytes) const
{
  std::vector<char> packed = newVector<char>(sentIds_.size() * itemBytes);
  pickItems(items, hostSpan(sentIds_), itemBytes, packed.data());
  comm_->exchange(packed.data(), sentCounts_, arrived, receivedCounts_, itemBytes);
}

void Route::backward(const void* answers, void* returned, std::size_t itemBytes) const
{
  comm_->exchange(answers, receivedCounts_, returned, sentCounts_, itemBytes);
}

DataArray Route::forward(vtkDataArray* items) const
{
  DataArray arrived = newArrayLike(items, received_);
  forward(items->GetVoidPointer(0), arrived->GetVoidPointer(0), tupleBytes(items));
  return arrived;
}

DataArray Route::backward(vtkDataArray* answers) const
{
  DataArray returned = newArrayLike(answers, sentIds_.size());
  backward(answers->GetVoidPointer(0), returned->GetVoidPointer(0), tupleBytes(answers));
  return returned;
}

DataArray Route::backwardRows(const PointId* lengths, vtkDataArray* values) const
{
  Counts sent;
  for (const std::size_t rows : receivedCounts_)
  {
    sent.push_back(std::accumulate(lengths, lengths + rows, std::size_t{ 0 }));
    lengths += rows;
  }
  const Counts received = comm_->transpose(sent);
  DataArray returned = newArrayLike(values, std::reduce(received.begin(), received.end()));
  comm_->exchange(
    values->GetVoidPointer(0), sent, returned->GetVoidPointer(0), received, tupleBytes(values));
  return returned;
}

} // namespace spindrift::filters
