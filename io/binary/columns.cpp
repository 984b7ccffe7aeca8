#include "io/binary/columns.h"

#include "spindrift/detail/text.h"

#include <map>

namespace spindrift::io::binary
{
namespace
{

/// A multiple of the chunks that simulation codes compress, so that none is unpacked twice.
constexpr std::uint64_t kBlockRows = 1 << 22;

NumberType commonType(NumberType a, NumberType b)
{
  if (a == b)
  {
    return a;
  }
  if (isReal(a) || isReal(b))
  {
    return NumberType::Float64;
  }
  return a == NumberType::UInt64 || b == NumberType::UInt64 ? NumberType::UInt64
                                                            : NumberType::Int64;
}

template <class T>
void fillMissing(T* to, std::size_t count)
{
  using Limits = std::numeric_limits<T>;
  std::fill_n(to, count, Limits::has_quiet_NaN ? Limits::quiet_NaN() : static_cast<T>(-1));
}

template <class T>
void fillConstant(T* to, std::size_t count, const std::vector<double>& row)
{
  for (std::size_t index = 0; index < count; index += row.size())
  {
    std::copy(row.begin(), row.end(), to + index);
  }
}

/// `wide` is a result of commonType, and differs from `narrow`.
void widen(NumberType narrow, const char* from, std::size_t count, NumberType wide, char* to)
{
  withType(narrow,
    [&](auto zero)
    {
      const auto* values = reinterpret_cast<const decltype(zero)*>(from);
      if (wide == NumberType::Float64)
      {
        std::copy_n(values, count, reinterpret_cast<double*>(to));
      }
      else
      {
        std::copy_n(values, count, reinterpret_cast<std::int64_t*>(to));
      }
    });
}

void readBlock(const Run& run, const Column* stored, PointRange rows, const Column& united,
  const ReadRows& readRows, char* to)
{
  const std::size_t count = rows.size() * united.components;
  if (!stored || !stored->constant.empty())
  {
    withType(united.type,
      [&](auto zero)
      {
        auto* values = reinterpret_cast<decltype(zero)*>(to);
        stored ? fillConstant(values, count, stored->constant) : fillMissing(values, count);
      });
  }
  else if (stored->type == united.type)
  {
    readRows(run, *stored, rows, to);
  }
  else
  {
    ParticleValues narrow = allocate(stored->type, count);
    readRows(run, *stored, rows, bytesOf(narrow, stored->type));
    widen(stored->type, bytesOf(narrow, stored->type), count, united.type, to);
  }
}

} // namespace

ReadRows plainRows()
{
  return [file = std::shared_ptr<InputFile>()](
           const Run& run, const Column& column, PointRange rows, char* to) mutable
  {
    if (!file || file->path() != run.path)
    {
      file = std::make_shared<InputFile>(run.path);
    }
    const std::size_t bytes = rows.size() * column.rowBytes();
    file->read(
      column.offset + rows.begin * column.rowBytes(), to, bytes, "the array " + column.name);
    const std::size_t width = widthOf(column.type);
    for (std::size_t at = 0; run.order != ByteOrder::Native && at < bytes; at += width)
    {
      std::reverse(to + at, to + at + width);
    }
  };
}

std::uint64_t pointsOf(const std::vector<Run>& runs)
{
  std::uint64_t points = 0;
  for (const Run& run : runs)
  {
    points += run.points;
  }
  return points;
}

std::vector<Column> unite(const std::vector<Run>& runs)
{
  struct Tally
  {
    std::size_t index;
    std::uint64_t points;
  };
  std::vector<Column> united;
  std::map<std::string, Tally> tallies;
  for (const Run& run : runs)
  {
    for (const Column& column : run.columns)
    {
      const auto [entry, isNew] = tallies.try_emplace(column.name, Tally{ united.size(), 0 });
      if (isNew)
      {
        united.push_back({ column.name, column.type, column.components });
      }
      Column& whole = united[entry->second.index];
      if (whole.components != column.components)
      {
        throw Error(text(run.path, ": The array ", column.name, " has ", column.components,
          " components, but ", whole.components, " in another part of the frame."));
      }
      whole.type = commonType(whole.type, column.type);
      entry->second.points += run.points;
    }
  }
  const std::uint64_t points = pointsOf(runs);
  for (const auto& [name, tally] : tallies)
  {
    NumberType& type = united[tally.index].type;
    if (tally.points < points && !isReal(type) && widthOf(type) < sizeof(double))
    {
      type = NumberType::Float64;
    }
  }
  return united;
}

std::vector<ParticleArray> gather(const std::vector<Run>& runs, const std::vector<Column>& columns,
  const ReadOptions& options, const ReadRows& readRows)
{
  const PointRange share = shareOf(pointsOf(runs), options);
  std::vector<ParticleArray> arrays;
  arrays.reserve(columns.size());
  for (const Column& column : columns)
  {
    arrays.push_back(
      { column.name, column.components, allocate(column.type, share.size() * column.components) });
  }

  std::uint64_t first = 0;
  std::uint64_t done = 0;
  for (const Run& run : runs)
  {
    const auto row = [&](std::uint64_t point)
    { return std::clamp(point, first, first + run.points) - first; };
    const PointRange rows{ row(share.begin), row(share.end) };
    for (std::size_t index = 0; index < columns.size(); ++index)
    {
      const Column& column = columns[index];
      const Column* stored = findNamed(run.columns, column.name);
      char* values = bytesOf(arrays[index].values, column.type);
      for (std::uint64_t begin = rows.begin; begin < rows.end;)
      {
        const std::uint64_t end = std::min(rows.end, (begin / kBlockRows + 1) * kBlockRows);
        readBlock(run, stored, { begin, end }, column, readRows,
          values + (first + begin - share.begin) * column.rowBytes());
        done += end - begin;
        report(options.progress, static_cast<double>(done) / (share.size() * columns.size()));
        begin = end;
      }
    }
    first += run.points;
  }
  return arrays;
}

} // namespace spindrift::io::binary
