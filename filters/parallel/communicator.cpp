#include "filters/parallel/communicator.h"

#include "spindrift/detail/text.h"
#include "spindrift/errors.h"

#include <vtkMultiProcessController.h>
#include <vtkMultiProcessStream.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace spindrift::filters
{
namespace
{

constexpr int kTag = 0x5d1f;

void check(int succeeded)
{
  if (succeeded == 0)
  {
    throw Error("A message between the ranks failed.");
  }
}

template <class Count>
std::vector<Count> startsOf(const std::vector<Count>& counts)
{
  std::vector<Count> starts(counts.size() + 1, 0);
  std::partial_sum(counts.begin(), counts.end(), starts.begin() + 1);
  return starts;
}

} // namespace

Communicator::Communicator(vtkMultiProcessController* controller)
  : controller_(controller)
{
  if (controller != nullptr)
  {
    rank_ = controller->GetLocalProcessId();
    size_ = controller->GetNumberOfProcesses();
  }
}

std::optional<Failure> Communicator::settle(const std::optional<Failure>& own) const
{
  if (isSerial())
  {
    return own;
  }
  const std::array<int, 3> news{ own ? rank_ : size_, own ? 1 : 0, own && own->aborted ? 0 : 1 };
  std::array<int, 3> least{};
  controller_->AllReduce(news.data(), least.data(), news.size(), vtkCommunicator::MIN_OP);
  const auto [firstToFail, allFailed, noneAborted] = least;
  if (firstToFail == size_)
  {
    return std::nullopt;
  }
  if (noneAborted == 0)
  {
    return Failure{ true, {} };
  }
  vtkMultiProcessStream stream;
  if (rank_ == firstToFail)
  {
    stream << own->message;
  }
  controller_->Broadcast(stream, firstToFail);
  std::string message;
  stream >> message;
  return Failure{ false, allFailed != 0 ? message : text("On rank ", firstToFail, ": ", message) };
}

void Communicator::checkOthers() const
{
  if (auto failure = settle(std::nullopt))
  {
    throw FailedElsewhere(std::move(*failure));
  }
}

AllGather Communicator::gatherer() const
{
  return isSerial() ? AllGather()
                    : AllGather([this](const Span<const std::byte>& own) { return allBytes(own); });
}

std::vector<std::byte> Communicator::allBytes(const Span<const std::byte>& own) const
{
  const auto length = static_cast<vtkIdType>(own.size);
  std::vector<vtkIdType> lengths(size_);
  checkOthers();
  check(controller_->AllGather(&length, lengths.data(), 1));
  std::vector<vtkIdType> starts = startsOf(lengths);
  if (starts.back() > VTK_INT_MAX)
  {
    throw Error("The ranks have more than 2 GiB to tell each other at once. Use fewer ranks.");
  }
  std::vector<std::byte> bytes(starts.back());
  checkOthers();
  if (!bytes.empty())
  {
    check(controller_->AllGatherV(reinterpret_cast<const char*>(own.data),
      reinterpret_cast<char*>(bytes.data()), length, lengths.data(), starts.data()));
  }
  bytesSent_ += own.size * (size_ - 1);
  return bytes;
}

std::vector<std::string> Communicator::firstTexts(const std::vector<std::string>& own) const
{
  const auto offers = each<int>(own.empty() ? 0 : 1);
  const bool isOwn = std::find(offers.begin(), offers.end(), 1) - offers.begin() == rank_;
  std::vector<char> letters;
  for (std::size_t index = 0; isOwn && index < own.size(); ++index)
  {
    letters.insert(letters.end(), own[index].c_str(), own[index].c_str() + own[index].size() + 1);
  }
  letters = all(letters);
  std::vector<std::string> texts;
  for (std::size_t start = 0; start < letters.size(); start += texts.back().size() + 1)
  {
    texts.emplace_back(&letters[start]);
  }
  return texts;
}

std::optional<double> Communicator::first(const std::optional<double>& own) const
{
  const auto values = all(std::vector<double>(own ? 1 : 0, own.value_or(0)));
  return values.empty() ? std::nullopt : std::optional(values.front());
}

bool Communicator::any(bool own) const
{
  return total(own ? 1 : 0) > 0;
}

std::int64_t Communicator::total(std::int64_t own) const
{
  return gatherer().sum(own);
}

std::int64_t Communicator::totalBefore(std::int64_t own) const
{
  return startsOf(each(own))[rank_];
}

std::vector<double> Communicator::totals(const std::vector<double>& own) const
{
  std::vector<double> sums = own;
  checkOthers();
  if (!isSerial())
  {
    check(controller_->AllReduce(
      own.data(), sums.data(), static_cast<vtkIdType>(own.size()), vtkCommunicator::SUM_OP));
    bytesSent_ += own.size() * sizeof(double);
  }
  return sums;
}

Counts Communicator::transpose(const Counts& counts) const
{
  const Counts ones(size_, 1);
  Counts result(size_);
  exchange(counts.data(), ones, result.data(), ones, sizeof(std::size_t));
  return result;
}

void Communicator::exchange(const void* sent, const Counts& sentCounts, void* received,
  const Counts& receivedCounts, std::size_t itemBytes) const
{
  const Counts sentStarts = startsOf(sentCounts);
  const Counts receivedStarts = startsOf(receivedCounts);
  const auto source = [&](int rank)
  { return static_cast<const char*>(sent) + sentStarts[rank] * itemBytes; };
  const auto target = [&](int rank)
  { return static_cast<char*>(received) + receivedStarts[rank] * itemBytes; };
  const auto send = [&](int rank)
  {
    const std::size_t bytes = sentCounts[rank] * itemBytes;
    check(
      bytes == 0 ? 1 : controller_->Send(source(rank), static_cast<vtkIdType>(bytes), rank, kTag));
    bytesSent_ += bytes;
  };
  checkOthers();
  std::copy_n(source(rank_), sentCounts[rank_] * itemBytes, target(rank_));
  // In each round the ranks pair off, and the lower rank of a pair sends first, to avoid deadlock.
  for (int round = 1; round < 2 * size_; ++round)
  {
    const int partner = rank_ ^ round;
    if (partner >= size_)
    {
      continue;
    }
    if (rank_ < partner)
    {
      send(partner);
    }
    if (const std::size_t bytes = receivedCounts[partner] * itemBytes; bytes > 0)
    {
      check(controller_->Receive(target(partner), static_cast<vtkIdType>(bytes), partner, kTag));
    }
    if (rank_ > partner)
    {
      send(partner);
    }
  }
}

} // namespace spindrift::filters
