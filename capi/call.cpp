#include "capi/call.h"

#include <cctype>

namespace spindrift::capi
{
namespace
{

constexpr std::chrono::milliseconds kBetweenReports(50);

constexpr std::array kTypeNames{ "an array of float32", "an array of float64", "an array of int8",
  "an array of uint8", "an array of int16", "an array of uint16", "an array of int32",
  "an array of uint32", "an array of int64", "an array of uint64", "a number", "a text",
  "a list of texts", "a stream" };

std::string lettersOf(std::string word)
{
  word.erase(std::remove_if(word.begin(), word.end(), [](char c) { return c == ' ' || c == '_'; }),
    word.end());
  std::transform(
    word.begin(), word.end(), word.begin(), [](unsigned char c) { return std::tolower(c); });
  return word;
}

void checkArgument(const spindrift_value& value)
{
  if (value.name == nullptr)
  {
    throw Error("An argument has no name.");
  }
  if (value.rows < 0 || value.columns < 0 || value.columns > std::numeric_limits<int>::max() ||
    (value.rows > 0 && value.data == nullptr))
  {
    throw Error(text(value.name, " has ", value.rows, " rows and ", value.columns,
      " columns. Neither may be negative, and its data must not be null."));
  }
}

} // namespace

Form formOf(const RealInput& points)
{
  return { std::holds_alternative<Span<const float>>(points),
    std::visit([](const auto& span) { return span.memory; }, points) };
}

void refuseFunction(std::string_view function)
{
  throw Error(text("There is no function \"", function, "\" here."));
}

Call::Call(const spindrift_value* arguments, std::int64_t count, const spindrift_caller* caller)
  : arguments_(hostSpan(arguments, count))
  , caller_(caller != nullptr ? *caller : spindrift_caller{})
{
  if (count < 0 || (count > 0 && arguments == nullptr))
  {
    throw Error("The arguments are null, or their count is negative.");
  }
  std::for_each_n(arguments, count, checkArgument);
  isRead_.resize(count);
}

bool Call::hasNumber(std::string_view name) const
{
  return has(name) && peek(name)->type == SPINDRIFT_NUMBER;
}

void Call::need(std::string_view name) const
{
  if (!has(name))
  {
    throw Error(text(name, " is missing."));
  }
}

void Call::checkAllRead() const
{
  if (const auto unread = std::find(isRead_.begin(), isRead_.end(), false); unread != isRead_.end())
  {
    throw Error(text(arguments_.data[unread - isRead_.begin()].name,
      " is no argument of this function, or does not go with the others."));
  }
}

double Call::number(std::string_view name, double otherwise)
{
  const spindrift_value* value = find(name, SPINDRIFT_NUMBER);
  return value != nullptr ? value->number : otherwise;
}

int Call::whole(std::string_view name, int otherwise)
{
  const double value = number(name, otherwise);
  require(value == std::trunc(value) && std::fabs(value) <= std::numeric_limits<int>::max(),
    std::string(name), value, "a whole number that fits 32 bits");
  return static_cast<int>(value);
}

std::string Call::word(std::string_view name)
{
  const spindrift_value* value = find(name, SPINDRIFT_TEXT);
  return value != nullptr ? std::string(static_cast<const char*>(value->data), value->rows) : "";
}

std::vector<std::string> Call::words(std::string_view name)
{
  std::vector<std::string> result;
  if (const spindrift_value* value = find(name, SPINDRIFT_TEXTS))
  {
    std::istringstream all(
      { static_cast<const char*>(value->data), static_cast<std::size_t>(value->rows) });
    for (std::string one; std::getline(all, one, '\0');)
    {
      result.push_back(one);
    }
  }
  return result;
}

Stream Call::stream(std::string_view name)
{
  const spindrift_value* value = find(name, SPINDRIFT_STREAM);
  return { value != nullptr ? value->data : nullptr };
}

int Call::columnsOf(std::string_view name) const
{
  return has(name) ? std::max(static_cast<int>(peek(name)->columns), 1) : 1;
}

RealInput Call::reals(std::string_view name, int columns)
{
  return has(name) && peek(name)->type == SPINDRIFT_FLOAT32
    ? RealInput(array<float>(name, columns))
    : RealInput(array<double>(name, columns));
}

void Call::giveNumber(const std::string& name, double number) const
{
  spindrift_value result{ name.c_str(), SPINDRIFT_NUMBER, 0, nullptr, 0, 0, number };
  give(result);
}

void Call::giveText(const std::string& name, const std::string& value) const
{
  spindrift_value result{ name.c_str(), SPINDRIFT_TEXT, 0, const_cast<char*>(value.data()),
    static_cast<std::int64_t>(value.size()), 0, 0 };
  give(result);
}

void Call::giveTexts(const std::string& name, const std::vector<std::string>& values) const
{
  std::string all;
  for (const std::string& value : values)
  {
    // A zero byte within a text ends it, and must not start another.
    all.append(value.c_str(), std::strlen(value.c_str()) + 1);
  }
  spindrift_value result{ name.c_str(), SPINDRIFT_TEXTS, 0, all.data(),
    static_cast<std::int64_t>(all.size()), 0, 0 };
  give(result);
}

void Call::warn(const std::string& message) const
{
  if (!message.empty())
  {
    giveText("warning", message);
  }
}

RealOutput Call::makeReals(
  const std::string& name, std::size_t rows, std::size_t columns, const Form& form) const
{
  return form.isFloat ? RealOutput(make<float>(name, rows, columns, form.memory))
                      : RealOutput(make<double>(name, rows, columns, form.memory));
}

bool Call::goesOn(double fraction)
{
  if (caller_.progress == nullptr ||
    std::chrono::steady_clock::now() - reportedAt_ < kBetweenReports)
  {
    return true;
  }
  const bool answer = caller_.progress(caller_.context, fraction) != 0;
  reportedAt_ = answer ? std::chrono::steady_clock::now() : reportedAt_;
  return answer;
}

const spindrift_value* Call::peek(std::string_view name) const
{
  const spindrift_value* end = arguments_.data + arguments_.size;
  const spindrift_value* found = std::find_if(
    arguments_.data, end, [&](const spindrift_value& value) { return value.name == name; });
  return found != end ? found : nullptr;
}

const spindrift_value* Call::find(std::string_view name, std::int32_t type)
{
  const spindrift_value* value = peek(name);
  if (value != nullptr)
  {
    if (value->type != type)
    {
      throw Error(text(name, " must be ", kTypeNames.at(type), "."));
    }
    isRead_[value - arguments_.data] = true;
  }
  return value;
}

const spindrift_value* Call::findArray(std::string_view name, std::int32_t type, int columns)
{
  const spindrift_value* value = find(name, type);
  if (value != nullptr && value->rows > 0 && columnsOf(name) != columns)
  {
    throw Error(
      text(name, " has ", columnsOf(name), " values in each row, and must have ", columns, "."));
  }
  return value;
}

int Call::indexOfChoice(std::string_view name, std::initializer_list<const char*> names)
{
  const std::string given = word(name);
  std::string choices;
  for (const char* const& choice : names)
  {
    if (lettersOf(choice) == lettersOf(given))
    {
      return static_cast<int>(&choice - names.begin());
    }
    choices.append(choices.empty() ? "\"" : ", \"").append(choice).append("\"");
  }
  throw Error(text(name, " is \"", given, "\". It must be one of ", choices, "."));
}

void Call::give(spindrift_value& result) const
{
  if (caller_.result != nullptr)
  {
    caller_.result(caller_.context, &result);
  }
}

void* Call::allocate(const std::string& name, std::int32_t type, std::size_t rows,
  std::size_t columns, Memory memory) const
{
  spindrift_value result{ name.c_str(), type, memory == Memory::Device ? 1 : 0, nullptr,
    static_cast<std::int64_t>(rows), static_cast<std::int64_t>(columns), 0 };
  give(result);
  return result.data != nullptr || rows == 0 ? result.data : throw std::bad_alloc();
}

} // namespace spindrift::capi
