// The arrays that an analysis declares: inputs and outputs with values for each point, and
// reductions with values for the whole cloud.
#pragma once

#include "detail/atomics.h"
#include "detail/cloud_view.h"
#include "detail/exact_sum.h"

#include <vector>

namespace spindrift
{

/// The element type of an array that holds floats or doubles, whichever the caller binds. The
/// analysis reads and sets the values as doubles.
struct AnyReal;

/// The type-erased description of an analysis's array. Every layer that checks, copies or divides
/// an analysis's data works from these members.
struct AnalysisArray
{
  enum class Use : std::uint8_t
  {
    Input,
    Output,
    NeighborCounts,
    Histogram,
    Sums
  };

  enum class Type : std::uint8_t
  {
    UInt8,
    Int32,
    Int64,
    Float,
    Double
  };

  template <class T>
  static constexpr Type typeOf()
  {
    static_assert(std::is_same_v<T, AnyReal> || std::is_same_v<T, float> ||
        std::is_same_v<T, double> || std::is_same_v<T, std::uint8_t> ||
        std::is_same_v<T, std::int32_t> || std::is_same_v<T, std::int64_t>,
      "An analysis's array holds AnyReal, std::uint8_t, std::int32_t or std::int64_t.");
    return std::is_same_v<T, std::uint8_t> ? Type::UInt8
      : std::is_same_v<T, std::int32_t>    ? Type::Int32
      : std::is_same_v<T, std::int64_t>    ? Type::Int64
      : std::is_same_v<T, float>           ? Type::Float
                                           : Type::Double;
  }

  bool isReduction() const { return use == Use::Histogram || use == Use::Sums; }
  bool isOutput() const { return use == Use::Output || use == Use::NeighborCounts; }

  /// The number of values that the bound array must have.
  std::size_t sizeFor(std::size_t points) const
  {
    return (isReduction() ? 1 : points) * static_cast<std::size_t>(components);
  }

  /// Calls visitor() with the bound values, as a Span of their type.
  template <class Visitor>
  auto visit(const Visitor& visitor) const
  {
    switch (type)
    {
      case Type::UInt8:
        return visitor(Span(static_cast<std::uint8_t*>(data), size, memory));
      case Type::Int32:
        return visitor(Span(static_cast<std::int32_t*>(data), size, memory));
      case Type::Int64:
        return visitor(Span(static_cast<std::int64_t*>(data), size, memory));
      case Type::Float:
        return visitor(Span(static_cast<float*>(data), size, memory));
      default:
        return visitor(Span(static_cast<double*>(data), size, memory));
    }
  }

  template <class T>
  void rebind(const Span<T>& values)
  {
    type = typeOf<std::remove_const_t<T>>();
    data = values.size > 0 ? const_cast<std::remove_const_t<T>*>(values.data) : nullptr;
    size = values.size;
    memory = values.memory;
  }

  /// On the CPU, announces that a point's values will be written.
  SPINDRIFT_HD void prefetch([[maybe_unused]] std::size_t id) const
  {
#ifndef __CUDA_ARCH__
    const std::size_t bytes = type == Type::UInt8  ? 1
      : type == Type::Int32 || type == Type::Float ? 4
                                                   : 8;
    if (data != nullptr)
    {
      __builtin_prefetch(static_cast<const std::byte*>(data) + id * components * bytes, 1);
    }
#endif
  }

  /// Flags that a value cannot be stored in this array. The run ends with an error after the walk.
  SPINDRIFT_HD void refuse() const
  {
    storeRelaxed(refused, number);
  }

  /// Used in messages, and as the name of the array that a filter makes. It must outlive the run.
  const char* name = "";
  Use use = Use::Input;
  Type type = Type::Double;
  /// The number of values per point or, in a reduction, the total number of entries.
  int components = 1;
  /// What an output holds at the points that are not queries.
  double absent = 0;
  /// Whether a filter makes this output. Other callers skip an output by leaving it unbound.
  bool wanted = true;

  void* data = nullptr;
  std::size_t size = 0;
  Memory memory = Memory::Host;

  // The engine sets the remaining members for each run.

  /// The array's 1-based index in the analysis, and the location to which refuse() writes it.
  std::int32_t number = 0;
  std::int32_t* refused = nullptr;
  /// For a reduction: the cloud's roles, and the number and size of the copies that the threads add
  /// to. During a run, `data` points to those copies.
  const Role* roles = nullptr;
  std::uint32_t copies = 0;
  std::uint32_t wordsPerCopy = 0;
};

/// The base of an analysis, with which each of its arrays registers. It keeps their offsets and not
/// their addresses, so that an analysis can be copied byte by byte.
class ArrayOwner
{
public:
  void declare(const AnalysisArray* member)
  {
    offsets_.at(count_++) = static_cast<std::uint16_t>(
      reinterpret_cast<const std::byte*>(member) - reinterpret_cast<const std::byte*>(this));
  }

  /// In the order of their declaration.
  std::vector<AnalysisArray*> arrays()
  {
    std::vector<AnalysisArray*> members(count_);
    for (std::size_t index = 0; index < count_; ++index)
    {
      members[index] =
        reinterpret_cast<AnalysisArray*>(reinterpret_cast<std::byte*>(this) + offsets_[index]);
    }
    return members;
  }

  /// The largest analysis that fits the arguments of a GPU kernel, beside a pass of the search.
  static constexpr std::size_t kMostBytes = 3072;

private:
  std::array<std::uint16_t, kMostBytes / sizeof(AnalysisArray)> offsets_{};
  std::uint16_t count_ = 0;
};

/// Values that the caller gives for each point.
template <class T>
struct Input : AnalysisArray
{
  static constexpr bool kIsReal = std::is_same_v<T, AnyReal>;

  Input(ArrayOwner* analysis, const char* arrayName, int componentsPerPoint = 1)
    : AnalysisArray{ arrayName, Use::Input, typeOf<T>(), componentsPerPoint }
  {
    analysis->declare(this);
  }

  void bind(const std::conditional_t<kIsReal, RealInput, std::variant<Span<const T>>>& values)
  {
    std::visit([this](const auto& span) { this->rebind(span); }, values);
  }

  SPINDRIFT_HD auto get(std::size_t id, int component = 0) const
  {
    const std::size_t index = id * components + component;
    if constexpr (kIsReal)
    {
      return type == Type::Float ? static_cast<const float*>(data)[index]
                                 : static_cast<const double*>(data)[index];
    }
    else
    {
      return static_cast<const T*>(data)[index];
    }
  }
};

/// A result for each query. It may be left unbound, and set() then does nothing.
template <class T>
struct Output : AnalysisArray
{
  static constexpr bool kIsReal = std::is_same_v<T, AnyReal>;
  using Value = std::conditional_t<kIsReal, double, T>;

  Output(ArrayOwner* analysis, const char* arrayName, int componentsPerPoint = 1,
    double ifAbsent = kIsReal ? kNaN : 0)
    : AnalysisArray{ arrayName, Use::Output, typeOf<T>(), componentsPerPoint, ifAbsent }
  {
    analysis->declare(this);
  }

  void bind(const std::conditional_t<kIsReal, RealOutput, std::variant<Span<T>>>& values)
  {
    std::visit([this](const auto& span) { this->rebind(span); }, values);
  }

  SPINDRIFT_HD void set(std::size_t id, int component, Value value) const
  {
    setVector<1>(id, { value }, component);
  }

  SPINDRIFT_HD void set(std::size_t id, Value value) const { set(id, 0, value); }

  /// Sets several components, starting at `first`. A finite value that is too large for a float
  /// array is refused.
  template <std::size_t Size = 3>
  SPINDRIFT_HD void setVector(
    std::size_t id, const std::array<Value, Size>& vector, int first = 0) const
  {
    const std::size_t start = id * components + first;
    if (data == nullptr)
    {
      return;
    }
    if (kIsReal && type == Type::Float)
    {
      // One branch for all components, so that a GPU issues their stores together.
      int overflows = 0;
      for (std::size_t index = 0; index < Size; ++index)
      {
        const auto rounded = static_cast<float>(vector[index]);
        static_cast<float*>(data)[start + index] = rounded;
        overflows +=
          int{ std::isinf(rounded) } - int{ std::isinf(static_cast<double>(vector[index])) };
      }
      if (overflows > 0)
      {
        refuse();
      }
      return;
    }
    for (std::size_t index = 0; index < Size; ++index)
    {
      static_cast<Value*>(data)[start + index] = vector[index];
    }
  }

  /// Whether this array can store a positive value at full precision, as a finite, normal number.
  SPINDRIFT_HD bool holds(double value) const
  {
    const double least =
      type == Type::Float ? std::numeric_limits<float>::min() : std::numeric_limits<double>::min();
    return data == nullptr || (value >= least && value < kInfinity);
  }
};

/// Each query's number of neighbors. The engine checks the counts against MaximumMeanNeighbors,
/// even if the array is unbound.
struct NeighborCounts : Output<PointId>
{
  explicit NeighborCounts(ArrayOwner* analysis)
    : Output(analysis, "NeighborCount")
  {
    use = Use::NeighborCounts;
  }
};

/// Totals over the cloud. They are accumulated as integers, so the order of the additions does not
/// matter. Add to them in add() or finish(), never in begin(), which may run more than once.
struct ReductionArray : AnalysisArray
{
  /// The entries are limited because each thread has its own copy of them.
  static constexpr int kMostEntries = 1000000;

protected:
  /// The words that hold an entry in this thread's copy. Null if the query is a duplicate point, or
  /// if the array is unbound.
  SPINDRIFT_HD std::int64_t* wordsOf(PointId query, int entry, unsigned wordsPerEntry) const
  {
    if (data == nullptr || (roles != nullptr && !isAmong(roles[query], kCounted)))
    {
      return nullptr;
    }
    if (static_cast<unsigned>(entry) >= static_cast<unsigned>(components))
    {
      refuse();
      return nullptr;
    }
    return static_cast<std::int64_t*>(data) + std::size_t{ copyOfThread(copies) } * wordsPerCopy +
      static_cast<unsigned>(entry) * wordsPerEntry;
  }
};

/// Counts, one for each bin.
struct Histogram : ReductionArray
{
  Histogram(ArrayOwner* analysis, const char* arrayName, int bins)
    : ReductionArray{ { arrayName, Use::Histogram, Type::Int64, bins } }
  {
    analysis->declare(this);
  }

  void bind(const Span<std::int64_t>& counts) { rebind(counts); }

  SPINDRIFT_HD void add(PointId query, int bin, std::int64_t count = 1) const
  {
    if (std::int64_t* word = wordsOf(query, bin, 1))
    {
      addToCopy(word, count);
    }
  }
};

/// Sums of real numbers. Each is added up exactly, and rounded at the end.
struct Sums : ReductionArray
{
  Sums(ArrayOwner* analysis, const char* arrayName, int count = 1)
    : ReductionArray{ { arrayName, Use::Sums, Type::Double, count } }
  {
    analysis->declare(this);
  }

  void bind(const Span<double>& sums) { rebind(sums); }

  SPINDRIFT_HD void add(PointId query, int entry, double value) const
  {
    if (std::int64_t* words = wordsOf(query, entry, ExactSum::kWords))
    {
      ExactSum::add(words, value);
    }
  }
};

} // namespace spindrift
