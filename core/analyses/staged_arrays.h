// The arrays of an analysis in a back end's memory, for the length of one run.
#pragma once

#include "core/base/value_checks.h"
#include "core/search/search.h"
#include "spindrift/analysis.h"

namespace spindrift
{

struct FillWithAbsent
{
  AnalysisArray array;

  SPINDRIFT_HD void operator()(std::size_t index) const
  {
    switch (array.type)
    {
      case AnalysisArray::Type::UInt8:
        return fill<std::uint8_t>(index);
      case AnalysisArray::Type::Int32:
        return fill<std::int32_t>(index);
      case AnalysisArray::Type::Int64:
        return fill<std::int64_t>(index);
      case AnalysisArray::Type::Float:
        return fill<float>(index);
      default:
        return fill<double>(index);
    }
  }

  template <class T>
  SPINDRIFT_HD void fill(std::size_t index) const
  {
    static_cast<T*>(array.data)[index] = static_cast<T>(array.absent);
  }
};

/// One word of a reduction, added up over its copies.
struct SumOfCopies
{
  AnalysisArray array;

  SPINDRIFT_HD std::int64_t operator()(std::size_t word) const
  {
    std::int64_t sum = 0;
    for (std::size_t copy = 0; copy < array.copies; ++copy)
    {
      sum += static_cast<const std::int64_t*>(array.data)[copy * array.wordsPerCopy + word];
    }
    return sum;
  }
};

struct RunAudit
{
  std::int64_t neighbors = 0;
  /// The `number` of an array that has refused a value, or 0 if none has.
  std::int64_t refused = 0;

  SPINDRIFT_HD RunAudit operator+(const RunAudit& other) const
  {
    return { neighbors + other.neighbors, refused + other.refused };
  }
};

/// Gets the neighbor total and the refusal in one reduction, so the host waits for the GPU once.
struct AuditPoint
{
  const PointId* counts;
  const std::int32_t* refused;

  SPINDRIFT_HD RunAudit operator()(std::size_t id) const
  {
    return { counts != nullptr ? counts[id] : 0, id == 0 ? *refused : 0 };
  }
};

template <class Device>
class StagedArrays
{
public:
  StagedArrays(Search<Device>& search, const std::vector<AnalysisArray>& given, Direction direction)
    : search_(search)
    , direction_(direction)
    , device_(search.device())
    , given_(given)
    , arrays_(given)
    , refused_(tabulate(device_, 1, Constant<std::int32_t>{}))
  {
    for (AnalysisArray& array : arrays_)
    {
      array.number = static_cast<std::int32_t>(&array - arrays_.data()) + 1;
      array.refused = refused_.data();
      if (array.isReduction())
      {
        stageReduction(array);
        continue;
      }
      stagePointArray(array);
      if (array.isOutput() && !search.visitsEveryPoint(direction))
      {
        device_.forEach(array.size, FillWithAbsent{ array });
      }
    }
  }

  const std::vector<AnalysisArray>& arrays() const { return arrays_; }

  /// Whether no array with values for each point is bound to doubles.
  bool areFloats() const
  {
    return std::none_of(arrays_.begin(), arrays_.end(),
      [](const AnalysisArray& array) {
        return array.size > 0 && !array.isReduction() && array.type == AnalysisArray::Type::Double;
      });
  }

  /// Throws if the results are refused, and otherwise hands them to the caller.
  void deliver()
  {
    const RunAudit audit = device_.sum(
      counts_ != nullptr ? search_.cloud().size : 1, AuditPoint{ counts_, refused_.data() });
    search_.checkTotal(audit.neighbors, direction_);
    if (audit.refused > 0)
    {
      refuseValueOf(given_[audit.refused - 1]);
    }
    for (const auto& output : outputs_)
    {
      output.deliver(device_);
    }
    for (std::size_t index = 0; index < arrays_.size(); ++index)
    {
      if (arrays_[index].isReduction() && given_[index].size > 0)
      {
        deliverReduction(arrays_[index], given_[index]);
      }
    }
  }

private:
  static std::size_t wordsOf(const AnalysisArray& array)
  {
    return array.size * (array.use == AnalysisArray::Use::Sums ? ExactSum::kWords : 1);
  }

  void stagePointArray(AnalysisArray& array)
  {
    const Span<std::byte> bytes = array.visit([](const auto& span) { return bytesOf(span); });
    if (array.use == AnalysisArray::Use::Input)
    {
      array.data = const_cast<std::byte*>(inputs_.emplace_back(device_, bytes).data());
    }
    else
    {
      array.data = outputs_.emplace_back(device_, bytes).data();
    }
    if (array.use == AnalysisArray::Use::NeighborCounts)
    {
      if (array.size == 0)
      {
        const auto& own =
          ownCounts_.emplace_back(device_.template allocate<PointId>(search_.cloud().size));
        array.rebind(Span(own.data(), own.size(), Device::kMemory));
      }
      counts_ = static_cast<const PointId*>(array.data);
    }
  }

  void stageReduction(AnalysisArray& array)
  {
    if (array.size == 0)
    {
      return;
    }
    // Each copy is padded to whole cache lines, to avoid false sharing between threads.
    constexpr std::size_t line = 16;
    array.wordsPerCopy = static_cast<std::uint32_t>((wordsOf(array) / line + 2) * line);
    array.copies = static_cast<std::uint32_t>(Device::reductionCopies(array.wordsPerCopy));
    array.roles = search_.cloud().roles;
    words_.push_back(tabulate(
      device_, std::size_t{ array.copies } * array.wordsPerCopy, Constant<std::int64_t>{}));
    array.data = words_.back().data();
  }

  void deliverReduction(const AnalysisArray& staged, const AnalysisArray& given)
  {
    const auto words =
      downloaded(device_, tabulate(device_, wordsOf(staged), SumOfCopies{ staged }));
    if (given.use == AnalysisArray::Use::Histogram)
    {
      copyOut(words, given);
      return;
    }
    std::vector<double> sums(given.size);
    for (std::size_t entry = 0; entry < sums.size(); ++entry)
    {
      sums[entry] = ExactSum::valueOf(words.data() + entry * ExactSum::kWords);
    }
    copyOut(sums, given);
  }

  template <class T>
  void copyOut(const std::vector<T>& values, const AnalysisArray& target)
  {
    if (target.memory == Memory::Host)
    {
      std::copy(values.begin(), values.end(), static_cast<T*>(target.data));
    }
    else
    {
      device_.upload(values.data(), values.size(), static_cast<T*>(target.data));
    }
  }

  Search<Device>& search_;
  Direction direction_;
  Device& device_;
  const std::vector<AnalysisArray>& given_;
  std::vector<AnalysisArray> arrays_;
  BufferOf<Device, std::int32_t> refused_;
  std::vector<Staged<Device, const std::byte>> inputs_;
  std::vector<Staged<Device, std::byte>> outputs_;
  std::vector<BufferOf<Device, PointId>> ownCounts_;
  std::vector<BufferOf<Device, std::int64_t>> words_;
  const PointId* counts_ = nullptr;
};

} // namespace spindrift
