#include "filters/data/block_descriptions.h"

#include "filters/data/stored_description.h"
#include "io/packing.h"
#include "spindrift/detail/text.h"

#include <vtkDataSet.h>
#include <vtkPointData.h>

#include <map>

namespace spindrift::filters
{
namespace
{

using Parts = ParticleDescription;

template <class Value>
bool has(const Parts& description, Value Parts::*part)
{
  static const Parts none;
  return description.*part != none.*part;
}

/// The descriptions of all ranks, in rank order.
std::vector<Parts> gathered(const Communicator& comm, const std::vector<Parts>& own)
{
  std::vector<char> bytes;
  for (const Parts& description : own)
  {
    io::pack(bytes, description);
  }
  bytes = comm.all(bytes);
  std::vector<Parts> all;
  for (std::string_view rest(bytes.data(), bytes.size()); !rest.empty();)
  {
    io::unpack(rest, all.emplace_back());
  }
  return all;
}

/// What one block says about one of its arrays.
struct Statement
{
  std::string array;
  /// The value of all points, if the block states one.
  std::optional<double> common = {};
  double scale = 1;
};

Statement statementOf(const Parts& description, ArrayPart part)
{
  switch (part)
  {
    case ArrayPart::Supports:
      return { description.supportArray, description.supportRadius, description.supportScale };
    case ArrayPart::Masses:
      return { description.massArray, description.mass };
    case ArrayPart::Densities:
      return { description.densityArray };
    case ArrayPart::Radii:
      return { description.radiusArray };
    case ArrayPart::Velocities:
      return { description.velocityArray };
    case ArrayPart::Types:
      break;
  }
  return { description.typeArray };
}

const char* contentsOf(ArrayPart part)
{
  constexpr std::array contents{ "support radii", "masses", "densities", "radii", "velocities",
    "types" };
  return contents.at(static_cast<std::size_t>(part));
}

int componentsOf(ArrayPart part)
{
  return part == ArrayPart::Velocities ? 3 : 1;
}

std::shared_ptr<const GatheredDescriptions> gather(const ParticleSet& particles)
{
  struct Place
  {
    unsigned block;
    bool hasPoints;
  };

  const Communicator& comm = particles.comm();
  std::vector<Parts> own;
  std::vector<Parts> all;
  std::vector<Place> places;
  for (const ParticleSet::Leaf& leaf : particles.leaves())
  {
    places.push_back({ leaf.block, leaf.size > 0 });
    own.push_back(descriptionIn(leaf.data->GetFieldData()));
  }
  places = comm.all(places);
  std::vector<Parts> leaves = gathered(comm, own);
  std::map<unsigned, Parts> ofBlock;
  Parts ofAnyBlock;
  for (std::size_t index = 0; index < leaves.size(); ++index)
  {
    fillGaps(ofBlock[places[index].block], leaves[index]);
    fillGaps(ofAnyBlock, leaves[index]);
  }
  // Group Datasets copies the first block's field data to the composite dataset, so a part from
  // there counts only if no block has it.
  Parts ofWhole;
  for (const Parts& whole : gathered(comm, { descriptionIn(particles.fieldData().front()) }))
  {
    fillGaps(ofWhole, whole, ofAnyBlock);
  }
  const auto complete = [&](Parts& description, unsigned block)
  {
    fillGaps(description, ofBlock[block]);
    fillGaps(description, ofWhole);
  };
  for (std::size_t index = 0; index < own.size(); ++index)
  {
    complete(own[index], particles.leaves()[index].block);
  }
  for (std::size_t index = 0; index < leaves.size(); ++index)
  {
    if (places[index].hasPoints)
    {
      complete(all.emplace_back(std::move(leaves[index])), places[index].block);
    }
  }
  if (all.empty())
  {
    fillGaps(all.emplace_back(ofAnyBlock), ofWhole);
  }
  return std::make_shared<GatheredDescriptions>(
    GatheredDescriptions{ std::move(own), std::move(all) });
}

} // namespace

void fillGaps(Parts& description, const Parts& from, const Parts& unlessIn)
{
  io::forEachMember<Parts>(
    [&](auto part)
    {
      if (!has(description, part) && !has(unlessIn, part))
      {
        description.*part = from.*part;
      }
    });
}

BlockDescriptions::BlockDescriptions(const ParticleSet& particles)
  : particles_(particles)
{
  auto& kept = particles.gatheredDescriptions();
  kept = kept ? kept : gather(particles);
  gathered_ = kept;
}

ParticleDescription BlockDescriptions::shared() const
{
  Parts shared;
  io::forEachMember<Parts>(
    [&](auto part)
    {
      const auto& first = all().front().*part;
      if (std::all_of(
            all().begin(), all().end(), [&](const Parts& block) { return block.*part == first; }))
      {
        shared.*part = first;
      }
    });
  return shared;
}

ArrayInUse BlockDescriptions::array(ArrayPart part) const
{
  const Statement first = statementOf(all().front(), part);
  bool isNamed = false;
  bool isAlike = true;
  bool isComplete = true;
  for (const Parts& block : all())
  {
    const Statement statement = statementOf(block, part);
    isNamed = isNamed || !statement.array.empty();
    isAlike = isAlike && statement.array == first.array && statement.scale == first.scale;
    isComplete = isComplete && (!statement.array.empty() || statement.common);
  }
  ArrayInUse result;
  if (!isNamed)
  {
    return result;
  }
  if (!isComplete)
  {
    result.fault = text("Only some blocks describe their ", contentsOf(part), ".");
    return result;
  }

  std::vector<std::string> lacking;
  for (std::size_t index = 0; lacking.empty() && index < gathered_->own.size(); ++index)
  {
    const ParticleSet::Leaf& leaf = particles_.leaves()[index];
    const std::string name = statementOf(ofLeaf(index), part).array;
    vtkDataArray* array = leaf.data->GetPointData()->GetArray(name.c_str());
    if (leaf.size > 0 && !name.empty() &&
      (array == nullptr || array->GetNumberOfComponents() != componentsOf(part) ||
        array->GetNumberOfTuples() != leaf.size))
    {
      lacking.push_back(name);
    }
  }
  lacking = particles_.comm().firstTexts(lacking);
  if (!lacking.empty())
  {
    result.fault = text("The description has the ", contentsOf(part), " in the point array \"",
      lacking.front(), "\", which the input has lost.");
    return result;
  }
  result.label = text("The described array of ", contentsOf(part));
  if (isAlike)
  {
    result.name = first.array;
    result.label += text(" \"", first.array, "\"");
    result.scale = first.scale;
  }
  result.values = isAlike ? particles_.pointField(result.name, result.label) : joined(part);
  return result;
}

DataArray BlockDescriptions::joined(ArrayPart part) const
{
  DataArray values = newArray(VTK_DOUBLE, nullptr, particles_.size(), componentsOf(part));
  for (std::size_t index = 0; index < gathered_->own.size(); ++index)
  {
    const ParticleSet::Leaf& leaf = particles_.leaves()[index];
    const Statement statement = statementOf(ofLeaf(index), part);
    double* first = spanOf<double>(values).data + leaf.firstId * componentsOf(part);
    if (leaf.size > 0 && statement.array.empty())
    {
      std::fill_n(first, leaf.size, *statement.common);
    }
    else if (leaf.size > 0)
    {
      copyTuples(leaf.data->GetPointData()->GetArray(statement.array.c_str()), 0, leaf.size, values,
        leaf.firstId);
      std::for_each_n(first, leaf.size, [&](double& value) { value *= statement.scale; });
    }
  }
  return values;
}

} // namespace spindrift::filters
