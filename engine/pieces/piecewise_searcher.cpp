#include "engine/pieces/piecewise_searcher.h"

#include "core/analyses/cluster_table.h"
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

DensityParameters PiecewiseSearcher::forPiece(
  const DensityParameters& parameters, SubCloud& subCloud) const
{
  DensityParameters sph = withDimensionOf(summary(), parameters);
  sph.masses = subCloud.gather(sph.masses);
  return sph;
}

void PiecewiseSearcher::checkMasses(const DensityParameters& parameters) const
{
  // Checked on the whole cloud, since within a piece the message would name the wrong point id.
  if (sizeOf(parameters.masses) > 0)
  {
    checkHostValues(
      divided_.cloud(), parameters.masses, parameters.massName, kSourcesAndTheirCopies);
  }
}

void PiecewiseSearcher::run(const AnalysisJob& job, const Progress& progress)
{
  const DensityParameters sph = withDimensionOf(summary(), job.weights.sph);
  const cpu::Buffer<double> found(job.needs == Needs::Volumes ? size() : 0);
  if (job.needs == Needs::Volumes)
  {
    volumes(job.weights, hostSpan(found), progress.part(0, 2));
  }
  else if (job.needs == Needs::Masses)
  {
    checkMasses(sph);
  }

  AnalysisJob ofWhole = job;
  std::vector<cpu::Buffer<PointId>> ownCounts;
  Span<PointId> counts;
  for (AnalysisArray& array : ofWhole.arrays)
  {
    if (array.isReduction())
    {
      array.visit([](const auto& totals) { std::fill_n(totals.data, totals.size, 0); });
    }
    else if (array.use == AnalysisArray::Use::NeighborCounts)
    {
      counts = array.size > 0 ? hostSpan(static_cast<PointId*>(array.data), size())
                              : hostSpan(ownCounts.emplace_back(size()));
      array.rebind(counts);
    }
  }
  divided_.forEach(progress.between(job.needs == Needs::Volumes ? 0.5 : 0, 1),
    [&](SubCloud& subCloud, BackendSearcher& searcher, const Progress& part)
    {
      AnalysisJob ofPiece = ofWhole;
      ofPiece.weights = job.needs == Needs::Masses
        ? VolumeParameters{ forPiece(sph, subCloud), {} }
        : withVolumes(sph, subCloud.gather<double>(hostSpan(found)));
      for (AnalysisArray& array : ofPiece.arrays)
      {
        subCloud.rebind(array);
      }
      searcher.run(ofPiece, part);
    });
  whole_.checkTotal(std::accumulate(counts.data, counts.data + counts.size, std::int64_t{ 0 }));
}

void PiecewiseSearcher::volumes(
  const VolumeParameters& parameters, const Span<double>& volumes, const Progress& progress)
{
  if (parameters.volumes.size > 0 || sizeOf(parameters.densities) > 0)
  {
    // With given volumes or densities no neighbors are needed, so the CPU does the whole cloud.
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

PointId PiecewiseSearcher::clusters(
  PointId minimumSize, const ClusterOutputs& outputs, const Progress& progress)
{
  cpu::Device host;
  if (outputs.countHistogram.size > 0)
  {
    count({}, progress.at(0));
    fillCountHistogram(host, counts_, outputs.countHistogram);
  }
  const CloudView cloud = viewOf(divided_.cloud());
  const auto parents = tabulate(host, size(), Identity{});
  const Forest forest{ parents.data() };
  // Any counted point of a duplicate's cluster can serve as its original. A point that is only a
  // source cannot, since it gets no cluster id.
  const auto originals = tabulate(host, size(), Identity{});
  divided_.forEach(progress,
    [&](SubCloud& subCloud, BackendSearcher& searcher, const Progress& part)
    {
      // Each pair is joined by only one of its points, which may be in the halo. So the halo is not
      // skipped here.
      searcher.skip({});
      const cpu::Buffer<PointId> numbers(subCloud.size());
      std::vector<PointId> members(searcher.clusters(1, { hostSpan(numbers), {}, true }, part), -1);
      for (std::size_t index = 0; index < subCloud.size(); ++index)
      {
        const PointId id = subCloud.idOf(index);
        const PointId number = numbers.data()[index];
        if (cloud.is(id, kCounted) || (cloud.is(id, kOriginals) && members[number] < 0))
        {
          members[number] = id;
        }
      }
      host.forEach(subCloud.size(),
        [&](std::size_t index)
        {
          const PointId id = subCloud.idOf(index);
          const PointId number = numbers.data()[index];
          if (cloud.is(id, kOriginals))
          {
            forest.join(id, members[number]);
          }
          else if (number >= 0)
          {
            originals.data()[id] = members[number];
          }
        });
    });
  return numberClusters(host,
    tabulate(host, size(), RootOfPoint{ cloud, {}, forest, membersFor(outputs) }), originals.data(),
    minimumSize, outputs);
}

void PiecewiseSearcher::clusterTable(
  const ClusterTableInputs& inputs, const ClusterTableOutputs& outputs)
{
  cpu::Device host;
  tabulateClusters(host, viewOf(divided_.cloud()), divided_.parameters().box, inputs, outputs);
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
        ResampleParameters fields{ withVolumes(withDimensionOf(summary(), parameters.volumes.sph),
                                     sources.gather(volumes)),
          {} };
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
