#include "filters/data/point_changes.h"

#include "spindrift/detail/text.h"

#include <vtkDataSet.h>

#include <cmath>
#include <set>

namespace spindrift::filters
{
namespace
{

/// Relative to the largest coordinate. Text files keep only six digits.
constexpr double kTolerance = 2e-5;
/// Points fill a length if they span this share of it, and no longer do below kClipped of that
/// span.
constexpr double kFilled = 0.8;
constexpr double kClipped = 0.75;

double lengthOf(const NotedPoints& points, std::size_t axis)
{
  return points.bounds[2 * axis + 1] - points.bounds[2 * axis];
}

void add(NotedPoints& total, const NotedPoints& part)
{
  for (std::size_t index = 0; part.count > 0 && index < 6; ++index)
  {
    const double bound = total.count > 0 ? total.bounds[index] : part.bounds[index];
    total.bounds[index] =
      index % 2 == 0 ? std::min(bound, part.bounds[index]) : std::max(bound, part.bounds[index]);
  }
  total.count += part.count;
}

NotedPoints extentOf(const ParticleSet::Leaf& leaf)
{
  NotedPoints points{ {}, static_cast<double>(leaf.size) };
  if (leaf.size > 0)
  {
    leaf.data->GetBounds(points.bounds.data());
  }
  return points;
}

} // namespace

NotedPoints extentOf(const ParticleSet& particles)
{
  NotedPoints own;
  for (const ParticleSet::Leaf& leaf : particles.leaves())
  {
    add(own, extentOf(leaf));
  }
  NotedPoints total;
  for (const NotedPoints& ofRank : particles.comm().each(own))
  {
    add(total, ofRank);
  }
  return total;
}

PointChanges::PointChanges(const ParticleSet& particles)
{
  struct Entry
  {
    unsigned block;
    std::optional<NotedPoints> then;
    NotedPoints now;
  };

  std::vector<Entry> entries;
  for (const ParticleSet::Leaf& leaf : particles.leaves())
  {
    entries.push_back({ leaf.block, notedPointsIn(leaf.data->GetFieldData()), extentOf(leaf) });
  }
  entries = particles.comm().all(entries);

  // A note is copied to every part that is made from its points, and must count once.
  std::set<std::tuple<double, double, std::array<double, 6>>> notes;
  std::set<double> shares;
  std::set<unsigned> notedBlocks;
  for (const auto& [block, then, now] : entries)
  {
    if (then)
    {
      notedBlocks.insert(block);
      shares.insert(then->share);
      then_.shares = std::max(then_.shares, then->shares);
      if (notes.emplace(then->share, then->count, then->bounds).second)
      {
        add(then_, *then);
      }
    }
  }
  for (const Entry& entry : entries)
  {
    add(now_, notedBlocks.count(entry.block) > 0 ? entry.now : NotedPoints());
  }
  if (static_cast<double>(shares.size()) < then_.shares || now_.count == 0)
  {
    then_ = now_;
  }
}

double PointChanges::tolerance() const
{
  double largest = 0;
  for (const double bound : then_.bounds)
  {
    largest = std::max(largest, std::fabs(bound));
  }
  return kTolerance * largest;
}

bool PointChanges::areMoved() const
{
  for (std::size_t index = 0; index < 6; ++index)
  {
    const double outward = (now_.bounds[index] - then_.bounds[index]) * (index % 2 == 0 ? -1 : 1);
    if (outward > tolerance() || (outward < -tolerance() && now_.count >= then_.count))
    {
      return true;
    }
  }
  return false;
}

std::optional<double> PointChanges::scale() const
{
  const auto sizeOf = [](const NotedPoints& points)
  { return lengthOf(points, 0) + lengthOf(points, 1) + lengthOf(points, 2); };
  const double factor = sizeOf(now_) / sizeOf(then_);
  bool isScaled = areMoved() && std::fabs(sizeOf(now_) - sizeOf(then_)) > 6 * tolerance();
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const double misfit = std::fabs(lengthOf(now_, axis) / factor - lengthOf(then_, axis));
    isScaled = isScaled && misfit <= 2 * tolerance();
  }
  return isScaled ? std::optional(factor) : std::nullopt;
}

bool PointChanges::areClipped(std::size_t axis, double length) const
{
  return lengthOf(then_, axis) > kFilled * length &&
    lengthOf(now_, axis) < kClipped * std::min(length, lengthOf(then_, axis));
}

std::string warningOfScale(const ParticleSet& particles, const std::string& label)
{
  const std::optional<double> factor = PointChanges(particles).scale();
  return factor ? text(label, " was used as it is, but the points have been scaled by ", *factor,
                    ". Scale the array too, with the Calculator, and choose the result.")
                : "";
}

} // namespace spindrift::filters
