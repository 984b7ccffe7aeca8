#include "io/text/frame_builder.h"

#include "cpu/buffer.h"
#include "io/frame_parts.h"

namespace spindrift::io
{

FrameBuilder::FrameBuilder(
  const ColumnLayout& layout, std::size_t points, const ReadOptions& options)
  : layout_(layout)
  , options_(options)
  , points_(points)
  , targets_(layout.columns.size())
  , wantsLabels_(layout.labelColumn != kNoColumn && isWanted(layout.description.typeArray, options))
  , codes_(wantsLabels_ ? points : 0)
{
  for (std::size_t column = 0; column < targets_.size(); ++column)
  {
    targets_[column].type = layout.columns[column].type;
    targets_[column].isCoordinate =
      std::count(layout.position.begin(), layout.position.end(), column) > 0;
  }
  aim(frame_.coordinates.emplace<Numbers<double>>(3 * points).data(), CellType::Double,
    { layout.position.begin(), layout.position.end() });

  for (const ArrayColumns& planned : layout.arrays)
  {
    const bool givesRadii =
      planned.name == layout.diameterArray && isWanted(layout.description.radiusArray, options);
    if (!givesRadii && !isWanted(planned.name, options))
    {
      continue;
    }
    const int components = planned.columns.size();
    ParticleValues& values =
      frame_.arrays.emplace_back(ParticleArray{ planned.name, components, {} }).values;
    const auto allocate = [&](const auto& empty)
    {
      auto* first = values.emplace<std::decay_t<decltype(empty)>>(points * components).data();
      aim(first, planned.type, planned.columns);
    };
    if (planned.type == CellType::Text)
    {
      allocate(std::vector<std::string>());
    }
    else
    {
      withStoredType(planned.type, [&](auto zero) { allocate(Numbers<decltype(zero)>()); });
    }
  }
}

template <class T>
void FrameBuilder::aim(T* values, CellType type, const std::vector<std::size_t>& columns)
{
  cpu::preferHugePages(values, points_ * columns.size() * sizeof(T));
  for (std::size_t component = 0; points_ > 0 && component < columns.size(); ++component)
  {
    if (const std::size_t column = columns[component]; column != kNoColumn)
    {
      targets_[column] = { type, values + component, columns.size(),
        targets_[column].isCoordinate };
      continue;
    }
    for (std::size_t point = 0; point < points_; ++point)
    {
      values[point * columns.size() + component] = T{};
    }
  }
}

std::int32_t FrameBuilder::codeOf(std::string_view label)
{
  const std::lock_guard lock(labelsMutex_);
  return codeOfLabel_.emplace(label, codeOfLabel_.size()).first->second;
}

void FrameBuilder::addRadii()
{
  auto& arrays = frame_.arrays;
  const auto diameters = std::find_if(arrays.begin(), arrays.end(),
    [&](const ParticleArray& array) { return array.name == layout_.diameterArray; });
  ParticleValues radii = radiiOf(diameters->values);
  if (!isWanted(diameters->name, options_))
  {
    arrays.erase(diameters);
  }
  arrays.push_back({ layout_.description.radiusArray, 1, std::move(radii) });
}

ParticleFrame FrameBuilder::finish()
{
  ParticleDescription& said = frame_.description = layout_.description;
  if (!layout_.diameterArray.empty() && isWanted(said.radiusArray, options_))
  {
    addRadii();
  }
  if (wantsLabels_)
  {
    frame_.arrays.push_back({ said.typeArray, 1, std::move(codes_) });
    said.typeNames.resize(codeOfLabel_.size());
    for (const auto& [label, code] : codeOfLabel_)
    {
      said.typeNames[code] = label;
    }
  }
  for (std::string* name : { &said.massArray, &said.densityArray, &said.radiusArray,
         &said.velocityArray, &said.typeArray })
  {
    if (!isWanted(*name, options_))
    {
      name->clear();
    }
  }
  return std::move(frame_);
}

} // namespace spindrift::io
