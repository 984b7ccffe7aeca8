// Tells the fluid and a body apart by their types. Unlike selectByType(), this reads the types as
// they are stored, since a measurement may take less time than converting them.
#pragma once

#include "filters/data/block_descriptions.h"

namespace spindrift::filters
{

struct TypeChoice
{
  std::string array;
  /// The array's name in messages.
  std::string label;
  /// Empty if nothing is chosen.
  std::vector<int> types;
};

struct WaterChoice
{
  /// If nothing is chosen, the described fluid, or else all points but the body's.
  TypeChoice fluid;
  TypeChoice body;
  /// Whether the body is all that is not fluid, while `body` chooses nothing.
  bool takesWalls = false;
};

/// The roles of WaterFrame::cloud.
class WaterRoles
{
public:
  /// Collective.
  WaterRoles(
    const ParticleSet& particles, const BlockDescriptions& blocks, const WaterChoice& choice);

  Span<const Role> roles() const;

  // On any rank.
  bool hasFluid() const { return hasFluid_; }
  bool hasBody() const { return hasBody_; }

private:
  DataArray roles_;
  bool hasFluid_ = false;
  bool hasBody_ = false;
};

} // namespace spindrift::filters
