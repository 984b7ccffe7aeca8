// Values as bytes, for another process of the same program.
#pragma once

#include "spindrift/description.h"
#include "spindrift/errors.h"

#include <cstring>
#include <string_view>
#include <tuple>

namespace spindrift::io
{

/// Specialized for each struct that holds text or lists: the pointers to all its members.
template <class Struct>
inline constexpr auto kMembers = nullptr;

template <>
inline constexpr auto kMembers<ParticleDescription> = []
{
  using Parts = ParticleDescription;
  return std::tuple(&Parts::supportRadius, &Parts::supportArray, &Parts::supportScale,
    &Parts::kernel, &Parts::dimension, &Parts::spacing, &Parts::mass, &Parts::massArray,
    &Parts::densityArray, &Parts::radiusArray, &Parts::velocityArray, &Parts::typeArray,
    &Parts::typeNames, &Parts::fluidTypes, &Parts::box);
}();

template <class Struct, class Visit>
void forEachMember(const Visit& visit)
{
  std::apply([&](auto... member) { (visit(member), ...); }, kMembers<Struct>);
}

template <class Value>
void pack(std::vector<char>& bytes, const Value& value)
{
  if constexpr (std::is_trivially_copyable_v<Value>)
  {
    bytes.resize(bytes.size() + sizeof(Value));
    std::memcpy(&bytes[bytes.size() - sizeof(Value)], &value, sizeof(Value));
  }
  else if constexpr (std::is_null_pointer_v<decltype(kMembers<Value>)>)
  {
    pack(bytes, value.size());
    for (const auto& item : value)
    {
      pack(bytes, item);
    }
  }
  else
  {
    forEachMember<Value>([&](auto member) { pack(bytes, value.*member); });
  }
}

/// Removes a value from the start of `bytes`. Throws if they end early.
template <class Value>
void unpack(std::string_view& bytes, Value& value)
{
  const auto expect = [&](std::size_t count)
  {
    if (count > bytes.size())
    {
      throw Error("A message from another process is damaged.");
    }
  };
  if constexpr (std::is_trivially_copyable_v<Value>)
  {
    expect(sizeof(Value));
    std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof(Value));
    bytes.remove_prefix(sizeof(Value));
  }
  else if constexpr (std::is_null_pointer_v<decltype(kMembers<Value>)>)
  {
    std::size_t size = 0;
    unpack(bytes, size);
    expect(size);
    value.resize(size);
    for (auto& item : value)
    {
      unpack(bytes, item);
    }
  }
  else
  {
    forEachMember<Value>([&](auto member) { unpack(bytes, value.*member); });
  }
}

} // namespace spindrift::io
