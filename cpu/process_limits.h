#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace spindrift::cpu
{

/// Reads the number after the word `key` in a file of /proc or /sys, or the first number if `key`
/// is empty. Returns nothing if there is no number there, as with "max".
std::optional<double> numberIn(const std::filesystem::path& path, const std::string& key = {});

/// The bytes that `ulimit` leaves this process, which may be infinite. `root` is the folder that
/// holds proc.
double roomUnderUlimits(const char* root = "/");

} // namespace spindrift::cpu
