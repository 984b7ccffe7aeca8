// Makes binary files, and checks what holds for every format.
#pragma once

#include "testing/files/fuzz.h"
#include "testing/files/sample_files.h"

#include <algorithm>

namespace spindrift::test
{

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsNan;

/// The bytes of the values, on a little-endian machine.
template <class T>
std::string packed(const std::vector<T>& values, bool isBigEndian = false)
{
  std::string bytes;
  for (const T& value : values)
  {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    std::reverse(bytes.end() - (isBigEndian ? sizeof value : 0), bytes.end());
  }
  return bytes;
}

inline std::string padded(std::string bytes, std::size_t size, char padding = '\0')
{
  bytes.resize(size, padding);
  return bytes;
}

template <class T>
std::string patched(std::string bytes, std::size_t offset, T value)
{
  return bytes.replace(offset, sizeof value, packed<T>({ value }));
}

ParticleFrame frameIn(const std::string& path, std::size_t frame = 0);
std::string problemIn(const std::string& bytes, FileFormat format);

/// Checks a frame of the reference data.
void expectPoints(
  const ParticleFrame& frame, std::size_t count, const std::array<double, 3>& first);

/// Shares must add up to the frame, and a skipped array must leave the others as they are.
void expectPartsAgree(const std::string& path, std::size_t frame = 0);

/// The first `lengths` starts of `bytes` must each give an error that names an offset.
void expectCutsAreNoticed(const std::string& bytes, FileFormat format, std::size_t lengths);

} // namespace spindrift::test
