// The caller's masses: checked, on the device, and in a unit that fits a float at any scale.
#pragma once

#include "core/search/search.h"

namespace spindrift
{

struct RelativeMasses
{
  /// Empty where every point has the unit.
  RealReader values;
  double unit;

  SPINDRIFT_HD double operator[](PointId id) const { return values ? values[id] / unit : 1; }
};

template <class Points>
struct SortedMass
{
  RelativeMasses masses;
  Points points;

  SPINDRIFT_HD typename Points::Real operator()(std::size_t slot) const
  {
    return static_cast<typename Points::Real>(masses[points.load(static_cast<Slot>(slot)).id]);
  }
};

template <class Device>
class StagedMasses
{
public:
  StagedMasses(const Search<Device>& search, const DensityParameters& parameters)
    : device_(search.device())
    , staged_(device_, parameters.masses)
    , relative_{ {}, parameters.mass }
  {
    if (staged_.reader())
    {
      survey_ = device_.sum(search.cloud().size, SurveyValue{ search.cloud(), staged_.reader() });
      checkValues(survey_, parameters.massName);
      const bool allEqual = survey_.smallest() == survey_.largest && survey_.largest > 0;
      relative_ = { allEqual ? RealReader{} : staged_.reader(),
        survey_.largest > 0 ? survey_.largest : 1 };
    }
  }

  const RelativeMasses& relative() const { return relative_; }
  bool differByAtMost(double ratio) const { return survey_.largest <= ratio * survey_.smallest(); }

  /// Empty where all are equal.
  template <class Points>
  auto sortedAs(const CellListView<Points>& list) const
  {
    return tabulate(
      device_, relative_.values ? list.size : 0, SortedMass<Points>{ relative_, list.points });
  }

private:
  Device& device_;
  StagedInput<Device> staged_;
  ValueSurvey survey_;
  RelativeMasses relative_;
};

} // namespace spindrift
