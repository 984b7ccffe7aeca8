// Runs the dam breaks that report.py compares with the measurements. It needs no VTK, so it also
// runs on a bare GPU host.
#include "testing/support/frames.h"
#include "testing/validation/csv.h"

#include <iostream>

namespace spindrift::test
{
namespace
{

using Runs = std::vector<std::pair<std::string, DamBreakParameters>>;

Runs fullRuns()
{
  return { { "column", caseAt(DamBreakCase::Column2D, 0) },
    { "lobovsky", caseAt(DamBreakCase::Lobovsky2D, 0.3 / 80, 1.25) },
    { "lobovsky_coarser", caseAt(DamBreakCase::Lobovsky2D, 0.3 / 40, 1.25) },
    { "lobovsky_finer", caseAt(DamBreakCase::Lobovsky2D, 0.3 / 160, 1.25) },
    { "kleefsman", caseAt(DamBreakCase::Kleefsman3D, 0.02) },
    { "rest_2d", waterAtRest(2, 0.6, 0.3 / 40) }, { "rest_3d", waterAtRest(3, 0.3, 0.3 / 30) } };
}

/// The engine's tests have the water at rest.
Runs coarseRuns()
{
  return { { "column", caseAt(DamBreakCase::Column2D, 1.0 / 25, 1.2) },
    { "lobovsky", caseAt(DamBreakCase::Lobovsky2D, 0.3 / 40, 0.97) },
    { "kleefsman", caseAt(DamBreakCase::Kleefsman3D, 0.06, 4.1) } };
}

void writeGauges(const std::vector<GaugeSample>& samples, std::ofstream file)
{
  file << "Time,Front";
  for (std::size_t gauge = 1; gauge <= samples[0].heights.size(); ++gauge)
  {
    file << ",H" << gauge;
  }
  for (std::size_t gauge = 1; gauge <= samples[0].pressures.size(); ++gauge)
  {
    file << ",P" << gauge;
  }
  for (const GaugeSample& sample : samples)
  {
    file << "\n" << sample.time << "," << sample.front;
    for (const auto* values : { &sample.heights, &sample.pressures })
    {
      for (const double value : *values)
      {
        file << "," << value;
      }
    }
  }
  file << "\n" << std::flush;
}

void runAll(const Runs& runs, const std::filesystem::path& folder)
{
  std::filesystem::create_directories(folder);
  std::ofstream summary = openCsv(folder / "runs.csv");
  summary << "name,backend,spacing,particles,lost,energy_growth,energy_rebound,"
             "largest_speed,hydrostatic_error\n";
  Workspace workspace;
  for (const auto& [name, parameters] : runs)
  {
    DamBreak damBreak(parameters, { Backend::Auto, {}, &workspace, {} });
    damBreak.setCheckpointBudget(0);
    const char* backend = damBreak.backend() == Backend::GPU ? "GPU" : "CPU";
    std::cerr << name << ": " << damBreak.plan().particles << " particles on the " << backend
              << "\n";
    std::size_t lost = 0;
    double speed = 0;
    double hydrostaticError = 0;
    for (std::int64_t index = 0; index < damBreak.plan().frames; ++index)
    {
      const Frame frame(damBreak, index);
      lost = std::max(lost, frame.lostParticles());
      speed = std::max(speed, frame.largestSpeed());
      hydrostaticError = std::max(hydrostaticError, frame.hydrostaticError());
    }
    writeGauges(damBreak.gauges(), openCsv(folder / (name + ".csv")));
    const EnergyGrowth growth(damBreak.gauges());
    summary << name << "," << backend << "," << damBreak.plan().setup.spacing << ","
            << damBreak.plan().particles << "," << lost << "," << growth.overFirst << ","
            << growth.overAnyEarlier << "," << speed << "," << hydrostaticError << "\n"
            << std::flush;
  }
}

} // namespace
} // namespace spindrift::test

int main(int argc, char** argv)
{
  using namespace spindrift::test;
  try
  {
    const bool coarse = argc == 3 && std::strcmp(argv[2], "--coarse") == 0;
    if (argc != 2 && !coarse)
    {
      throw std::runtime_error("usage: spindrift_validation FOLDER [--coarse]");
    }
    runAll(coarse ? coarseRuns() : fullRuns(), argv[1]);
    return 0;
  }
  catch (const std::exception& error)
  {
    std::cerr << error.what() << "\n";
    return 1;
  }
}
