// Small steps in making a frame, which all binary formats share.
#pragma once

#include "io/format.h"

namespace spindrift::io::binary
{

/// The first of `items` with this name, or null.
template <class Items>
auto findNamed(Items& items, std::string_view name) -> decltype(&*items.begin())
{
  const auto found =
    std::find_if(items.begin(), items.end(), [&](const auto& item) { return item.name == name; });
  return found == items.end() ? nullptr : &*found;
}

/// The first of `names` that the frame has with so many components. Empty if there is none.
inline std::string nameAmong(
  const ParticleFrame& frame, std::initializer_list<const char*> names, int components = 1)
{
  for (const char* name : names)
  {
    const ParticleArray* array = findNamed(frame.arrays, name);
    if (array && array->components == components)
    {
      return name;
    }
  }
  return {};
}

/// The frame whose positions are the first array, which holds floats or doubles.
inline ParticleFrame frameOf(std::vector<ParticleArray> arrays)
{
  ParticleFrame frame;
  ParticleValues& positions = arrays.front().values;
  if (auto* floats = std::get_if<Numbers<float>>(&positions))
  {
    frame.coordinates = std::move(*floats);
  }
  else
  {
    frame.coordinates = std::move(std::get<Numbers<double>>(positions));
  }
  arrays.erase(arrays.begin());
  frame.arrays = std::move(arrays);
  return frame;
}

/// The names of all but the first, which stands for the positions.
template <class Items>
std::vector<std::string> arrayNamesOf(const Items& items)
{
  std::vector<std::string> names;
  for (std::size_t index = 1; index < items.size(); ++index)
  {
    names.push_back(items[index].name);
  }
  return names;
}

/// The first, which stands for the positions, and the others that are wanted.
template <class Items>
Items wantedOf(Items items, const ReadOptions& options)
{
  items.erase(std::remove_if(items.begin() + 1, items.end(),
                [&](const auto& item) { return !isWanted(item.name, options); }),
    items.end());
  return items;
}

/// A reader of one frame, which looks at the file anew for each read.
class StatelessReader : public FormatReader
{
public:
  explicit StatelessReader(std::string path)
    : path_(std::move(path))
  {
  }

protected:
  const std::string path_;
};

template <class Reader>
std::unique_ptr<FormatReader> openWith(const std::string& path)
{
  return std::make_unique<Reader>(path);
}

} // namespace spindrift::io::binary
