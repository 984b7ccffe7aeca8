#include "vtkWaterGaugesFilter.h"

#include "core/base/survey.h"
#include "filters/data/field_setup.h"
#include "filters/data/water_places.h"
#include "filters/data/water_step.h"
#include "filters/outputs/gauge_drawing.h"
#include "filters/outputs/time_table.h"
#include "filters/update/automatic_values.h"
#include "filters/update/printing.h"
#include "spindrift/require.h"
#include "spindrift/symmetric_matrix.h"

#include <vtkObjectFactory.h>
#include <vtkPolyData.h>

using spindrift::Position;
using spindrift::text;
using namespace spindrift::filters;

namespace
{

/// No water is packed this densely.
constexpr double kMostFill = 1.5;
constexpr int kStepsAtWall = 3;

std::vector<Position> positionsOf(const std::vector<double>& coordinates, const char* property)
{
  spindrift::require(coordinates.size() % 3 == 0, text("The length of ", property),
    static_cast<double>(coordinates.size()), "a multiple of 3: x, y and z for each");
  std::vector<Position> positions;
  for (std::size_t index = 0; index < coordinates.size(); index += 3)
  {
    positions.push_back({ coordinates[index], coordinates[index + 1], coordinates[index + 2] });
  }
  return positions;
}

/// Such as "Probe2 Press (toe)".
std::string columnOf(const char* kind, std::size_t index, const std::vector<std::string>& names,
  const std::string& array = {})
{
  std::string column = kind + std::to_string(index + 1);
  if (!array.empty())
  {
    column.append(" ").append(array);
  }
  if (index < names.size() && !names[index].empty())
  {
    column.append(" (").append(names[index]).append(")");
  }
  return column;
}

void checkNames(const std::vector<std::string>& names, std::size_t places, const char* property)
{
  if (names.size() > places)
  {
    throw spindrift::Error(text(
      property, " has ", names.size(), " names for ", places, " places. Remove the last names."));
  }
  for (const std::string& name : names)
  {
    // A chart would take the first two as markup, and the others would spoil a CSV or state file.
    const auto isControl = [](unsigned char letter) { return letter < ' ' && letter != '\t'; };
    if (name.find_first_of("$|\"") != std::string::npos ||
      std::any_of(name.begin(), name.end(), isControl))
    {
      throw spindrift::Error(text(property, " has the name '", name,
        "'. Choose one without $, |, \", line breaks and other control characters."));
    }
  }
}

/// Counts the steps in which an instrument is in the water, and those in which it is only half in.
struct Immersion
{
  /// A passing surface is at an instrument for a few steps, and a wall for most of them.
  bool isAtWall(int fewestSteps) const { return atEdge >= fewestSteps && atEdge > 2 * within; }

  int within = 0;
  int atEdge = 0;
};

} // namespace

/// What the steps so far have shown.
struct vtkWaterGaugesFilter::Record
{
  bool hasPlaces = false;
  int steps = 0;
  std::vector<Position> gauges;
  std::vector<Position> probes;
  Position up{ 0, 0, 1 };
  std::optional<spindrift::CloudSummary::Plane> plane;
  std::vector<Immersion> ofGauges;
  std::vector<Immersion> ofProbes;
  /// The highest level, and the lowest place under water, of any gauge.
  double top = -spindrift::kInfinity;
  double bottom = spindrift::kInfinity;
  double largestFill = 0;
  /// The largest support radius.
  double support = 0;
};

vtkStandardNewMacro(vtkWaterGaugesFilter);

vtkWaterGaugesFilter::vtkWaterGaugesFilter()
{
  this->SetNumberOfInputPorts(3);
  this->SetNumberOfOutputPorts(3);
}

vtkWaterGaugesFilter::~vtkWaterGaugesFilter() = default;

void vtkWaterGaugesFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  printValues(os, indent, "HeightGauges", this->HeightGauges);
  printValues(os, indent, "Probes", this->Probes);
  printValues(os, indent, "GaugeNames", this->GaugeNames);
  printValues(os, indent, "ProbeNames", this->ProbeNames);
  printValues(os, indent, "Up", this->Up);
  os << indent << "LevelFill: " << this->LevelFill << "\n"
     << indent << "MinimumFill: " << this->MinimumFill << "\n";
}

void vtkWaterGaugesFilter::SetHeightGauges(const std::vector<double>& coordinates)
{
  if (this->HeightGauges != coordinates)
  {
    this->HeightGauges = coordinates;
    this->Modified();
  }
}

void vtkWaterGaugesFilter::AppendToHeightGauges(double coordinate)
{
  this->HeightGauges.push_back(coordinate);
  this->Modified();
}

void vtkWaterGaugesFilter::ClearHeightGauges()
{
  this->SetHeightGauges({});
}

void vtkWaterGaugesFilter::SetProbes(const std::vector<double>& coordinates)
{
  if (this->Probes != coordinates)
  {
    this->Probes = coordinates;
    this->Modified();
  }
}

void vtkWaterGaugesFilter::AppendToProbes(double coordinate)
{
  this->Probes.push_back(coordinate);
  this->Modified();
}

void vtkWaterGaugesFilter::ClearProbes()
{
  this->SetProbes({});
}

void vtkWaterGaugesFilter::AddGaugeName(const char* name)
{
  this->GaugeNames.emplace_back(name != nullptr ? name : "");
  this->Modified();
}

void vtkWaterGaugesFilter::ClearGaugeNames()
{
  this->GaugeNames.clear();
  this->Modified();
}

void vtkWaterGaugesFilter::AddProbeName(const char* name)
{
  this->ProbeNames.emplace_back(name != nullptr ? name : "");
  this->Modified();
}

void vtkWaterGaugesFilter::ClearProbeNames()
{
  this->ProbeNames.clear();
  this->Modified();
}

void vtkWaterGaugesFilter::Begin()
{
  this->Seen = std::make_unique<Record>();
  if (const Position up{ this->Up[0], this->Up[1], this->Up[2] }; up != Position{})
  {
    this->Seen->up = spindrift::unit(up);
  }
  this->ReadPlaces();
  checkNames(this->GaugeNames, this->Seen->gauges.size(), "GaugeNames");
  checkNames(this->ProbeNames, this->Seen->probes.size(), "ProbeNames");
}

void vtkWaterGaugesFilter::ReadPlaces()
{
  Record& seen = *this->Seen;
  const auto read = [&](std::vector<Position>& places, const std::vector<double>& typed,
                      const char* property, int port)
  {
    const std::size_t before = places.size();
    places = positionsOf(typed, property);
    const std::vector<Position> more =
      pointsOf(this->GetOptionalInput(port), this->GetCommunicator());
    places.insert(places.end(), more.begin(), more.end());
    if (seen.hasPlaces && places.size() != before)
    {
      throw spindrift::Error(text(port == 1 ? "GaugePoints" : "ProbePoints",
        " has another number of points than before. Give it as many at all times."));
    }
  };
  read(seen.gauges, this->HeightGauges, "HeightGauges", 1);
  read(seen.probes, this->Probes, "Probes", 2);
  seen.hasPlaces = true;
  seen.ofGauges.resize(seen.gauges.size());
  seen.ofProbes.resize(seen.probes.size());
  if (seen.gauges.empty() && seen.probes.empty())
  {
    this->Warn("There is nothing to measure. Add a point to HeightGauges or Probes.");
  }
}

void vtkWaterGaugesFilter::Measure(const ParticleSet& particles, WaterStep& step, TimeTable& table)
{
  this->ReadPlaces();
  Record& seen = *this->Seen;
  ++seen.steps;
  seen.plane = step.frame.plane;
  seen.support = step.largestSupport;
  this->MeasureHeights(step, table);
  this->MeasureProbes(particles, step, table);
}

void vtkWaterGaugesFilter::MeasureHeights(WaterStep& step, TimeTable& table)
{
  Record& seen = *this->Seen;
  Position up{ this->Up[0], this->Up[1], this->Up[2] };
  if (up == Position{})
  {
    const bool isY = seen.plane && seen.plane->normal[2] > 0.7;
    seen.up = up = isY ? Position{ 0, 1, 0 } : Position{ 0, 0, 1 };
    this->GetNotes().note("Up", isY ? "y" : "z", Origin::Default);
  }
  const auto readings = readHeights(step.frame, seen.gauges, up, this->LevelFill);
  for (std::size_t gauge = 0; gauge < readings.size(); ++gauge)
  {
    table.set(columnOf("H", gauge, this->GaugeNames), &readings[gauge].wetLength);
  }
  for (std::size_t gauge = 0; gauge < readings.size(); ++gauge)
  {
    const spindrift::HeightReading& reading = readings[gauge];
    table.set(columnOf("Level", gauge, this->GaugeNames), &reading.level);
    seen.top = std::max(seen.top, reading.level);
    seen.bottom = std::min(seen.bottom, reading.level - reading.wetLength);
    seen.largestFill = std::max(seen.largestFill, reading.largestFill);
    // Water that is deeper than a support radius fills the kernel, unless something cuts it.
    if (reading.wetLength > seen.support || reading.dampLength > 4 * seen.support)
    {
      ++(reading.largestFill < 0.7 ? seen.ofGauges[gauge].atEdge : seen.ofGauges[gauge].within);
    }
  }
}

void vtkWaterGaugesFilter::MeasureProbes(
  const ParticleSet& particles, WaterStep& step, TimeTable& table)
{
  Record& seen = *this->Seen;
  if (seen.probes.empty())
  {
    return;
  }
  FieldSetup setup;
  this->AddFields(particles, setup);
  const std::vector<spindrift::FieldInput> fields = setup.parameters().fields;
  const auto readings = readProbes(step.frame, seen.probes, fields, this->MinimumFill);
  const double* values = readings.values.data();
  for (std::size_t probe = 0; probe < seen.probes.size(); ++probe)
  {
    for (std::size_t field = 0; field < fields.size(); values += fields[field++].components)
    {
      table.set(columnOf("Probe", probe, this->ProbeNames, setup.names[field]), values,
        fields[field].components);
    }
    const double fill = readings.fills[probe];
    seen.largestFill = std::max(seen.largestFill, fill);
    if (fill > this->MinimumFill / 2)
    {
      ++(fill < this->MinimumFill ? seen.ofProbes[probe].atEdge : seen.ofProbes[probe].within);
    }
  }
}

void vtkWaterGaugesFilter::Finish(TimeTable& table, vtkInformationVector* outputVector)
{
  const Record& seen = *this->Seen;
  for (std::size_t gauge = 0; gauge < seen.gauges.size(); ++gauge)
  {
    table.setDefault(columnOf("H", gauge, this->GaugeNames), 0);
  }
  for (std::size_t gauge = 0; gauge < seen.gauges.size(); ++gauge)
  {
    table.setDefault(
      columnOf("Level", gauge, this->GaugeNames), spindrift::dot(seen.up, seen.gauges[gauge]));
  }
  this->WarnOfEdges();
  this->Draw(outputVector);
}

void vtkWaterGaugesFilter::WarnOfEdges()
{
  const Record& seen = *this->Seen;
  const auto firstAtWall = [](const std::vector<Immersion>& all, int fewestSteps) -> std::size_t
  {
    const auto isAtWall = [&](const Immersion& one) { return one.isAtWall(fewestSteps); };
    return std::find_if(all.begin(), all.end(), isAtWall) - all.begin();
  };
  // Data with one step has no other steps to tell.
  const int stepsOfGauge = this->GetAllTimeSteps() && seen.steps == 1 ? 1 : kStepsAtWall;
  if (const std::size_t gauge = firstAtWall(seen.ofGauges, stepsOfGauge);
      gauge < seen.gauges.size())
  {
    this->Warn(text(columnOf("H", gauge, this->GaugeNames),
      " stands at the side of the water, as on a wall, and reads too low. Move it half a support "
      "radius into the water. If it is well inside, the particles were thinned out, or Mass is too "
      "small."));
  }
  if (const std::size_t probe = firstAtWall(seen.ofProbes, kStepsAtWall);
      probe < seen.probes.size())
  {
    this->Warn(text(columnOf("Probe", probe, this->ProbeNames),
      " lies at the edge of the water, as on a wall, and mostly reads 0. Move it into the water, "
      "or lower MinimumFill."));
  }
  if (seen.largestFill > kMostFill)
  {
    this->Warn(text("The particles' volumes fill the space ", seen.largestFill,
      " times over, so the gauges find too much water. Check Mass, DensityArray and Dimension."));
  }
}

void vtkWaterGaugesFilter::Draw(vtkInformationVector* outputVector)
{
  const Record& seen = *this->Seen;
  GaugeDrawing drawing;
  drawing.gaugeNames = this->GaugeNames;
  drawing.probeNames = this->ProbeNames;
  drawing.up = seen.up;
  // Names face someone who looks along y, or at the plane of a 2-D run.
  const Position sight = seen.plane ? seen.plane->normal
    : std::fabs(seen.up[1]) > 0.7   ? Position{ 0, 0, 1 }
                                    : Position{ 0, 1, 0 };
  const Position across = spindrift::cross(sight, seen.up);
  drawing.right = spindrift::scaled(spindrift::unit(across), across[0] < 0 ? -1 : 1);
  spindrift::Bounds all;
  for (const std::vector<Position>* places : { &seen.gauges, &seen.probes })
  {
    for (const Position& place : *places)
    {
      all = all + spindrift::Bounds{ place, place };
    }
  }
  // Large enough to read in a view of all gauges, and smaller if there are many letters.
  auto count = static_cast<double>(seen.gauges.size() + seen.probes.size());
  for (const std::vector<std::string>* names : { &this->GaugeNames, &this->ProbeNames })
  {
    for (const std::string& name : *names)
    {
      count += static_cast<double>(name.size()) / 4;
    }
  }
  drawing.letterHeight = std::max(seen.support,
    std::max((seen.top - seen.bottom) / 5, all.largestExtent() / 20) / std::max(1.0, count / 6));
  const auto moved = [&](Position place, double height)
  {
    spindrift::accumulate(place, height, seen.up);
    if (seen.plane)
    {
      const Position& normal = seen.plane->normal;
      spindrift::accumulate(place, seen.plane->offset - spindrift::dot(normal, place), normal);
    }
    return place;
  };
  const bool isRoot = this->GetCommunicator().isRoot();
  for (std::size_t gauge = 0; isRoot && gauge < seen.gauges.size(); ++gauge)
  {
    const double foot = spindrift::dot(seen.up, seen.gauges[gauge]);
    drawing.lines.push_back({ moved(seen.gauges[gauge], std::min(seen.bottom - foot, 0.0)),
      moved(seen.gauges[gauge], std::max(seen.top - foot, 0.0) + drawing.letterHeight) });
  }
  for (std::size_t probe = 0; isRoot && probe < seen.probes.size(); ++probe)
  {
    drawing.probes.push_back(moved(seen.probes[probe], 0));
  }
  drawing.drawGauges(vtkPolyData::GetData(outputVector, 1));
  drawing.drawNames(vtkPolyData::GetData(outputVector, 2));
}
