// A checked WaterFrame, as the measurements read it.
#pragma once

#include "core/base/survey.h"
#include "cpu/chunks.h"
#include "spindrift/detail/periods.h"
#include "spindrift/kernels.h"
#include "spindrift/water.h"

namespace spindrift::water
{

/// Throws unless all three numbers are finite.
void checkFinite(const Position& vector, const std::string& name);

constexpr Edges kCoordinateAxes{ { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } };

struct Range
{
  double least = kInfinity;
  double most = -kInfinity;

  Range operator+(const Range& other) const
  {
    return { lesser(least, other.least), greater(most, other.most) };
  }
};

class WaterView
{
public:
  /// `frame` must outlive this object.
  explicit WaterView(const WaterFrame& frame);

  const WaterFrame& frame() const { return frame_; }
  const CloudView& cloud() const { return cloud_; }
  const Periods& periods() const { return periods_; }
  const Progress& progress() const { return progress_; }
  int dimension() const { return frame_.plane ? 2 : 3; }
  bool isPeriodic() const { return isPeriodic_; }

  bool isFluid(std::size_t id) const { return cloud_.givenRole(id) == Role::Particle; }

  // These throw unless the value is positive and finite.
  double support(std::size_t id) const { return supports_.of(id); }
  double density(std::size_t id) const { return densities_.of(id); }
  double volume(std::size_t id) const { return masses_.of(id) / density(id); }

  void prefetchVolume(std::size_t id) const
  {
    masses_.values.prefetch(id);
    densities_.values.prefetch(id);
  }

  /// The side of the cube, or in 2-D the square, of this volume.
  double spacingOf(double volume) const
  {
    return frame_.plane ? std::sqrt(volume) : std::cbrt(volume);
  }

  /// W over the kernel's shape, for this support radius.
  double kernelScale(double radius) const
  {
    return normalization_ / (radius * radius * (frame_.plane ? 1 : radius));
  }

  /// V W of a particle at this offset.
  double shareOf(std::size_t id, const Position& offset) const
  {
    const double radius = support(id);
    const double squared = dot(offset, offset);
    return squared < radius * radius
      ? volume(id) * kernelScale(radius) * kernelShape(frame_.kernel, squared, 1 / radius)
      : 0;
  }

  /// Collective. The support radii of the fluid and the body. Empty if each particle has its own,
  /// and there are no particles.
  Range supports() const;

  /// Collective. As supports(), but only of the particles for which mayReach(position, support)
  /// holds. A measurement takes its resolution from these, so this throws if they differ too much.
  Range supportsOf(const std::function<bool(const Position&, double)>& mayReach) const;

  /// The array, which must have this many values for each point.
  RealReader checked(const RealInput& values, int components, const std::string& name) const;

  /// The place, moved into the plane of a 2-D run.
  Position inPlane(const Position& place) const;

  /// The unit vector along the part of `direction` that lies in the plane of a 2-D run.
  Position directionOf(const Position& direction, const std::string& name) const;

  /// A right-handed frame of unit vectors that starts with `first`. In 2-D the last leaves the
  /// plane.
  Edges axesAlong(const Position& first) const;

  Position wrapped(const Position& position) const
  {
    return isPeriodic_ ? periods_.wrapped(position, originOf(frame_.box)) : position;
  }

  /// Calls visit(image, isInBox) for the position's image in the periodic box, and for its other
  /// images within `reach` of the box.
  template <class Visit>
  void forEachImage(const Position& position, double reach, const Visit& visit) const
  {
    if (!isPeriodic_)
    {
      visit(position, true);
      return;
    }
    const Position inBox = wrapped(position);
    const Position turns = periods_.turnsOf(difference(inBox, originOf(frame_.box)));
    std::array<int, 3> first{};
    std::array<int, 3> last{};
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      const double margin = reach / periods_.length[axis];
      first[axis] = margin > 0 && turns[axis] > 1 - margin ? -1 : 0;
      last[axis] = margin > 0 && turns[axis] < margin ? 1 : 0;
    }
    for (double z = first[2]; z <= last[2]; ++z)
    {
      for (double y = first[1]; y <= last[1]; ++y)
      {
        for (double x = first[0]; x <= last[0]; ++x)
        {
          visit(
            difference(inBox, periods_.displacementBy({ -x, -y, -z })), x == 0 && y == 0 && z == 0);
        }
      }
    }
  }

  /// Calls visit(result, index) in parallel, for each index below `size`. Returns the results of
  /// consecutive chunks, which do not depend on the number of threads.
  template <class Result, class Visit>
  std::vector<Result> inChunks(std::size_t size, std::size_t chunkSize, const Visit& visit) const
  {
    const cpu::Chunks chunks(size, chunkSize);
    std::vector<Result> results(chunks.count());
    chunks.forEach(
      [&](std::size_t chunk, std::size_t begin, std::size_t end)
      {
        Result result{};
        for (std::size_t index = begin; index < end; ++index)
        {
          visit(result, index);
        }
        results[chunk] = std::move(result);
      },
      progress_);
    return results;
  }

  /// Collective. The sum of visit(result, id) over the points of all ranks.
  template <class Result, class Visit>
  Result sum(const Visit& visit) const
  {
    const auto parts = inChunks<Result>(cloud_.size, kPointsPerChunk, visit);
    return frame_.gather.sum(std::accumulate(parts.begin(), parts.end(), Result{}));
  }

  static constexpr std::size_t kPointsPerChunk = 16384;

private:
  struct Positive
  {
    double of(std::size_t id) const
    {
      const double value = values ? scale * values[id] : scale;
      if (!(value > 0 && value < kInfinity))
      {
        refuse(id, value);
      }
      return value;
    }

    [[noreturn]] void refuse(std::size_t id, double value) const;

    double scale;
    RealReader values;
    const char* name;
  };

  Positive positive(const ScaledValues& given, const char* name) const;

  const WaterFrame& frame_;
  CloudView cloud_;
  Positive supports_;
  Positive masses_;
  Positive densities_;
  Periods periods_;
  bool isPeriodic_;
  double normalization_ = 0;
  Progress progress_;
};

[[noreturn]] void refuseNonFinite(const char* what, std::size_t id);

// These two throw unless the value is finite.

inline double pressureAt(const RealReader& pressures, std::size_t id)
{
  const double pressure = pressures[id];
  if (!std::isfinite(pressure))
  {
    refuseNonFinite("pressure", id);
  }
  return pressure;
}

inline Position velocityAt(const RealReader& velocities, std::size_t id)
{
  const Position velocity{ velocities[3 * id], velocities[3 * id + 1], velocities[3 * id + 2] };
  if (!isFinite(velocity))
  {
    refuseNonFinite("velocity", id);
  }
  return velocity;
}

/// a + scale * b
inline Position along(Position a, double scale, const Position& b)
{
  accumulate(a, scale, b);
  return a;
}

inline Bounds widened(const Bounds& box, double margin)
{
  return { along(box.lower, -margin, { 1, 1, 1 }), along(box.upper, margin, { 1, 1, 1 }) };
}

/// False for a position with a NaN.
inline bool isWithin(const Bounds& box, const Position& position)
{
  const auto on = [&](std::size_t axis)
  { return position[axis] >= box.lower[axis] && position[axis] <= box.upper[axis]; };
  return on(0) && on(1) && on(2);
}

inline double lengthOf(const Position& vector)
{
  return std::sqrt(dot(vector, vector));
}

inline Position coordinatesIn(const Edges& axes, const Position& vector)
{
  return { dot(axes[0], vector), dot(axes[1], vector), dot(axes[2], vector) };
}

} // namespace spindrift::water
