#include "filters/data/coarse_coordinates.h"

#include "spindrift/detail/cloud_view.h"
#include "spindrift/detail/text.h"

#include <vtkPointSet.h>
#include <vtkPoints.h>

#include <iomanip>

namespace spindrift::filters
{
namespace
{

constexpr vtkIdType kSamplePerLeaf = 256;
/// The largest acceptable gap between adjacent floating-point values, in radii. At this gap,
/// rounding changes about one neighbor count in ten, given 50 neighbors per point.
constexpr double kCoarsestStepPerRadius = 1.0 / 500;
/// Warn only if more than this fraction of the points is coarse, and not for a few far outliers.
constexpr double kLeastShare = 0.05;

struct Coarseness
{
  double points = 0;
  double coarsePoints = 0;
  /// The widest gap between adjacent floating-point values, and the coordinate at which it occurs.
  double step = 0;
  double coordinate = 0;
  bool isFloat = false;

  Coarseness operator+(const Coarseness& other) const
  {
    Coarseness both = step >= other.step ? *this : other;
    both.points = points + other.points;
    both.coarsePoints = coarsePoints + other.coarsePoints;
    return both;
  }
};

double stepAt(double value, bool isFloat)
{
  const int digits =
    isFloat ? std::numeric_limits<float>::digits : std::numeric_limits<double>::digits;
  return value == 0 ? 0 : std::ldexp(1.0, std::ilogb(value) + 1 - digits);
}

/// Whether the value looks rounded. Rounding leaves the last three bits of the mantissa random,
/// while the coordinates of an exact lattice have zeros there.
bool usesLastBits(double value, bool isFloat)
{
  return value != 0 && std::fmod(value, 8 * stepAt(value, isFloat)) != 0;
}

bool varies(const std::vector<Position>& sample, std::size_t axis)
{
  return std::any_of(sample.begin(), sample.end(),
    [&](const Position& position) { return position[axis] != sample.front()[axis]; });
}

/// Whether these doubles were converted from floats, and so are no more precise than floats.
bool wereFloats(const std::vector<Position>& sample)
{
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    bool areFloats = true;
    bool wereRounded = false;
    for (const Position& position : sample)
    {
      const double x = position[axis];
      areFloats = areFloats && (x == 0 || std::fmod(x, stepAt(x, true)) == 0);
      wereRounded = wereRounded || usesLastBits(x, true);
    }
    if (varies(sample, axis) && !(areFloats && wereRounded))
    {
      return false;
    }
  }
  return true;
}

Coarseness coarsenessOf(const CloudView& cloud, const ParticleSet::Leaf& leaf, double radius)
{
  Coarseness result{ static_cast<double>(leaf.size) };
  auto* pointSet = vtkPointSet::SafeDownCast(leaf.data);
  const int type = pointSet != nullptr ? pointSet->GetPoints()->GetDataType() : VTK_VOID;
  if (type != VTK_FLOAT && type != VTK_DOUBLE)
  {
    return result;
  }
  std::vector<Position> sample;
  const vtkIdType draws = std::min(leaf.size, kSamplePerLeaf);
  for (vtkIdType draw = 0; draw < draws; ++draw)
  {
    const std::size_t id = leaf.firstId + (draws == leaf.size ? draw : scramble(draw) % leaf.size);
    if (cloud.is(id, kOriginals))
    {
      sample.push_back(cloud.position(id));
    }
  }
  result.isFloat = type == VTK_FLOAT || wereFloats(sample);
  const std::array<bool, 3> matters{ varies(sample, 0), varies(sample, 1), varies(sample, 2) };
  for (const Position& position : sample)
  {
    bool isCoarse = false;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      const double step = stepAt(position[axis], result.isFloat);
      if (matters[axis] && step > kCoarsestStepPerRadius * radius &&
        usesLastBits(position[axis], result.isFloat))
      {
        isCoarse = true;
        result = result + Coarseness{ 0, 0, step, position[axis], result.isFloat };
      }
    }
    result.coarsePoints += isCoarse ? result.points / static_cast<double>(draws) : 0;
  }
  return result;
}

} // namespace

std::string warningOfCoarseCoordinates(const ParticleSet& particles, double radius)
{
  Coarseness own;
  for (const ParticleSet::Leaf& leaf : particles.leavesWithPoints())
  {
    own = own + coarsenessOf(viewOf(particles.cloud()), leaf, radius);
  }
  const Coarseness all = particles.comm().gatherer().sum(own);
  if (radius == 0 || all.coarsePoints <= kLeastShare * all.points)
  {
    return {};
  }
  return text("The coordinates are too coarse for a radius of ", radius, ": near ",
    std::setprecision(3), all.coordinate, ", ", all.isFloat ? "floats" : "doubles", " are ",
    all.step, " apart, so rounding has moved the points and changed the results. ",
    all.isFloat ? "Have them written and read as doubles, or with" : "Have them written with",
    " an offset subtracted. Converting or moving them now restores nothing.");
}

} // namespace spindrift::filters
