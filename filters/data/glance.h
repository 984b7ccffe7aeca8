// Quick looks at a large cloud. If one confirms the usual case, it spares several passes over all
// points. Otherwise it tells nothing.
#pragma once

#include "engine/cloud/whole_cloud.h"
#include "filters/data/particle_set.h"
#include "spindrift/detail/periods.h"
#include "spindrift/kernels.h"
#include "spindrift/water.h"

namespace spindrift::filters
{

class Glance
{
public:
  explicit Glance(const ParticleSet& particles)
    : cloud_(particles.allPoints())
  {
    const CloudView cloud = viewOf(cloud_);
    const bool isWorthIt = particles.comm().isSerial() && cloud.size >= kFewestPoints;
    for (std::size_t draw = 0; isWorthIt && draw < kDraws; ++draw)
    {
      if (const std::size_t id = scramble(draw) % cloud.size; cloud.role(id) == Role::Particle)
      {
        sample_.push_back(cloud.position(id));
        bounds_ = bounds_ + Bounds{ sample_.back(), sample_.back() };
      }
    }
  }

  /// Whether the cloud is certainly in three dimensions, for a search with this radius.
  bool isSolid(double radius) const
  {
    if (sample_.size() < kDraws / 2 || !(radius > 0 && bounds_.largestExtent() > 16 * radius))
    {
      return false;
    }
    SearchParameters parameters;
    parameters.radius = radius;
    const Cloud sample{ hostSpan(sample_.front().data(), 3 * sample_.size()), {} };
    return WholeCloud(sample, parameters, AllGather()).summary().dimension == 3;
  }

  /// Whether the cloud is solid, most particles have others within `radius`, and those inside are
  /// packed at this spacing if one is given.
  bool isPacked(double radius, std::optional<double> spacing, const PeriodicBox& box) const
  {
    const double support = spacing ? 3 * *spacing : radius;
    if (!isSolid(support) || support > 10 * radius || Periods(box).isShortFor(support))
    {
      return false;
    }
    WaterFrame frame;
    frame.cloud = cloud_;
    frame.supports = { support };
    frame.masses = { 1 };
    frame.box = box;
    frame.execution.progress = [](double /*share*/)
    {
      checkAbort();
      return true;
    };
    std::vector<double> densities = readProbes(frame, sample_, {}).fills;
    std::sort(densities.begin(), densities.end());
    const double alone = kernelNormalization(frame.kernel, 3) / power<3>(support);
    const double fill = spacing ? densities[densities.size() * 3 / 4] * power<3>(*spacing) : 1;
    return densities[densities.size() / 10] > 1.01 * alone && fill > 0.85 && fill < 1.2;
  }

private:
  static constexpr std::size_t kFewestPoints = 250000;
  static constexpr std::size_t kDraws = 64;

  Cloud cloud_;
  std::vector<Position> sample_;
  Bounds bounds_;
};

} // namespace spindrift::filters
