// A cloud whose clusters are measured, as one of the processes that share it sees it.
#pragma once

#include "spindrift/all_gather.h"
#include "spindrift/neighbor_search.h"

#include <algorithm>

namespace spindrift
{

/// The processes that share a cloud. This base class is a process that has all of it. Every member
/// that communicates is collective.
class SPINDRIFT_EXPORT Ranks
{
public:
  using Bytes = std::vector<std::byte>;

  Ranks() = default;
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;
  virtual ~Ranks() = default;

  virtual bool isSerial() const { return true; }
  virtual bool isRoot() const { return true; }
  virtual AllGather gatherer() const { return AllGather(); }
  virtual std::int64_t totalBefore(std::int64_t /*own*/) const { return 0; }
  virtual std::vector<double> totals(const std::vector<double>& own) const { return own; }

  /// The owned points that are in other ranks' halos.
  virtual Span<const PointId> idsInOtherHalos() const { return {}; }

  /// For each point of this rank's halo, the value that its owner has for it.
  virtual std::vector<std::int64_t> ofHalo(const std::vector<std::int64_t>& /*ofOwned*/) const
  {
    return {};
  }

  /// The first rank gets the items of all ranks, in rank order.
  template <class T>
  std::vector<T> toRoot(const std::vector<T>& items) const
  {
    return as<T>(bytesToRoot(as<std::byte>(items), sizeof(T)));
  }

  /// Returns the first rank's answers to the `asked` items that this rank gave to toRoot().
  template <class T>
  std::vector<T> fromRoot(const std::vector<T>& answers, std::size_t asked) const
  {
    return as<T>(bytesFromRoot(as<std::byte>(answers), sizeof(T), asked));
  }

private:
  virtual Bytes bytesToRoot(const Bytes& items, std::size_t /*itemBytes*/) const { return items; }

  virtual Bytes bytesFromRoot(
    const Bytes& answers, std::size_t /*itemBytes*/, std::size_t /*asked*/) const
  {
    return answers;
  }

  template <class To, class From>
  static std::vector<To> as(const std::vector<From>& items)
  {
    static_assert(std::is_trivially_copyable_v<From> && std::is_trivially_copyable_v<To>);
    const std::size_t bytes = items.size() * sizeof(From);
    std::vector<To> result(bytes / sizeof(To));
    std::copy_n(reinterpret_cast<const std::byte*>(items.data()), bytes,
      reinterpret_cast<std::byte*>(result.data()));
    return result;
  }
};

/// The arrays are in host memory.
struct SharedCloud
{
  const Ranks& ranks;
  /// The points that this rank owns, and then its halo.
  Cloud cloud;
  std::size_t owned;
  const SearchParameters& parameters;
  const Execution& execution;
  /// Of the whole cloud.
  CloudSummary summary;
  NeighborSearch& search;
};

} // namespace spindrift
