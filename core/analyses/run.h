// Runs any AnalysisJob: prepares the masses or volumes that it needs, stages its arrays, and hands
// it each pass of the search.
#pragma once

#include "core/analyses/analysis_pass.h"
#include "core/analyses/staged_arrays.h"
#include "spindrift/analyses/density.h"

namespace spindrift
{

/// Throws if a source's value is negative or not finite.
template <class Device>
ValueSurvey surveySources(Search<Device>& search, const RealReader& values, const std::string& name)
{
  const ValueSurvey survey = search.device().sum(
    search.cloud().size, SurveyValue{ search.cloud(), values, kSourcesAndTheirCopies });
  checkValues(survey, name);
  return survey;
}

template <class Device>
void setMasses(Search<Device>& search, const DensityParameters& sph, const RealReader& masses,
  AnalysisContext& context)
{
  context.masses = { {}, sph.mass };
  if (masses)
  {
    const ValueSurvey survey = surveySources(search, masses, sph.massName);
    const bool allEqual = survey.smallest() == survey.largest && survey.largest > 0;
    context.masses = { allEqual ? RealReader{} : masses, survey.largest > 0 ? survey.largest : 1 };
    context.massRatio = survey.largest > 0 ? survey.largest / survey.smallest() : 1;
  }
}

template <class Device>
void sweepAnalysis(Search<Device>& search, Direction direction, const AnalysisJob& job,
  AnalysisContext context, const Progress& progress)
{
  StagedArrays<Device> staged(search, job.arrays, direction);
  const bool inFloat = !search.rule().isBoxShort &&
    job.code().allowsFloat(staged.arrays(), context, staged.areFloats());
  BufferOf<Device, std::byte> states;
  for (; context.sweep < job.sweeps; ++context.sweep)
  {
    std::size_t done = 0;
    search.sweep(direction, inFloat, Lists::Drop, progress.part(context.sweep, job.sweeps),
      [&](const auto& pass, const Progress& passProgress)
      {
        const bool isFirst = done++ == 0;
        const AnalysisPass<Device> given{ search.device(), pass,
          { states, search.skipped(), isFirst, done == search.passes(direction) }, passProgress };
        if constexpr (Device::kMemory == Memory::Host)
        {
          job.code().walkOnCpu(staged.arrays(), context, given);
        }
        else
        {
          job.code().walkOnGpu(staged.arrays(), context, given);
        }
      });
  }
  staged.deliver();
}

template <class Device>
BufferOf<Device, double> computeVolumes(
  Search<Device>& search, const VolumeParameters& parameters, const Progress& progress);

template <class Device>
void runAnalysis(
  Search<Device>& search, Direction direction, const AnalysisJob& job, const Progress& progress)
{
  const DensityParameters& sph = job.weights.sph;
  AnalysisContext context;
  context.cloud = search.cloud();
  context.rule = search.rule();
  context.kernel = sph.kernel;
  context.dimension = search.dimensionFor(sph);
  const StagedInput<Device> masses(
    search.device(), job.needs == Needs::Masses ? sph.masses : RealInput());
  context.masses.unit = kNaN;
  if (job.needs == Needs::Masses)
  {
    setMasses(search, sph, masses.reader(), context);
  }

  BufferOf<Device, double> volumes;
  const double prepared = job.needs == Needs::Volumes ? 1.0 / (job.sweeps + 1) : 0;
  if (job.needs == Needs::Volumes)
  {
    volumes = computeVolumes(search, job.weights, progress.between(0, prepared));
    context.volumes = volumes.data();
    context.largestVolume =
      search.device()
        .sum(volumes.size(),
          SurveyValue{ search.cloud(), { nullptr, volumes.data() }, kSourcesAndTheirCopies })
        .largest;
  }
  sweepAnalysis(search, direction, job, context, progress.between(prepared, 1));
}

struct VolumeOfPoint
{
  RealReader masses;
  double mass;
  RealReader densities;

  /// A point with no mass or with a support radius of 0 gets a volume of 0.
  SPINDRIFT_HD double operator()(std::size_t id) const
  {
    return densities[id] > 0 ? (masses ? masses[id] : mass) / densities[id] : 0;
  }
};

/// The sources' volumes, which are their weights in every SPH sum except the density.
template <class Device>
BufferOf<Device, double> computeVolumes(
  Search<Device>& search, const VolumeParameters& parameters, const Progress& progress)
{
  Device& device = search.device();
  const std::size_t size = search.cloud().size;
  if (parameters.volumes.size > 0)
  {
    const Staged<Device, const double> given(device, parameters.volumes);
    surveySources(search, { nullptr, given.data() }, "volumes");
    return tabulate(device, size, CopyOf<double>{ given.data() });
  }
  const StagedInput<Device> masses(device, parameters.sph.masses);
  const auto volumesFrom = [&](const RealReader& densities)
  {
    return tabulate(device, size, VolumeOfPoint{ masses.reader(), parameters.sph.mass, densities });
  };

  if (sizeOf(parameters.densities) > 0)
  {
    const StagedInput<Device> densities(device, parameters.densities);
    if (masses.reader())
    {
      surveySources(search, masses.reader(), parameters.sph.massName);
    }
    checkDensities(
      surveySources(search, densities.reader(), parameters.densityName), parameters.densityName);
    return volumesFrom(densities.reader());
  }

  DensityParameters sph = parameters.sph;
  sph.masses = masses.staged();
  const bool inFloat = search.fitsFloat();
  const auto floats = device.template allocate<float>(inFloat ? size : 0);
  const auto doubles = device.template allocate<double>(inFloat ? 0 : size);
  Density sum;
  sum.density.bind(inFloat ? RealOutput(Span(floats.data(), size, Device::kMemory))
                           : RealOutput(Span(doubles.data(), size, Device::kMemory)));
  runAnalysis(search, Direction::AmongSources, AnalysisJob(sum, { sph, {} }), progress);
  return volumesFrom({ floats.data(), doubles.data() });
}

} // namespace spindrift
