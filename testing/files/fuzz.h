#pragma once

#include "spindrift/particle_file.h"

#include <string_view>

namespace spindrift::test
{

/// Reads seeded mutations of `sample`, which must be a sound file. Each must give an Error that
/// names the file, or frames whose arrays and description agree with their points. The environment
/// variable SPINDRIFT_FUZZ_ROUNDS replaces `rounds`, for a long run under the sanitizers.
void fuzz(std::string_view sample, FileFormat format, const std::string& fileName = "sample",
  int rounds = 500);

} // namespace spindrift::test
