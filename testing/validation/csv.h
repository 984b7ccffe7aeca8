#pragma once

#include <filesystem>
#include <fstream>

namespace spindrift::test
{

inline std::ofstream openCsv(const std::filesystem::path& path)
{
  std::ofstream file(path);
  if (!file)
  {
    throw std::runtime_error("Cannot write " + path.string());
  }
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.precision(9);
  return file;
}

} // namespace spindrift::test
