// Arrays in a back end's memory, and staging: copying the caller's arrays there and back.
#pragma once

#include "spindrift/detail/cloud_view.h"

#include <vector>

namespace spindrift
{

template <class Device, class T>
using BufferOf = typename Device::template Buffer<T>;

template <class T>
Span<std::byte> bytesOf(const Span<T>& span)
{
  return { reinterpret_cast<std::byte*>(span.data), span.size * sizeof(T), span.memory };
}

inline Span<std::byte> bytesOf(const RealOutput& values)
{
  return std::visit([](const auto& span) { return bytesOf(span); }, values);
}

template <class T, class Value>
struct StoreValue
{
  T* values;
  Value value;

  SPINDRIFT_HD void operator()(std::size_t index) const { values[index] = value(index); }
};

template <class T>
struct Constant
{
  T value;

  SPINDRIFT_HD T operator()(std::size_t /*index*/) const { return value; }
};

template <class T>
struct CopyOf
{
  const T* values;

  SPINDRIFT_HD T operator()(std::size_t index) const { return values[index]; }
};

template <class Device, class T, class Value>
void assign(Device& device, T* values, std::size_t size, const Value& value)
{
  device.forEach(size, StoreValue<T, Value>{ values, value });
}

/// A new buffer of value(0), value(1), ...
template <class Device, class Value>
auto tabulate(Device& device, std::size_t size, const Value& value)
{
  auto buffer = device.template allocate<std::invoke_result_t<Value, std::size_t>>(size);
  assign(device, buffer.data(), size, value);
  return buffer;
}

struct IsFlagged
{
  const bool* flags;

  SPINDRIFT_HD bool operator()(std::size_t index) const { return flags[index]; }
};

/// Device::select() for a predicate that needs more registers than the GPU's selection kernel can
/// spare. The predicate is evaluated into flags first.
template <class Device, class Accepts>
BufferOf<Device, PointId> selectCostly(Device& device, std::size_t size, const Accepts& accepts)
{
  const auto flags = tabulate(device, size, accepts);
  return device.select(size, IsFlagged{ flags.data() });
}

template <class Device, class T>
BufferOf<Device, T> uploaded(Device& device, const std::vector<T>& values)
{
  auto buffer = device.template allocate<T>(values.size());
  device.upload(values.data(), values.size(), buffer.data());
  return buffer;
}

template <class Device, class Buffer>
auto downloaded(Device& device, const Buffer& buffer)
{
  std::vector<std::remove_pointer_t<decltype(buffer.data())>> values(buffer.size());
  device.download(buffer.data(), values.size(), values.data());
  return values;
}

/// The caller's array if it is already in the device's memory, and otherwise a copy. An array of
/// const T is an input. Any other is an output, which deliver() copies back.
template <class Device, class T>
class Staged
{
public:
  Staged() = default;

  Staged(Device& device, const Span<T>& span)
    : span_(span)
  {
    if (span.memory != Device::kMemory && span.size > 0)
    {
      copy_ = device.template allocate<std::remove_const_t<T>>(span.size);
      if constexpr (std::is_const_v<T>)
      {
        device.upload(span.data, span.size, copy_.data());
      }
    }
  }

  /// Null for an empty array.
  T* data() const { return copy_.size() > 0 || span_.size == 0 ? copy_.data() : span_.data; }

  Span<T> staged() const { return { data(), span_.size, Device::kMemory }; }

  void deliver(Device& device) const
  {
    if (copy_.size() > 0)
    {
      device.download(copy_.data(), span_.size, span_.data);
    }
  }

private:
  Span<T> span_;
  BufferOf<Device, std::remove_const_t<T>> copy_;
};

template <class Device, class Float, class Double>
class StagedReals
{
public:
  StagedReals(Device& device, const std::variant<Span<Float>, Span<Double>>& values)
  {
    if (const auto* floats = std::get_if<Span<Float>>(&values))
    {
      floats_ = { device, *floats };
    }
    else
    {
      doubles_ = { device, std::get<Span<Double>>(values) };
    }
  }

  RealReader reader() const { return { floats_.data(), doubles_.data() }; }
  RealWriter writer() const { return { floats_.data(), doubles_.data() }; }

  RealInput staged() const
  {
    return floats_.data() != nullptr ? RealInput(floats_.staged()) : RealInput(doubles_.staged());
  }

  void deliver(Device& device) const
  {
    floats_.deliver(device);
    doubles_.deliver(device);
  }

private:
  Staged<Device, Float> floats_;
  Staged<Device, Double> doubles_;
};

template <class Device>
using StagedInput = StagedReals<Device, const float, const double>;

template <class Device>
using StagedOutput = StagedReals<Device, float, double>;

/// For sums that may not fit 32 bits.
struct WideLength
{
  const PointId* lengths;

  SPINDRIFT_HD std::int64_t operator()(std::size_t index) const { return lengths[index]; }
};

struct CopyReal
{
  const double* values;
  RealWriter target;

  SPINDRIFT_HD void operator()(std::size_t index) const { target.set(index, values[index]); }
};

template <class Device>
void copyReals(Device& device, const BufferOf<Device, double>& values, const RealOutput& target)
{
  const StagedOutput<Device> staged(device, target);
  device.forEach(values.size(), CopyReal{ values.data(), staged.writer() });
  staged.deliver(device);
}

} // namespace spindrift
