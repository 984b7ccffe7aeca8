#include "core/analyses/projection/projector_on.h"
#include "cpu/backend.h"
#include "cpu/device.h"
#include "cpu/vector_width.h"

namespace spindrift::cpu
{
namespace
{

/// A Device whose costly loops are compiled for the processor's widest vectors.
class VectorDevice : public Device
{
public:
  explicit VectorDevice(const Progress& progress)
    : Device(progress)
    , progress_(progress)
  {
  }

  template <class Body>
  void forEachCostly(std::size_t size, const Body& body) const
  {
    constexpr std::size_t chunkSize = 128;
    Chunks(size, chunkSize)
      .forEach(
        [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end)
        {
          withVectorsOf(vectorBytes_,
            [&](auto /*width*/)
            {
              for (std::size_t index = begin; index < end; ++index)
              {
                body(index);
              }
            });
        },
        progress_.paused());
  }

private:
  Progress progress_;
  std::size_t vectorBytes_ = vectorBytes();
};

} // namespace

std::unique_ptr<projection::Projector> makeProjector(
  const projection::Piece& piece, const Progress& progress)
{
  return std::make_unique<projection::ProjectorOn<VectorDevice>>(VectorDevice(progress), piece);
}

} // namespace spindrift::cpu
