#include "core/analyses/projection/projector_on.h"
#include "cpu/backend.h"
#include "cpu/device.h"

namespace spindrift
{

#ifdef __x86_64__
namespace
{

template <class Body>
__attribute__((flatten, target("avx2,fma"))) void loopWithAvx2(
  std::size_t begin, std::size_t end, const Body& body)
{
  for (std::size_t index = begin; index < end; ++index)
  {
    body(index);
  }
}

/// A Device whose costly loops use AVX2, in which a row of a block is one vector.
class Avx2Device : public cpu::Device
{
public:
  explicit Avx2Device(const Progress& progress)
    : Device(progress)
    , progress_(progress)
  {
  }

  template <class Body>
  void forEachCostly(std::size_t size, const Body& body) const
  {
    constexpr std::size_t chunkSize = 128;
    const auto loop = [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end)
    { loopWithAvx2(begin, end, body); };
    cpu::Chunks(size, chunkSize).forEach(loop, progress_.paused());
  }

private:
  Progress progress_;
};

} // namespace

template <>
inline constexpr bool projection::kFuses<Avx2Device> = true;
#endif

std::unique_ptr<projection::Projector> cpu::makeProjector(
  const projection::Piece& piece, const Progress& progress)
{
#ifdef __x86_64__
  // Highway takes vectors this wide only where there is fused multiply-add too.
  if (vectorBytes() >= 32)
  {
    return std::make_unique<projection::ProjectorOn<Avx2Device>>(Avx2Device(progress), piece);
  }
#endif
  return std::make_unique<projection::ProjectorOn<Device>>(Device(progress), piece);
}

} // namespace spindrift
