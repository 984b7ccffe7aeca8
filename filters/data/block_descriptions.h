// The descriptions of a cloud's blocks, as all ranks see them.
#pragma once

#include "filters/data/particle_set.h"

#include <spindrift/description.h>

namespace spindrift::filters
{

/// The point arrays that a description can name.
enum class ArrayPart : std::uint8_t
{
  Supports,
  Masses,
  Densities,
  Radii,
  Velocities,
  Types
};

/// A point array that the user chose, or that the description names.
struct ArrayInUse
{
  /// Null if there is no such array.
  DataArray values;
  /// Empty if the blocks name different arrays.
  std::string name;
  /// The array's name in messages.
  std::string label;
  /// The factor that the values still need.
  double scale = 1;
  /// If the description names an array and `values` is null all the same, a sentence that says why.
  std::string fault;
};

/// Copies the parts that neither `description` nor `unlessIn` has.
void fillGaps(ParticleDescription& description, const ParticleDescription& from,
  const ParticleDescription& unlessIn = {});

struct GatheredDescriptions
{
  std::vector<ParticleDescription> own;
  std::vector<ParticleDescription> all;
};

class BlockDescriptions
{
public:
  /// Collective. Only the first one made of `particles` reads their field data, and asks the other
  /// ranks. `particles` must outlive this object.
  explicit BlockDescriptions(const ParticleSet& particles);

  /// The description of particles.leaves()[leaf]. What the leaf lacks comes from the other parts of
  /// its block, or from the composite dataset if no block has it.
  const ParticleDescription& ofLeaf(std::size_t leaf) const { return gathered_->own[leaf]; }

  /// One for each leaf with points, on any rank. A cloud without points has one all the same.
  const std::vector<ParticleDescription>& all() const { return gathered_->all; }

  /// The parts on which all blocks agree.
  ParticleDescription shared() const;

  /// Collective. The values of the array that each block names. A block that states one support
  /// radius or mass instead gives that value to its points.
  ArrayInUse array(ArrayPart part) const;

private:
  DataArray joined(ArrayPart part) const;

  const ParticleSet& particles_;
  std::shared_ptr<const GatheredDescriptions> gathered_;
};

} // namespace spindrift::filters
