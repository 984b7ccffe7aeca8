#include "engine/pieces/piecewise_searcher.h"

#include "core/analyses/clusters.h"
#include "cpu/backend.h"

namespace spindrift::pieces
{

PiecewiseSearcher::PiecewiseSearcher(MakeSearcher makeSearcher, const Cloud& cloud,
  const SearchParameters& parameters, const Progress& progress)
  : whole_(cloud, parameters, AllGather())
  , divided_(std::move(makeSearcher), cloud, parameters, whole_.summary(), progress)
{
  if (parameters.criterion == Criterion::Nearest)
  {
    whole_ = WholeCloud(cloud, divided_.parameters(), AllGather());
  }
}

void PiecewiseSearcher::nearestDistances(const RealOutput& distances)
{
  cpu::Device host;
  copyReals(host, divided_.nearestDistances(), distances);
}

DensityParameters PiecewiseSearcher::withDimension(DensityParameters parameters) const
{
  parameters.dimension = parameters.dimension != 0 ? parameters.dimension : summary().dimension;
  return parameters;
}

DensityParameters PiecewiseSearcher::forPiece(
  const DensityParameters& parameters, SubCloud& subCloud) const
{
  DensityParameters sph = withDimension(parameters);
  sph.masses = subCloud.gather(sph.masses);
  return sph;
}

void PiecewiseSearcher::checkMasses(const DensityParameters& parameters) const
{
  // In a piece, the message would name the wrong point.
  if (sizeOf(parameters.masses) > 0)
  {
    checkHostValues(divided_.cloud(), parameters.masses, parameters.massName);
  }
}

void PiecewiseSearcher::density(const DensityParameters& parameters, const RealOutput& density,
  const Span<PointId>& counts, const Progress& progress)
{
  checkMasses(parameters);
  const cpu::Buffer<PointId> ownCounts(counts.size == 0 ? size() : 0);
  const Span<PointId> found = counts.size == 0 ? hostSpan(ownCounts) : counts;
  divided_.forEach(progress,
    [&](SubCloud& subCloud, BackendSearcher& searcher, const Progress& part)
    {
      searcher.density(forPiece(parameters, subCloud), subCloud.outputFor(density),
        subCloud.outputFor(found), part);
    });
  whole_.checkTotal(std::accumulate(found.data, found.data + found.size, std::int64_t{ 0 }));
}

void PiecewiseSearcher::volumes(
  const VolumeParameters& parameters, const Span<double>& volumes, const Progress& progress)
{
  if (parameters.volumes.size > 0 || sizeOf(parameters.densities) > 0)
  {
    // No neighbor is needed for these.
    cpu::makeSearcher(divided_.cloud(), divided_.parameters(), progress)
      ->volumes(parameters, volumes, progress);
    return;
  }
  checkMasses(parameters.sph);
  divided_.forEach(progress,
    [&](SubCloud& subCloud, BackendSearcher& searcher, const Progress& part)
    {
      searcher.volumes(
        { forPiece(parameters.sph, subCloud), {} }, subCloud.outputFor(volumes), part);
    });
}

VolumeParameters PiecewiseSearcher::withVolumes(
  const VolumeParameters& parameters, const Span<const double>& volumes) const
{
  VolumeParameters result{ withDimension(parameters.sph), {} };
  result.sph.masses = {};
  result.volumes = volumes;
  return result;
}

void PiecewiseSearcher::gradient(const VolumeParameters& parameters, const FieldInput& field,
  const GradientOutputs& outputs, const Progress& progress)
{
  const cpu::Buffer<double> found(size());
  volumes(parameters, hostSpan(found), progress.part(0, 2));
  divided_.forEach(progress.part(1, 2),
    [&](SubCloud& subCloud, BackendSearcher& searcher, const Progress& part)
    {
      searcher.gradient(withVolumes(parameters, subCloud.gather<double>(hostSpan(found))),
        subCloud.gather(field),
        { subCloud.outputFor(outputs.gradient, std::size_t{ 3 } * field.components),
          subCloud.outputFor(outputs.rank), subCloud.outputFor(outputs.divergence),
          subCloud.outputFor(outputs.vorticity, 3), subCloud.outputFor(outputs.qCriterion) },
        part);
    });
}

void PiecewiseSearcher::freeSurface(
  const DensityParameters& parameters, const SurfaceOutputs& outputs, const Progress& progress)
{
  checkMasses(parameters);
  divided_.forEach(progress,
    [&](SubCloud& subCloud, BackendSearcher& searcher, const Progress& part)
    {
      searcher.freeSurface(forPiece(parameters, subCloud),
        { subCloud.outputFor(outputs.measure), subCloud.outputFor(outputs.normals, 3) }, part);
    });
}

PointId PiecewiseSearcher::clusters(
  PointId minimumSize, const ClusterOutputs& outputs, const Progress& progress)
{
  cpu::Device host;
  const CloudView cloud = viewOf(divided_.cloud());
  const auto parents = tabulate(host, size(), Identity{});
  const Forest forest{ parents.data() };
  // For a duplicate, any particle of its cluster serves.
  const auto originals = tabulate(host, size(), Identity{});
  divided_.forEach(progress,
    [&](SubCloud& subCloud, BackendSearcher& searcher, const Progress& part)
    {
      // A pair is joined from one of its points, which may be the halo's.
      searcher.skip({});
      const cpu::Buffer<PointId> numbers(subCloud.size());
      std::vector<PointId> members(searcher.clusters(1, { hostSpan(numbers), {} }, part));
      for (std::size_t index = 0; index < subCloud.size(); ++index)
      {
        if (const PointId id = subCloud.idOf(index); cloud.role(id) == Role::Particle)
        {
          members[numbers.data()[index]] = id;
        }
      }
      host.forEach(subCloud.size(),
        [&](std::size_t index)
        {
          const PointId id = subCloud.idOf(index);
          const PointId number = numbers.data()[index];
          if (cloud.role(id) == Role::Particle)
          {
            forest.join(id, members[number]);
          }
          else if (number >= 0)
          {
            originals.data()[id] = members[number];
          }
        });
    });
  return numberClusters(host, tabulate(host, size(), RootOfPoint{ cloud, {}, forest }),
    originals.data(), minimumSize, outputs);
}

Span<const double> PiecewiseSearcher::fieldVolumes(
  const VolumeParameters& parameters, const Progress& progress)
{
  if (fieldVolumes_.size() == 0)
  {
    cpu::Buffer<double> found(size());
    volumes(parameters, hostSpan(found), progress);
    fieldVolumes_ = std::move(found);
  }
  return hostSpan(fieldVolumes_);
}

void PiecewiseSearcher::resample(const ResampleParameters& parameters, const Cloud& targets,
  const ResampleOutputs& outputs, const Progress& progress)
{
  const Span<const double> volumes = fieldVolumes(parameters.volumes, progress.part(0, 2));
  divided_.divide(viewOf(targets))
    .forEach(progress.part(1, 2),
      [&](const Piece& piece, const Progress& part)
      {
        SubCloud sources({}, piece.sources);
        SubCloud own(piece.ids, {});
        ResampleParameters fields{ withVolumes(parameters.volumes, sources.gather(volumes)), {} };
        ResampleOutputs results{ outputs.normalize, own.outputFor(outputs.weights), {} };
        for (std::size_t index = 0; index < parameters.fields.size(); ++index)
        {
          const FieldInput& field = parameters.fields[index];
          fields.fields.push_back(sources.gather(field));
          results.fields.push_back(own.outputFor(outputs.fields[index], field.components));
        }
        divided_.search(piece, sources, part.at(0))
          ->resample(fields, own.gather(targets), results, part);
        own.scatter();
      });
}

} // namespace spindrift::pieces
