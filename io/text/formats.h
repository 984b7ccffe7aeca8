// The text formats, and PLY.
#pragma once

#include "io/format.h"

namespace spindrift::io
{

bool isLammpsDump(std::string_view head);
std::unique_ptr<FormatReader> openLammpsDump(const std::string& path);

bool isXyz(std::string_view head);
std::unique_ptr<FormatReader> openXyz(const std::string& path);

bool isPly(std::string_view head);
std::unique_ptr<FormatReader> openPly(const std::string& path);

bool isTable(std::string_view head);
std::unique_ptr<FormatReader> openTable(const std::string& path);

} // namespace spindrift::io
