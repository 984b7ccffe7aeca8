#include "filters/data/water_roles.h"

#include "spindrift/detail/text.h"

#include <vtkDataSet.h>
#include <vtkPointData.h>

#include <atomic>
#include <cstring>

namespace spindrift::filters
{
namespace
{

constexpr std::size_t kGrain = 16384;
using Flags = std::array<std::uint8_t, kGrain>;

template <class T>
void flagType(const T* values, std::size_t count, int type, Flags& flags)
{
  const auto wanted = static_cast<T>(type);
  const bool fits = static_cast<double>(wanted) == type;
  for (std::size_t index = 0; fits && index < count; ++index)
  {
    flags[index] |= values[index] == wanted ? 1 : 0;
  }
}

/// The points of one leaf that a choice takes.
class Chosen
{
public:
  Chosen(const ParticleSet::Leaf& leaf, const TypeChoice& choice)
    : types_(choice.types)
  {
    if (types_.empty())
    {
      return;
    }
    vtkDataArray* array = leaf.data->GetPointData()->GetArray(choice.array.c_str());
    if (array == nullptr || array->GetNumberOfComponents() != 1 ||
      array->GetNumberOfTuples() != leaf.size || array->GetDataType() == VTK_BIT)
    {
      throw Error(text(choice.label,
        " is not a point array of the input with one number for each point. Load that array, or "
        "choose another TypeArray."));
    }
    values_ = converted(array, array->GetDataType());
  }

  bool isSet() const { return values_ != nullptr; }

  Flags flags(std::size_t begin, std::size_t end) const
  {
    Flags result{};
    for (const int type : types_)
    {
      switch (values_->GetDataType())
      {
        vtkTemplateMacro(flagType(spanOf<VTK_TT>(values_).data + begin, end - begin, type, result));
        default:
          break;
      }
    }
    return result;
  }

private:
  std::vector<int> types_;
  DataArray values_;
};

TypeChoice describedFluidOf(const ParticleDescription& block)
{
  return { block.typeArray, text("The described array of types \"", block.typeArray, "\""),
    block.typeArray.empty() ? std::vector<int>() : block.fluidTypes };
}

} // namespace

WaterRoles::WaterRoles(
  const ParticleSet& particles, const BlockDescriptions& blocks, const WaterChoice& choice)
  : roles_(newArray(VTK_UNSIGNED_CHAR, nullptr, particles.size()))
{
  const Span<const Role> given = particles.allPoints().roles;
  auto* all = reinterpret_cast<Role*>(spanOf<unsigned char>(roles_).data);
  std::atomic<bool> anyFluid = false;
  std::atomic<bool> anyBody = false;
  for (std::size_t index = 0; index < particles.leaves().size(); ++index)
  {
    const ParticleSet::Leaf& leaf = particles.leaves()[index];
    if (leaf.size == 0)
    {
      continue;
    }
    const Chosen fluid(
      leaf, choice.fluid.types.empty() ? describedFluidOf(blocks.ofLeaf(index)) : choice.fluid);
    const Chosen body(leaf, choice.body);
    const Role other = !fluid.isSet()      ? Role::Particle
      : choice.takesWalls && !body.isSet() ? Role::Query
                                           : Role::Hidden;
    inParallel(
      leaf.size,
      [&](std::size_t begin, std::size_t end)
      {
        const Flags isFluid = fluid.flags(begin, end);
        const Flags isBody = body.flags(begin, end);
        const std::size_t first = leaf.firstId + begin;
        const std::size_t count = end - begin;
        Role* roles = all + first;
        const Role ofOthers = other;
        for (std::size_t id = 0; id < count; ++id)
        {
          const Role role = isFluid[id] != 0 ? Role::Particle : ofOthers;
          roles[id] = isBody[id] != 0 ? Role::Query : role;
        }
        for (std::size_t id = 0; given.size > 0 && id < count; ++id)
        {
          roles[id] = given.data[first + id] == Role::Particle ? roles[id] : Role::Hidden;
        }
        const auto note = [&](std::atomic<bool>& found, Role role)
        {
          if (!found && std::memchr(roles, static_cast<int>(role), count) != nullptr)
          {
            found = true;
          }
        };
        note(anyFluid, Role::Particle);
        note(anyBody, Role::Query);
      },
      kGrain);
  }
  hasFluid_ = particles.comm().any(anyFluid);
  hasBody_ = particles.comm().any(anyBody);
}

Span<const Role> WaterRoles::roles() const
{
  const Span<unsigned char> bytes = spanOf<unsigned char>(roles_);
  return hostSpan(reinterpret_cast<const Role*>(bytes.data), bytes.size);
}

} // namespace spindrift::filters
