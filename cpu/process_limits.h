#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace spindrift::cpu
{

/// In a file of /proc or /sys, the number that follows a word, or with no word the first. "max" is
/// no number.
std::optional<double> numberIn(const std::filesystem::path& path, const std::string& key = {});

/// The bytes that `ulimit` leaves this process, which may be infinite. `root` holds proc.
double roomUnderUlimits(const char* root = "/");

} // namespace spindrift::cpu
