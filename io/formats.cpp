#include "io/binary/formats.h"
#include "io/format.h"
#include "io/text/formats.h"

namespace spindrift::io
{

const std::vector<Format>& allFormats()
{
  static const std::vector<Format> formats{
    // Binary formats, known by their first bytes.
    binary::kDualSphysics,
    binary::kGsd,
    binary::kLas,
    binary::kBgeo,
    binary::kHdf5Snapshot,
    binary::kGadget2,

    // Text formats, from the most distinct to the least.
    { FileFormat::Ply, "PLY", isPly, openPly },
    { FileFormat::LammpsDump, "LAMMPS dump", isLammpsDump, openLammpsDump },
    { FileFormat::Xyz, "XYZ", isXyz, openXyz },
    { FileFormat::Table, "table of points", isTable, openTable },
  };
  return formats;
}

} // namespace spindrift::io
