// The binary formats. docs/binary-formats.md says what is read from each.
#pragma once

#include "io/format.h"

namespace spindrift::io::binary
{

extern const Format kBgeo;
extern const Format kDualSphysics;
extern const Format kGadget2;
extern const Format kGsd;
extern const Format kHdf5Snapshot;
extern const Format kLas;

} // namespace spindrift::io::binary
