// Finds the few floating bodies that may be near a place, among many.
#pragma once

#include "core/flow/facet_tree.h"

namespace spindrift::flow
{

/// Each axis is cut into slabs, and a slab has a bit for each group whose box reaches into it. The
/// slabs repeat, so that a few of them serve a scene of any size.
struct BodySieve
{
  static constexpr int kSlabs = 64;
  static constexpr int kGroupsPerWord = 64;

  /// Without these, every group passes.
  const std::uint64_t* words = nullptr;
  int wordsPerSlab = 0;
  float slabsPerLength = 0;

  BodySieve() = default;
  /// For places within `reach` of a body.
  BodySieve(std::size_t bodies, double reach)
    : wordsPerSlab(
        bodies > 0 ? static_cast<int>(kFirstBodyGroup + bodies - 1) / kGroupsPerWord + 1 : 0)
    , slabsPerLength(static_cast<float>(1 / reach))
  {
  }

  std::size_t size() const { return std::size_t{ 3 } * kSlabs * wordsPerSlab; }

  /// The words for the bodies in these poses.
  std::vector<std::uint64_t> wordsFor(const FacetTrees& trees, const std::vector<Pose>& poses) const
  {
    std::vector<std::uint64_t> filled(size());
    for (int group = kFirstBodyGroup; group < trees.groups; ++group)
    {
      const Pose& pose = poses[group - kFirstBodyGroup];
      const FacetNode& box = trees.nodes[trees.roots[group]];
      const Vector centre = pose.move(box.centre);
      for (int axis = 0; axis < 3; ++axis)
      {
        const auto& [x, y, z] = pose.rotation[axis];
        const float half = kRounding / slabsPerLength +
          dot(Vector{ std::fabs(x), std::fabs(y), std::fabs(z) }, box.halfSize);
        const int first = slabOf(centre[axis] - half);
        const int last = lesser(slabOf(centre[axis] + half), first + kSlabs - 1);
        for (int slab = first; slab <= last; ++slab)
        {
          filled[indexOf(axis, slab) + group / kGroupsPerWord] |= std::uint64_t{ 1 }
            << group % kGroupsPerWord;
        }
      }
    }
    return filled;
  }

  /// The next group that may be in reach, or one beyond all groups. All the walls' groups pass.
  SPINDRIFT_HD int after(int group, const Vector& place) const
  {
    int next = group + 1;
    for (; words != nullptr && next >= kFirstBodyGroup && next < wordsPerSlab * kGroupsPerWord;
         next += kGroupsPerWord - next % kGroupsPerWord)
    {
      const std::uint64_t* own = words + next / kGroupsPerWord;
      const std::uint64_t bits = own[indexOf(0, slabOf(place[0]))] &
        own[indexOf(1, slabOf(place[1]))] & own[indexOf(2, slabOf(place[2]))];
      if (const std::uint64_t later = bits >> next % kGroupsPerWord; later != 0)
      {
        return next + lowestBit(later);
      }
    }
    return next;
  }

private:
  /// Lengthens the reach.
  static constexpr float kRounding = 1.05F;

  SPINDRIFT_HD int slabOf(float coordinate) const
  {
    // In this order, a NaN gives a number too.
    return static_cast<int>(std::floor(lesser(greater(-1e9F, coordinate * slabsPerLength), 1e9F)));
  }

  SPINDRIFT_HD int indexOf(int axis, int slab) const
  {
    return (axis * kSlabs + (slab & (kSlabs - 1))) * wordsPerSlab;
  }
};

} // namespace spindrift::flow
