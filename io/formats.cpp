#include "io/binary/formats.h"
#include "io/format.h"

namespace spindrift::io
{

const std::vector<Format>& allFormats()
{
  static const std::vector<Format> formats{
    // Binary formats, known by their first bytes.
    binary::kDualSphysics, binary::kGsd, binary::kLas, binary::kBgeo, binary::kHdf5Snapshot,
    binary::kGadget2,

    // Text formats, from the most distinct to the least.
  };
  return formats;
}

} // namespace spindrift::io
