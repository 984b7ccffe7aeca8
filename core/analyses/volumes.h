// The particles' volumes, which weigh them in every SPH sum but the density's own.
#pragma once

#include "spindrift/analyses/density.h"
#include "spindrift/fields.h"

namespace spindrift
{

struct VolumeOfPoint
{
  RealReader masses;
  double mass;
  RealReader densities;

  /// A point without mass, or without support, has none.
  SPINDRIFT_HD double operator()(std::size_t id) const
  {
    return densities[id] > 0 ? (masses ? masses[id] : mass) / densities[id] : 0;
  }
};

template <class Device>
BufferOf<Device, double> computeVolumes(
  Search<Device>& search, const VolumeParameters& parameters, const Progress& progress)
{
  Device& device = search.device();
  const std::size_t size = search.cloud().size;
  if (parameters.volumes.size > 0)
  {
    const Staged<Device, const double> given(device, parameters.volumes);
    checkValues(
      device.sum(size, SurveyValue{ search.cloud(), { nullptr, given.data() } }), "volumes");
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
      checkValues(
        device.sum(size, SurveyValue{ search.cloud(), masses.reader() }), parameters.sph.massName);
    }
    checkDensities(
      device.sum(size, SurveyValue{ search.cloud(), densities.reader() }), parameters.densityName);
    return volumesFrom(densities.reader());
  }

  DensityParameters sph = parameters.sph;
  sph.masses = masses.staged();
  const bool inFloat = search.fitsFloat();
  const auto floats = device.template allocate<float>(inFloat ? size : 0);
  const auto doubles = device.template allocate<double>(inFloat ? 0 : size);
  computeDensity(search, sph,
    inFloat ? RealOutput(Span(floats.data(), size, Device::kMemory))
            : RealOutput(Span(doubles.data(), size, Device::kMemory)),
    {}, progress);
  return volumesFrom({ floats.data(), doubles.data() });
}

} // namespace spindrift
