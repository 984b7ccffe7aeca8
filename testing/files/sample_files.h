// Makes files for the tests of the formats, and looks into the frames that come back.
#pragma once

#include "spindrift/particle_file.h"

#include <gmock/gmock.h>

#include <string_view>

namespace spindrift::test
{

/// A temporary folder, which is removed with its files.
class ScratchFolder
{
public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  std::string pathOf(const std::string& name) const { return folder_ + "/" + name; }
  /// Returns the file's path.
  std::string write(const std::string& name, std::string_view bytes) const;

private:
  std::string folder_;
};

std::string bytesOf(const std::string& path);
std::string gzipped(std::string_view bytes);

/// The path of a file of the reference data, such as "formats/lj.gsd". Empty if it is missing.
std::string referenceFile(const std::string& name);

/// Declares `path`, or skips the test.
#define SPINDRIFT_REFERENCE_FILE(path, name)                                                       \
  const std::string path = ::spindrift::test::referenceFile(name);                                 \
  if (path.empty())                                                                                \
  GTEST_SKIP() << "SPINDRIFT_REFERENCE_DATA does not hold " << (name)

std::vector<double> coordinatesOf(const ParticleFrame& frame);
/// Throws if the frame has no such array.
const ParticleArray& arrayOf(const ParticleFrame& frame, const std::string& name);
std::vector<double> numbersOf(const ParticleFrame& frame, const std::string& name);
std::vector<std::string> arrayNamesOf(const ParticleFrame& frame);

/// The first error or fault from opening a file and reading all its frames. Empty if there is none.
std::string problemWith(const std::string& path, FileFormat format = FileFormat::Auto);

} // namespace spindrift::test
