// Typed, sized views of the caller's arrays, in host or device memory.
#pragma once

#include <cstddef>
#include <type_traits>
#include <variant>

namespace spindrift
{

enum class Memory
{
  Host,
  Device
};

template <class T>
struct Span
{
  T* data = nullptr;
  std::size_t size = 0;
  Memory memory = Memory::Host;

  Span() = default;

  Span(T* first, std::size_t count, Memory where)
    : data(first)
    , size(count)
    , memory(where)
  {
  }

  template <class Mutable, class = std::enable_if_t<std::is_same_v<const Mutable, T>>>
  Span(const Span<Mutable>& other)
    : Span(other.data, other.size, other.memory)
  {
  }
};

template <class T>
Span<T> hostSpan(T* data, std::size_t size)
{
  return { data, size, Memory::Host };
}

template <class Container>
auto hostSpan(Container& values)
{
  return hostSpan(values.data(), values.size());
}

template <class T>
Span<T> deviceSpan(T* data, std::size_t size)
{
  return { data, size, Memory::Device };
}

using RealInput = std::variant<Span<const float>, Span<const double>>;
using RealOutput = std::variant<Span<float>, Span<double>>;

template <class T>
std::size_t sizeOf(const Span<T>& span)
{
  return span.size;
}

template <class... Spans>
std::size_t sizeOf(const std::variant<Spans...>& values)
{
  return std::visit([](const auto& span) { return span.size; }, values);
}

template <class T>
bool onDevice(const Span<T>& span)
{
  return span.size > 0 && span.memory == Memory::Device;
}

template <class... Spans>
bool onDevice(const std::variant<Spans...>& values)
{
  return std::visit([](const auto& span) { return onDevice(span); }, values);
}

template <class... Arrays>
bool anyOnDevice(const Arrays&... arrays)
{
  return (onDevice(arrays) || ...);
}

} // namespace spindrift
