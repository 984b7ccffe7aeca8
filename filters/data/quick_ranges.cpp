#include "filters/data/quick_ranges.h"

#include "cpu/sift.h"
#include "cpu/vector_width.h"
#include "spindrift/host_tools.h"
#include "spindrift/portability.h"

#include <vtkCharArray.h>
#include <vtkTypeFloat32Array.h>
#include <vtkTypeFloat64Array.h>
#include <vtkTypeInt16Array.h>
#include <vtkTypeInt32Array.h>
#include <vtkTypeInt64Array.h>
#include <vtkTypeInt8Array.h>
#include <vtkTypeUInt16Array.h>
#include <vtkTypeUInt32Array.h>
#include <vtkTypeUInt64Array.h>
#include <vtkTypeUInt8Array.h>

#include <algorithm>
#include <mutex>
#include <typeinfo>
#include <utility>
#include <vector>

namespace spindrift::filters
{
namespace
{

#if __has_include(<vtkObjectManager.h>)
constexpr bool kSerializesArrays = true;
#else
constexpr bool kSerializesArrays = false;
#endif

struct Tuples
{
  std::size_t size;
  /// Null if no tuple is skipped.
  const unsigned char* ghosts;
  unsigned char ghostsToSkip;

  /// The first tuple from `begin` on that is skipped, or else `end`.
  std::size_t firstSkipped(std::size_t begin, std::size_t end) const
  {
    if (ghosts == nullptr)
    {
      return end;
    }
    while (begin < end && (ghosts[begin] & ghostsToSkip) == 0)
    {
      ++begin;
    }
    return begin;
  }
};

template <bool OnlyFinite, class Value, class ValueAt>
void widen(Value* __restrict least, Value* __restrict most, ValueAt valueAt, std::size_t first,
  std::size_t size)
{
  for (std::size_t place = 0; place < size; ++place)
  {
    Value value = valueAt(first + place);
    if constexpr (OnlyFinite && std::is_floating_point_v<Value>)
    {
      // An infinity becomes NaN, without a branch.
      value += 0 * value;
    }
    least[place] = lesser(least[place], value);
    most[place] = greater(most[place], value);
  }
}

/// Stores the least and the greatest value of each component. NaN is passed over. As in VTK, a
/// component without values gets a reversed range.
template <bool OnlyFinite, class ValueAt>
void findRanges(
  const Tuples& tuples, std::size_t components, const ValueAt& valueAt, double* ranges)
{
  using Value = decltype(valueAt(0));
  // Each place in a block has extremes of its own, so that the inner loop can be vectorized.
  constexpr std::size_t block = 128;
  constexpr std::size_t grain = 131072;
  for (std::size_t component = 0; component < components; ++component)
  {
    ranges[2 * component] = static_cast<double>(vtkTypeTraits<Value>::Max());
    ranges[2 * component + 1] = static_cast<double>(vtkTypeTraits<Value>::Min());
  }
  std::mutex merging;
  parallelFor(tuples.size, grain,
    [&](std::size_t begin, std::size_t end)
    {
      std::vector<Value> least(
        lesser(block, end - begin) * components, vtkTypeTraits<Value>::Max());
      std::vector<Value> most(least.size(), vtkTypeTraits<Value>::Min());
      cpu::withVectorsOf(cpu::vectorBytes(),
        [&](auto /*width*/)
        {
          while (begin < end)
          {
            const std::size_t size = tuples.firstSkipped(begin, lesser(begin + block, end)) - begin;
            widen<OnlyFinite>(
              least.data(), most.data(), valueAt, begin * components, size * components);
            begin += greater<std::size_t>(size, 1);
          }
        });
      const std::lock_guard lock(merging);
      for (std::size_t place = 0; place < least.size(); ++place)
      {
        double* range = ranges + 2 * (place % components);
        range[0] = lesser(range[0], static_cast<double>(least[place]));
        range[1] = greater(range[1], static_cast<double>(most[place]));
      }
    });
}

/// It has no vtkTypeMacro, so wrappers, writers and NewInstance() see only `Base`.
template <class Base>
class WithQuickRanges final : public Base
{
public:
  /// Replaces an empty array if its class is exactly `Base`.
  static void replace(vtkSmartPointer<vtkDataArray>& array)
  {
    if (const vtkDataArray& plain = *array; typeid(plain) == typeid(Base))
    {
      auto* quick = new WithQuickRanges;
      quick->InitializeObjectBase();
      array.TakeReference(quick);
    }
  }

protected:
  using Base::ComputeFiniteScalarRange;
  using Base::ComputeFiniteVectorRange;
  using Base::ComputeScalarRange;
  using Base::ComputeVectorRange;

  bool ComputeScalarRange(double* ranges, const unsigned char* ghosts, unsigned char skip) override
  {
    return find<false, false>(ranges, ghosts, skip) ||
      Base::ComputeScalarRange(ranges, ghosts, skip);
  }

  bool ComputeFiniteScalarRange(
    double* ranges, const unsigned char* ghosts, unsigned char skip) override
  {
    return find<true, false>(ranges, ghosts, skip) ||
      Base::ComputeFiniteScalarRange(ranges, ghosts, skip);
  }

  bool ComputeVectorRange(double* range, const unsigned char* ghosts, unsigned char skip) override
  {
    return find<false, true>(range, ghosts, skip) || Base::ComputeVectorRange(range, ghosts, skip);
  }

  bool ComputeFiniteVectorRange(
    double* range, const unsigned char* ghosts, unsigned char skip) override
  {
    return find<true, true>(range, ghosts, skip) ||
      Base::ComputeFiniteVectorRange(range, ghosts, skip);
  }

private:
  /// False if the array is empty, or if there is no room for threads. VTK's callers expect no
  /// exception.
  template <bool OnlyFinite, bool OfMagnitude>
  bool find(double* ranges, const unsigned char* ghosts, unsigned char skip)
  try
  {
    const std::size_t ends = 2 * (OfMagnitude ? 1 : this->GetNumberOfComponents());
    const std::lock_guard lock(mutex_);
    const Answer last = std::exchange(last_, {});
    if (OnlyFinite && ghosts == nullptr && last.ranges.size() == ends &&
      last.isOfMagnitude == OfMagnitude && last.time == this->GetMTime() &&
      std::all_of(
        last.ranges.begin(), last.ranges.end(), [](double end) { return std::isfinite(end); }))
    {
      std::copy(last.ranges.begin(), last.ranges.end(), ranges);
      return true;
    }
    if (!scan<OnlyFinite, OfMagnitude>(ranges, ghosts, skip))
    {
      return false;
    }
    if (!OnlyFinite && ghosts == nullptr)
    {
      last_ = { { ranges, ranges + ends }, OfMagnitude, this->GetMTime() };
    }
    return true;
  }
  catch (const std::exception&)
  {
    return false;
  }

  template <bool OnlyFinite, bool OfMagnitude>
  bool scan(double* ranges, const unsigned char* ghosts, unsigned char skip)
  {
    const Tuples tuples{ static_cast<std::size_t>(this->GetNumberOfTuples()), ghosts, skip };
    const auto components = static_cast<std::size_t>(this->GetNumberOfComponents());
    const auto* values = this->GetPointer(0);
    if constexpr (OfMagnitude)
    {
      const auto findWith = [&](auto width)
      {
        const auto squareAt = [=](std::size_t tuple)
        {
          double square = 0;
          for (std::size_t index = 0; index < width; ++index)
          {
            const auto value = static_cast<double>(values[tuple * width + index]);
            square += value * value;
          }
          return square;
        };
        findRanges<OnlyFinite>(tuples, 1, squareAt, ranges);
      };
      // The loop is vectorized only if the compiler knows the number of components.
      components == 2     ? findWith(std::integral_constant<std::size_t, 2>())
        : components == 3 ? findWith(std::integral_constant<std::size_t, 3>())
                          : findWith(components);
      ranges[0] = std::sqrt(ranges[0]);
      ranges[1] = std::sqrt(ranges[1]);
    }
    else
    {
      findRanges<OnlyFinite>(
        tuples, components, [=](std::size_t index) { return values[index]; }, ranges);
    }
    return tuples.size > 0;
  }

  /// ParaView asks for the finite ranges right after the plain ones, and they are the same unless
  /// there is an infinity. So an answer is kept for the next question only.
  struct Answer
  {
    std::vector<double> ranges;
    bool isOfMagnitude = false;
    vtkMTimeType time = 0;
  };

  std::mutex mutex_;
  Answer last_;
};

} // namespace

vtkSmartPointer<vtkDataArray> newArrayWithQuickRanges(int vtkType)
{
  auto array = vtk::TakeSmartPointer(vtkDataArray::CreateDataArray(vtkType));
  if constexpr (!kSerializesArrays)
  {
    WithQuickRanges<vtkCharArray>::replace(array);
    WithQuickRanges<vtkTypeInt8Array>::replace(array);
    WithQuickRanges<vtkTypeUInt8Array>::replace(array);
    WithQuickRanges<vtkTypeInt16Array>::replace(array);
    WithQuickRanges<vtkTypeUInt16Array>::replace(array);
    WithQuickRanges<vtkTypeInt32Array>::replace(array);
    WithQuickRanges<vtkTypeUInt32Array>::replace(array);
    WithQuickRanges<vtkTypeInt64Array>::replace(array);
    WithQuickRanges<vtkTypeUInt64Array>::replace(array);
    WithQuickRanges<vtkTypeFloat32Array>::replace(array);
    WithQuickRanges<vtkTypeFloat64Array>::replace(array);
  }
  return array;
}

} // namespace spindrift::filters
