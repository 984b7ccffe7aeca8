#include "filters/data/fluid_selection.h"

#include "spindrift/detail/cloud_view.h"
#include "spindrift/detail/text.h"

#include <vtkDataSet.h>
#include <vtkPointData.h>

#include <atomic>

namespace spindrift::filters
{
namespace
{

bool hasWalls(const ParticleDescription& block)
{
  return block.spacing || block.supportRadius;
}

Role roleOfNonFluid(const ParticleDescription& block, const NonFluidRoles& nonFluid)
{
  if (block.typeArray.empty() || block.fluidTypes.empty())
  {
    return Role::Particle;
  }
  return hasWalls(block) ? nonFluid.walls : nonFluid.others;
}

/// Gives `role` to the points that are not fluid. Returns whether any is fluid.
bool markNonFluid(vtkDataArray* array, const std::vector<int>& fluidTypes, Role role, Role* roles)
{
  const DataArray values =
    converted(array, array->GetDataType() == VTK_FLOAT ? VTK_FLOAT : VTK_DOUBLE);
  const RealReader types = readerOf(realInput(values));
  std::atomic<bool> hasFluid = false;
  inParallel(static_cast<std::size_t>(array->GetNumberOfTuples()),
    [&](std::size_t begin, std::size_t end)
    {
      bool isFound = false;
      for (std::size_t id = begin; id < end; ++id)
      {
        const bool isFluid = std::count(fluidTypes.begin(), fluidTypes.end(), types[id]) > 0;
        isFound = isFound || isFluid;
        if (!isFluid)
        {
          roles[id] = roles[id] == Role::Particle ? role : Role::Hidden;
        }
      }
      if (isFound)
      {
        hasFluid = true;
      }
    });
  return hasFluid;
}

std::string wordsFor(const ParticleDescription& block, Role role)
{
  std::string words;
  for (const int type : block.fluidTypes)
  {
    words += text(words.empty() ? "" : ", ", type);
    if (const auto index = static_cast<std::size_t>(type);
        index < block.typeNames.size() && !block.typeNames[index].empty())
    {
      words += " = " + block.typeNames[index];
    }
  }
  return text("\"", block.typeArray, "\" ", words,
    role == Role::Source ? ", with the walls as neighbors" : " only");
}

} // namespace

FluidSelection selectFluid(
  ParticleSet& particles, const BlockDescriptions& blocks, const NonFluidRoles& nonFluid)
{
  const auto& all = blocks.all();
  const auto first = std::find_if(all.begin(), all.end(),
    [&](const auto& block) { return roleOfNonFluid(block, nonFluid) != Role::Particle; });
  if (first == all.end() || !particles.comm().any(particles.size() > 0))
  {
    return {};
  }

  const Span<const Role> given = particles.allPoints().roles;
  std::vector<Role> roles(given.data, given.data + given.size);
  roles.resize(particles.size(), Role::Particle);
  std::vector<std::string> lacking;
  bool hasFluid = false;
  for (std::size_t index = 0; index < particles.leaves().size(); ++index)
  {
    const ParticleSet::Leaf& leaf = particles.leaves()[index];
    const ParticleDescription& block = blocks.ofLeaf(index);
    const Role role = roleOfNonFluid(block, nonFluid);
    vtkDataArray* types = leaf.data->GetPointData()->GetArray(block.typeArray.c_str());
    if (leaf.size == 0 || role == Role::Particle)
    {
      hasFluid = hasFluid || leaf.size > 0;
    }
    else if (types == nullptr || types->GetNumberOfValues() != leaf.size ||
      types->GetNumberOfComponents() != 1)
    {
      lacking.push_back(block.typeArray);
      hasFluid = true;
    }
    else
    {
      hasFluid = markNonFluid(types, block.fluidTypes, role, &roles[leaf.firstId]) || hasFluid;
    }
  }
  lacking = particles.comm().firstTexts(lacking);
  hasFluid = particles.comm().any(hasFluid);
  if (!hasFluid && !hasWalls(*first))
  {
    // Without any gas, the user means the stars or the dark matter.
    return {};
  }
  particles.selectRoles(std::move(roles));
  if (!lacking.empty())
  {
    return { {},
      text("The description tells the fluid by the point array \"", lacking.front(),
        "\", which the input has lost, so all those points were taken as fluid. Keep that array, "
        "or choose a TypeArray.") };
  }
  return { wordsFor(*first, roleOfNonFluid(*first, nonFluid)),
    hasFluid ? ""
             : "No point has a type that the description calls fluid. To take other points, choose "
               "a TypeArray." };
}

} // namespace spindrift::filters
