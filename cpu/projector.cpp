#include "cpu/backend.h"
#include "cpu/device.h"
#include "cpu/painting.h"

namespace spindrift
{
namespace
{

template <class Body>
__attribute__((flatten)) void loopPlainly(std::size_t begin, std::size_t end, const Body& body)
{
  for (std::size_t index = begin; index < end; ++index)
  {
    body(index);
  }
}

#ifdef __x86_64__
/// Unlike withFusingVectorsOf(), it fuses only where the body asks for it.
template <class Body>
__attribute__((flatten, target("avx2,fma"))) void loopWithAvx2(
  std::size_t begin, std::size_t end, const Body& body)
{
  loopPlainly(begin, end, body);
}
#endif

/// A Device whose costly loops may use AVX2, in which a row of a block is one vector.
template <bool HasAvx2>
class ProjectingDevice : public cpu::Device
{
public:
  explicit ProjectingDevice(const Progress& progress)
    : Device(progress)
    , progress_(progress)
  {
  }

  template <class Body>
  void forEachCostly(std::size_t size, const Body& body) const
  {
    constexpr std::size_t chunkSize = 128;
    forEachInChunksOf(chunkSize, size, body);
  }

  template <class Body>
  void forEachInChunksOf(std::size_t chunkSize, std::size_t size, const Body& body) const
  {
    const auto loop = [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end)
    {
      if constexpr (HasAvx2)
      {
        loopWithAvx2(begin, end, body);
      }
      else
      {
        loopPlainly(begin, end, body);
      }
    };
    cpu::Chunks(size, chunkSize).forEach(loop, progress_.paused());
  }

private:
  Progress progress_;
};

} // namespace

template <>
inline constexpr bool projection::kFuses<ProjectingDevice<true>> = true;

namespace
{

template <bool HasAvx2>
class PaintingProjector final : public projection::ProjectorOn<ProjectingDevice<HasAvx2>>
{
public:
  using Base = projection::ProjectorOn<ProjectingDevice<HasAvx2>>;

  PaintingProjector(const projection::Piece& piece, const Progress& progress)
    : Base(ProjectingDevice<HasAvx2>(progress), piece)
  {
  }

private:
  void addTo(double* grid, const projection::Frame& frame, const projection::Profile& profile,
    const projection::Load& load, double unit, const Progress& progress) override
  {
    if (frame.view.gridAxes == 2 &&
      cpu::layersFor(load.particles.cloud.size, frame.grid.size()) > 0)
    {
      cpu::paint(this->device(), frame, profile, load, this->memoryLimit(), grid, progress);
      return;
    }
    Base::addTo(grid, frame, profile, load, unit, progress);
  }
};

} // namespace

std::unique_ptr<projection::Projector> cpu::makeProjector(
  const projection::Piece& piece, const Progress& progress)
{
#ifdef __x86_64__
  // Highway takes vectors this wide only where there is fused multiply-add too.
  if (vectorBytes() >= 32)
  {
    return std::make_unique<PaintingProjector<true>>(piece, progress);
  }
#endif
  return std::make_unique<PaintingProjector<false>>(piece, progress);
}

} // namespace spindrift
