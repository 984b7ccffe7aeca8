#include "io/type_numbers.h"

#include <algorithm>

namespace spindrift::io
{
namespace
{

constexpr std::array<std::string_view, 118> kElements{ "H", "He", "Li", "Be", "B", "C", "N", "O",
  "F", "Ne", "Na", "Mg", "Al", "Si", "P", "S", "Cl", "Ar", "K", "Ca", "Sc", "Ti", "V", "Cr", "Mn",
  "Fe", "Co", "Ni", "Cu", "Zn", "Ga", "Ge", "As", "Se", "Br", "Kr", "Rb", "Sr", "Y", "Zr", "Nb",
  "Mo", "Tc", "Ru", "Rh", "Pd", "Ag", "Cd", "In", "Sn", "Sb", "Te", "I", "Xe", "Cs", "Ba", "La",
  "Ce", "Pr", "Nd", "Pm", "Sm", "Eu", "Gd", "Tb", "Dy", "Ho", "Er", "Tm", "Yb", "Lu", "Hf", "Ta",
  "W", "Re", "Os", "Ir", "Pt", "Au", "Hg", "Tl", "Pb", "Bi", "Po", "At", "Rn", "Fr", "Ra", "Ac",
  "Th", "Pa", "U", "Np", "Pu", "Am", "Cm", "Bk", "Cf", "Es", "Fm", "Md", "No", "Lr", "Rf", "Db",
  "Sg", "Bh", "Hs", "Mt", "Ds", "Rg", "Cn", "Nh", "Fl", "Mc", "Lv", "Ts", "Og" };

} // namespace

std::optional<std::int32_t> TypeNumbers::numberOf(const std::string& label) const
{
  if (const auto* element = std::find(kElements.begin(), kElements.end(), label);
      element != kElements.end())
  {
    return element - kElements.begin() + 1;
  }
  const auto other = otherLabels_.find(label);
  return other != otherLabels_.end() ? std::optional(other->second) : std::nullopt;
}

void TypeNumbers::learn(std::vector<std::string> labels)
{
  std::sort(labels.begin(), labels.end());
  for (const std::string& label : labels)
  {
    if (!numberOf(label))
    {
      otherLabels_.emplace(label, kElements.size() + 1 + otherLabels_.size());
    }
  }
}

void TypeNumbers::renumber(ParticleFrame& frame, std::size_t index, const LabelsOf& labelsOf)
{
  const std::vector<std::string> labels = std::move(frame.description.typeNames);
  std::vector<std::string> names;
  std::vector<std::int32_t> numbers;
  for (const std::string& label : labels)
  {
    std::optional<std::int32_t> number = numberOf(label);
    for (; !number; number = numberOf(label))
    {
      learn(learnedFrames_ < index ? labelsOf(learnedFrames_) : labels);
      ++learnedFrames_;
    }
    numbers.push_back(*number);
    names.resize(std::max<std::size_t>(names.size(), *number + 1));
    names[*number] = label;
  }
  frame.description.typeNames = std::move(names);
  for (ParticleArray& array : frame.arrays)
  {
    if (array.name == frame.description.typeArray)
    {
      for (std::int32_t& type : std::get<Numbers<std::int32_t>>(array.values))
      {
        type = numbers[type];
      }
    }
  }
}

} // namespace spindrift::io
