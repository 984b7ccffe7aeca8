// Turns the cutoffs of pairs of types into the table that the pair rule reads.
#pragma once

#include "core/base/staging.h"
#include "spindrift/detail/pair_rule.h"

namespace spindrift
{

struct TabulatedCutoffs
{
  /// Throws if the cutoffs are bad.
  explicit TabulatedCutoffs(const SearchParameters& parameters);

  /// The types that are listed, in ascending order. All others share one more row and column.
  std::vector<std::int32_t> types;
  std::vector<double> cutoffs;
};

struct PlaceOfType
{
  const std::int32_t* typeOfPoint;
  const std::int32_t* listed;
  std::uint16_t count;

  SPINDRIFT_HD std::uint16_t operator()(std::size_t id) const
  {
    std::uint16_t place = 0;
    while (place < count && listed[place] != typeOfPoint[id])
    {
      ++place;
    }
    return place;
  }
};

template <class Device>
class TypeCutoffs
{
public:
  TypeCutoffs(Device& device, const SearchParameters& parameters)
  {
    if (parameters.typeCutoffs.empty())
    {
      return;
    }
    const TabulatedCutoffs table(parameters);
    const Staged<Device, const std::int32_t> types(device, parameters.types);
    const auto listed = uploaded(device, table.types);
    places_ = tabulate(device, parameters.types.size,
      PlaceOfType{ types.data(), listed.data(), static_cast<std::uint16_t>(listed.size()) });
    cutoffs_ = uploaded(device, table.cutoffs);
    side_ = listed.size() + 1;
  }

  CutoffTable table() const { return { places_.data(), cutoffs_.data(), side_ }; }

private:
  BufferOf<Device, std::uint16_t> places_;
  BufferOf<Device, double> cutoffs_;
  std::size_t side_ = 0;
};

} // namespace spindrift
