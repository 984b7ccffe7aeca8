// Numbers as binary files store them.
#pragma once

#include "spindrift/particle_file.h"

#include <algorithm>
#include <cstring>

namespace spindrift::io::binary
{

enum class ByteOrder
{
  Little = __ORDER_LITTLE_ENDIAN__,
  Big = __ORDER_BIG_ENDIAN__,
  Native = __BYTE_ORDER__
};

enum class NumberType
{
  Float32,
  Float64,
  Int8,
  UInt8,
  Int16,
  UInt16,
  Int32,
  UInt32,
  Int64,
  UInt64
};

/// Calls `function` with a zero of the type.
template <class Function>
auto withType(NumberType type, Function function)
{
  using Zero = std::variant<float, double, std::int8_t, std::uint8_t, std::int16_t, std::uint16_t,
    std::int32_t, std::uint32_t, std::int64_t, std::uint64_t>;
  static constexpr std::array<Zero, 10> kZeros{ float{}, double{}, std::int8_t{}, std::uint8_t{},
    std::int16_t{}, std::uint16_t{}, std::int32_t{}, std::uint32_t{}, std::int64_t{},
    std::uint64_t{} };
  return std::visit(function, kZeros[static_cast<std::size_t>(type)]);
}

inline std::size_t widthOf(NumberType type)
{
  return withType(type, [](auto zero) { return sizeof zero; });
}

inline bool isReal(NumberType type)
{
  return type == NumberType::Float32 || type == NumberType::Float64;
}

template <class T>
T load(const char* bytes, ByteOrder order = ByteOrder::Little)
{
  std::array<char, sizeof(T)> reversed;
  if (order != ByteOrder::Native)
  {
    std::reverse_copy(bytes, bytes + sizeof(T), reversed.begin());
    bytes = reversed.data();
  }
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

inline double loadAsDouble(NumberType type, const char* bytes, ByteOrder order)
{
  return withType(
    type, [&](auto zero) { return static_cast<double>(load<decltype(zero)>(bytes, order)); });
}

inline ParticleValues allocate(NumberType type, std::size_t count)
{
  return withType(type, [&](auto zero) { return ParticleValues(Numbers<decltype(zero)>(count)); });
}

/// The first of the values, which must have this type.
inline char* bytesOf(ParticleValues& values, NumberType type)
{
  return withType(type,
    [&](auto zero)
    { return reinterpret_cast<char*>(std::get<Numbers<decltype(zero)>>(values).data()); });
}

} // namespace spindrift::io::binary
