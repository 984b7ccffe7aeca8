#include "filters/data/described_box.h"

#include "filters/data/point_changes.h"
#include "spindrift/detail/text.h"

#include <cmath>

namespace spindrift::filters
{
namespace
{

/// Edges that differ by less than this share of their length are the same to six digits.
constexpr double kTolerance = 1e-5;

constexpr const char* kRemedy = "Set Periodic and PeriodicBox, or turn off BoxFromData.";

double lengthOf(const std::array<double, 3>& edge)
{
  return std::hypot(edge[0], edge[1], edge[2]);
}

/// Whether `other` repeats as `box` does, along each edge where `box` repeats.
bool hasPeriodsOf(const PeriodicBox& other, const PeriodicBox& box)
{
  bool isSame = true;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const auto a = edgesOf(box)[axis];
    const auto b = edgesOf(other)[axis];
    const double misfit = lengthOf({ a[0] - b[0], a[1] - b[1], a[2] - b[2] });
    isSame = isSame && !(box.periodic[axis] && misfit > kTolerance * lengthOf(a));
  }
  return isSame;
}

std::string warningOfChanges(const ParticleSet& particles, const PeriodicBox& box)
{
  const PointChanges changes(particles);
  bool areClipped = false;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    // Points fill either the tilted box itself, or a brick of the same volume.
    double whole = 0;
    double brick = 0;
    for (std::size_t edge = 0; edge < 3; ++edge)
    {
      const double along = box.periodic[edge] ? std::fabs(edgesOf(box)[edge][axis]) : 0;
      whole += along;
      brick = std::max(brick, along);
    }
    areClipped = areClipped ||
      (whole > 0 && (changes.areClipped(axis, whole) || changes.areClipped(axis, brick)));
  }
  if (!changes.areMoved() && !areClipped)
  {
    return {};
  }
  return text("The points were ", changes.areMoved() ? "moved, turned or scaled" : "clipped",
    " after their periodic box was described, and that box (", wordsFor(box), ") was still used. ",
    kRemedy);
}

} // namespace

bool repeatAlike(const PeriodicBox& a, const PeriodicBox& b)
{
  return a.periodic == b.periodic && hasPeriodsOf(a, b);
}

bool hasOnlyAxes(const PeriodicBox& typed)
{
  return isPeriodic(typed) && typed.bounds == std::array<double, 6>{} && !typed.edges;
}

BoxChoice chooseBox(
  const ParticleSet& particles, const BlockDescriptions& blocks, const PeriodicBox& typed)
{
  const bool hasTypedSize = isPeriodic(typed) && !hasOnlyAxes(typed);
  std::optional<PeriodicBox> described;
  bool isOfAllBlocks = true;
  for (const ParticleDescription& block : blocks.all())
  {
    PeriodicBox box = block.box.value_or(PeriodicBox());
    if (hasTypedSize && isPeriodic(box) && !hasPeriodsOf(box, typed))
    {
      return { typed, false,
        text("PeriodicBox (", wordsFor(typed), ") is not the box that the data describes (",
          wordsFor(box),
          "). Set Periodic to 0, 0, 0 for the data's box, or turn off BoxFromData to keep yours "
          "without this warning.") };
    }
    box.periodic = block.box && isPeriodic(typed) ? typed.periodic : box.periodic;
    if (hasTypedSize || !isPeriodic(box))
    {
      isOfAllBlocks = false;
      continue;
    }
    if (described && !repeatAlike(box, *described))
    {
      throw Error(
        text("The blocks are searched together, but have different boxes: ", wordsFor(*described),
          ", and ", wordsFor(box), ". Take them one by one with Extract Block. Or: ", kRemedy));
    }
    described = described.value_or(box);
  }
  if (!described)
  {
    return { typed };
  }
  return { *described, true,
    isOfAllBlocks ? warningOfChanges(particles, *described)
                  : text("Only some blocks have a periodic box (", wordsFor(*described),
                      "), and it was used for all. ", kRemedy) };
}

std::string wordsFor(const PeriodicBox& box)
{
  const Edges edges = edgesOf(box);
  std::string axes;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    axes += box.periodic[axis] ? text(axes.empty() ? "" : ", ", "xyz"[axis]) : "";
  }
  return text(lengthOf(edges[0]), " x ", lengthOf(edges[1]), " x ", lengthOf(edges[2]),
    isTilted(box) ? ", tilted" : "", axes.empty() ? ", open" : ", periodic in " + axes);
}

} // namespace spindrift::filters
