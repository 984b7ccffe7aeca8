// One call of the C interface: its named arguments, and the way back for its results.
#pragma once

#include "spindrift/c_api.h"
#include "spindrift/execution.h"
#include "spindrift/require.h"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <string_view>
#include <tuple>

namespace spindrift::capi
{

/// In the order of spindrift_type.
using ElementTypes = std::tuple<float, double, std::int8_t, std::uint8_t, std::int16_t,
  std::uint16_t, std::int32_t, std::uint32_t, std::int64_t, std::uint64_t>;

template <class T, std::size_t Index = 0>
constexpr std::int32_t typeOf()
{
  if constexpr (std::is_same_v<T, std::tuple_element_t<Index, ElementTypes>>)
  {
    return Index;
  }
  else
  {
    return typeOf<T, Index + 1>();
  }
}

/// The same memory, as rows of several numbers or as an enumeration.
template <class Row, class T>
Span<Row> rowsOf(const Span<T>& values)
{
  return { reinterpret_cast<Row*>(values.data), values.size * sizeof(T) / sizeof(Row),
    values.memory };
}

/// The precision and the memory of the results that belong to some points.
struct Form
{
  bool isFloat = false;
  Memory memory = Memory::Host;
};

Form formOf(const RealInput& points);

/// A reader throws if its argument has the wrong type or shape. A missing array is empty.
class Call
{
public:
  Call(const spindrift_value* arguments, std::int64_t count, const spindrift_caller* caller);

  bool has(std::string_view name) const { return peek(name) != nullptr; }
  bool hasNumber(std::string_view name) const;
  void need(std::string_view name) const;

  /// Throws if an argument has not been read. Call it before the work starts.
  void checkAllRead() const;

  double number(std::string_view name, double otherwise);
  int whole(std::string_view name, int otherwise);
  bool flag(std::string_view name) { return number(name, 0) != 0; }
  std::string word(std::string_view name);
  std::vector<std::string> words(std::string_view name);
  Stream stream(std::string_view name);

  /// An enumerator, from its name in `names`. Case, spaces and underscores do not matter.
  template <class Enum>
  Enum choice(std::string_view name, std::initializer_list<const char*> names, Enum otherwise)
  {
    return has(name) ? static_cast<Enum>(indexOfChoice(name, names)) : otherwise;
  }

  /// The number of values in each row of an array.
  int columnsOf(std::string_view name) const;

  RealInput reals(std::string_view name, int columns = 1);

  template <class T>
  Span<const T> array(std::string_view name, int columns = 1)
  {
    const spindrift_value* value = findArray(name, typeOf<T>(), columns);
    return value == nullptr
      ? Span<const T>()
      : Span(static_cast<const T*>(value->data), static_cast<std::size_t>(value->rows) * columns,
          value->on_device != 0 ? Memory::Device : Memory::Host);
  }

  /// A copy of a host array of T, with one Row for each of its rows.
  template <class Row, class T = double>
  std::vector<Row> list(std::string_view name)
  {
    constexpr std::size_t bytesPerValue = sizeof(T);
    const Span<const Row> rows = rowsOf<const Row>(array<T>(name, sizeof(Row) / bytesPerValue));
    if (onDevice(rows))
    {
      throw Error(text(name, " must be in host memory."));
    }
    return { rows.data, rows.data + rows.size };
  }

  /// A host array of exactly this many doubles.
  template <std::size_t Size>
  std::array<double, Size> vector(std::string_view name, std::array<double, Size> otherwise = {})
  {
    if (has(name))
    {
      const std::vector<double> values = list<double>(name);
      require(values.size() == Size, text("The length of ", name),
        static_cast<double>(values.size()), text(Size));
      std::copy_n(values.begin(), Size, otherwise.begin());
    }
    return otherwise;
  }

  void giveNumber(const std::string& name, double number) const;
  void giveText(const std::string& name, const std::string& value) const;
  void giveTexts(const std::string& name, const std::vector<std::string>& values) const;
  /// Does nothing for an empty message.
  void warn(const std::string& message) const;

  /// A result for the call to fill. With 0 columns it has one axis.
  template <class T>
  Span<T> make(const std::string& name, std::size_t rows, std::size_t columns = 0,
    Memory memory = Memory::Host) const
  {
    return { static_cast<T*>(allocate(name, typeOf<T>(), rows, columns, memory)),
      rows * std::max<std::size_t>(columns, 1), memory };
  }

  RealOutput makeReals(
    const std::string& name, std::size_t rows, std::size_t columns, const Form& form) const;

  template <class Values>
  void giveArray(const std::string& name, const Values& values, std::size_t columns = 0) const
  {
    using T = std::decay_t<decltype(*values.begin())>;
    const auto size = static_cast<std::size_t>(values.end() - values.begin());
    std::copy(values.begin(), values.end(),
      make<T>(name, size / std::max<std::size_t>(columns, 1), columns).data);
  }

  /// A result with the given member or function of each item.
  template <class Item, class Part>
  void giveEach(const std::string& name, const std::vector<Item>& items, const Part& part) const
  {
    std::transform(items.begin(), items.end(), make<double>(name, items.size()).data,
      [&](const Item& item) { return std::invoke(part, item); });
  }

  /// Passes progress on to the caller, at a limited rate. False if the caller wants to stop.
  bool goesOn(double fraction);

private:
  const spindrift_value* peek(std::string_view name) const;
  const spindrift_value* find(std::string_view name, std::int32_t type);
  const spindrift_value* findArray(std::string_view name, std::int32_t type, int columns);
  int indexOfChoice(std::string_view name, std::initializer_list<const char*> names);
  void give(spindrift_value& result) const;
  void* allocate(const std::string& name, std::int32_t type, std::size_t rows, std::size_t columns,
    Memory memory) const;

  Span<const spindrift_value> arguments_;
  std::vector<bool> isRead_;
  spindrift_caller caller_;
  std::chrono::steady_clock::time_point reportedAt_ = std::chrono::steady_clock::now();
};

/// Throws that there is no such function.
[[noreturn]] void refuseFunction(std::string_view function);

} // namespace spindrift::capi

struct spindrift_object
{
  spindrift_object() = default;
  spindrift_object(const spindrift_object&) = delete;
  spindrift_object& operator=(const spindrift_object&) = delete;
  virtual ~spindrift_object() = default;

  virtual void start(spindrift::capi::Call& call) = 0;
  virtual void answer(std::string_view function, spindrift::capi::Call& call) = 0;

  /// Reports to whichever call is running.
  spindrift::ProgressCallback progress()
  {
    return [this](double fraction) { return running == nullptr || running->goesOn(fraction); };
  }

  std::recursive_mutex turn;
  spindrift::capi::Call* running = nullptr;
};
