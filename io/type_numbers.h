#pragma once

#include "spindrift/particle_file.h"

#include <map>

namespace spindrift::io
{

/// Gives each label of a type one number for a whole series. An element's symbol gets its atomic
/// number. Other labels go on from 119, by the first frame that has them and then by the alphabet.
class TypeNumbers
{
public:
  /// Returns the labels of a frame of the series.
  using LabelsOf = std::function<std::vector<std::string>(std::size_t frame)>;

  /// Renumbers the types of frame `index`, which are 32-bit indices into its typeNames. The frames
  /// before it are asked for their labels only until all of its own are known.
  void renumber(ParticleFrame& frame, std::size_t index, const LabelsOf& labelsOf);

private:
  std::optional<std::int32_t> numberOf(const std::string& label) const;
  void learn(std::vector<std::string> labels);

  std::map<std::string, std::int32_t> otherLabels_;
  std::size_t learnedFrames_ = 0;
};

} // namespace spindrift::io
