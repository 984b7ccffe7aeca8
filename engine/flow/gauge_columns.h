// The table of a run's gauges, as every front end gives it.
#pragma once

#include "spindrift/dam_break_results.h"
#include "spindrift/detail/text.h"

#include <algorithm>
#include <functional>

namespace spindrift::flow
{

struct GaugeColumn
{
  std::string name;
  int components;
  std::function<const double*(const GaugeSample&)> valuesIn;

  /// `values` gets a row for each sample.
  void fill(const GaugeSample* samples, std::size_t count, double* values) const
  {
    for (std::size_t row = 0; row < count; ++row)
    {
      std::copy_n(valuesIn(samples[row]), components, values + row * components);
    }
  }
};

/// For samples of this shape. A dam break has a front, and loses no water.
inline std::vector<GaugeColumn> gaugeColumns(const GaugeSample& shape, bool isDamBreak)
{
  using Sample = GaugeSample;
  std::vector<GaugeColumn> columns;
  const auto addOne = [&](const char* name, double Sample::*member) {
    columns.push_back({ name, 1, [=](const Sample& row) { return &(row.*member); } });
  };
  const auto addNumbers = [&](const char* name, std::vector<double> Sample::*member)
  {
    for (std::size_t index = 0; index < (shape.*member).size(); ++index)
    {
      columns.push_back(
        { text(name, index + 1), 1, [=](const Sample& row) { return &(row.*member)[index]; } });
    }
  };
  const auto addVector = [&](const char* name, auto member, std::size_t index)
  {
    columns.push_back(
      { text(name, index + 1), 3, [=](const Sample& row) { return (row.*member)[index].data(); } });
  };
  addOne("Time", &Sample::time);
  if (isDamBreak)
  {
    addOne("Front", &Sample::front);
  }
  addNumbers("H", &Sample::heights);
  addNumbers("P", &Sample::pressures);
  addOne("KineticEnergy", &Sample::kineticEnergy);
  addOne("PotentialEnergy", &Sample::potentialEnergy);
  addOne("ElasticEnergy", &Sample::elasticEnergy);
  if (!isDamBreak)
  {
    addOne("LostVolume", &Sample::lostVolume);
  }
  for (std::size_t solid = 0; solid < shape.forces.size(); ++solid)
  {
    addVector("Force", &Sample::forces, solid);
    addVector("Moment", &Sample::moments, solid);
  }
  for (std::size_t body = 0; body < shape.positions.size(); ++body)
  {
    addVector("Position", &Sample::positions, body);
    addVector("Rotation", &Sample::rotations, body);
  }
  return columns;
}

} // namespace spindrift::flow
