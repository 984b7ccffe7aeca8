#pragma once

#include "cpu/buffer.h"
#include "engine/water/water_view.h"

namespace spindrift::water
{

/// This rank's fluid particles within a reach of each of some places. One pass picks the particles
/// near any place, and only those are sorted and searched.
class Neighborhoods
{
public:
  /// `water` and `places` must outlive this object.
  Neighborhoods(const WaterView& water, const std::vector<Position>& places, double reach);

  /// The number of picked particles.
  std::size_t picked() const { return ids_.size(); }
  std::size_t idOf(std::size_t particle) const { return ids_[particle]; }

  /// The picked particle's position minus the place.
  Position offsetOf(std::size_t particle, std::size_t place) const
  {
    const double* at = coordinates_.data() + 3 * particle;
    const Position position{ at[0], at[1], at[2] };
    return water_.isPeriodic() ? water_.periods().separation(position, places_[place])
                               : difference(position, places_[place]);
  }

  /// Calls visit(particle, offsetOf(particle, place)) for each picked particle near the place.
  template <class Visit>
  void forEachNear(std::size_t place, const Visit& visit) const
  {
    for (std::int64_t entry = offsets_[place]; entry < offsets_[place + 1]; ++entry)
    {
      const auto particle = static_cast<std::size_t>(neighbors_.data()[entry]);
      visit(particle, offsetOf(particle, place));
    }
  }

  /// Calls visit(place) for each place, in parallel.
  void forEachPlace(const std::function<void(std::size_t)>& visit) const;

  static constexpr std::size_t kPlacesPerChunk = 32;

private:
  void pick(double reach);

  const WaterView& water_;
  const std::vector<Position>& places_;
  std::vector<PointId> ids_;
  cpu::Buffer<double> coordinates_;
  std::vector<std::int64_t> offsets_;
  cpu::Buffer<PointId> neighbors_;
};

} // namespace spindrift::water
