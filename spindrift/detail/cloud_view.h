// The caller's arrays as a back end sees them: in its own memory, and read as doubles.
#pragma once

#include "spindrift/parameters.h"
#include "spindrift/portability.h"

namespace spindrift
{

using Position = std::array<double, 3>;

/// Reads an array of floats or of doubles. The branch is negligible, since it is taken once per
/// point, and it avoids compiling each algorithm once per input type.
struct RealReader
{
  const float* floats = nullptr;
  const double* doubles = nullptr;

  SPINDRIFT_HD explicit operator bool() const { return floats != nullptr || doubles != nullptr; }

  SPINDRIFT_HD double operator[](std::size_t index) const
  {
    return floats != nullptr ? floats[index] : doubles[index];
  }

  /// Announces a read, on the CPU. The array may be empty.
  SPINDRIFT_HD void prefetch([[maybe_unused]] std::size_t index) const
  {
#ifndef __CUDA_ARCH__
    if (*this)
    {
      __builtin_prefetch(
        floats != nullptr ? static_cast<const void*>(floats + index) : doubles + index);
    }
#endif
  }
};

struct RealWriter
{
  float* floats = nullptr;
  double* doubles = nullptr;

  SPINDRIFT_HD explicit operator bool() const { return floats != nullptr || doubles != nullptr; }

  SPINDRIFT_HD void set(std::size_t index, double value) const
  {
    if (floats != nullptr)
    {
      floats[index] = static_cast<float>(value);
    }
    else
    {
      doubles[index] = value;
    }
  }

  SPINDRIFT_HD RealReader reader() const { return { floats, doubles }; }

  /// Smaller values are subnormal in this array's type, and lose precision.
  SPINDRIFT_HD double smallestNormal() const
  {
    return floats != nullptr ? std::numeric_limits<float>::min()
                             : std::numeric_limits<double>::min();
  }
};

SPINDRIFT_HD bool isFinite(const Position& position)
{
  return std::isfinite(position[0]) && std::isfinite(position[1]) && std::isfinite(position[2]);
}

/// A set of roles, with one bit for each.
using Roles = std::uint32_t;

template <class... Each>
constexpr Roles rolesOf(Each... roles)
{
  return ((1U << static_cast<unsigned>(roles)) | ...);
}

constexpr Roles kSources = rolesOf(Role::Particle, Role::Source);
constexpr Roles kCopies = rolesOf(Role::Duplicate, Role::DuplicateQuery);
/// The queries that are not duplicates. Only these add to a reduction.
constexpr Roles kCounted = rolesOf(Role::Particle, Role::Query);
constexpr Roles kQueries = kCounted | kCopies;
constexpr Roles kOriginals = kSources | kCounted;
constexpr Roles kTakingPart = kOriginals | kCopies;
constexpr Roles kSourcesAndTheirCopies = kSources | rolesOf(Role::Duplicate);
/// If a cloud has any of these roles, the neighbor relation is not symmetric.
constexpr Roles kOneSided = rolesOf(Role::Source, Role::Query, Role::DuplicateQuery);

SPINDRIFT_HD bool isAmong(Role role, Roles roles)
{
  return role <= Role::DuplicateQuery && (roles >> static_cast<unsigned>(role) & 1U) != 0;
}

struct CloudView
{
  RealReader coordinates;
  const Role* roles = nullptr;
  std::size_t size = 0;

  SPINDRIFT_HD Position position(std::size_t id) const
  {
    return { coordinates[3 * id], coordinates[3 * id + 1], coordinates[3 * id + 2] };
  }

  SPINDRIFT_HD Role givenRole(std::size_t id) const
  {
    return roles != nullptr ? roles[id] : Role::Particle;
  }

  /// A point with a non-finite coordinate counts as hidden.
  SPINDRIFT_HD Role role(std::size_t id) const
  {
    const Role given = givenRole(id);
    return isAmong(given, kTakingPart) && isFinite(position(id)) ? given : Role::Hidden;
  }

  SPINDRIFT_HD bool is(std::size_t id, Roles wanted) const { return isAmong(role(id), wanted); }
};

/// `values` must be in host memory.
inline RealReader readerOf(const RealInput& values)
{
  const auto* floats = std::get_if<Span<const float>>(&values);
  return sizeOf(values) == 0 ? RealReader{}
    : floats != nullptr      ? RealReader{ floats->data, nullptr }
                             : RealReader{ nullptr, std::get<Span<const double>>(values).data };
}

inline CloudView viewOf(const Cloud& cloud)
{
  return { readerOf(cloud.coordinates), cloud.roles.size > 0 ? cloud.roles.data : nullptr,
    cloud.size() };
}

} // namespace spindrift
