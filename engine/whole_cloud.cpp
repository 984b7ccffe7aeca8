#include "engine/whole_cloud.h"

#include "core/mesh/lattice.h"
#include "core/search.h"
#include "cpu/device.h"
#include "engine/argument_checks.h"

namespace spindrift
{

WholeCloud::WholeCloud(const Cloud& part, SearchParameters parameters, AllGather gather)
  : parameters_(std::move(parameters))
  , gather_(std::move(gather))
  , part_(viewOf(part))
  , rule_(parameters_, readerOf(parameters_.radii))
{
  checkCloud(part);
  checkSearch(parameters_, part.size());
  const cpu::Device device;
  const CloudSurvey survey = device.sum(part_.size, SurveyPoint{ part_ });
  size_ = gather_.sum(static_cast<std::int64_t>(part_.size));
  particles_ = gather_.sum<std::int64_t>(survey.particles);
  points_ = gather_.sum(static_cast<std::int64_t>(survey.queries()));

  ValueSurvey radii;
  if (takesRadii(rule_.criterion))
  {
    radii = device.sum(part_.size, SurveyValue{ part_, rule_.radii });
    checkRadii(radii, parameters_);
    radii = gather_.sum(radii);
  }
  const Sizes sizes(rule_, radii);
  SizeClasses::Histogram histogram(SizeClasses::kCount, 0);
  if (rule_.criterion == Criterion::Support)
  {
    const auto all = gather_(device.histogram(
      part_.size, ClassOfPoint{ part_, rule_, sizes.classes }, SizeClasses::kCount));
    for (std::size_t index = 0; index < all.size(); ++index)
    {
      histogram[index % SizeClasses::kCount] += all[index];
    }
  }
  summary_ = sizes.summarize(gather_.sum(survey.bounds), gather_.sum(survey.nonFinite), histogram);
  checkBoxFitsRadius(parameters_, summary_.largestRadius);
  if (parameters_.criterion == Criterion::Nearest && points_ > 0)
  {
    checkHasNeighbors(parameters_, particles_);
  }
  crowdingGuard().checkSample();
}

void WholeCloud::checkTotal(std::int64_t entries) const
{
  if (entries > 0)
  {
    crowdingGuard().checkMean(static_cast<double>(entries) / static_cast<double>(points_));
  }
}

CrowdingGuard WholeCloud::crowdingGuard() const
{
  return { parameters_, rule_, static_cast<std::size_t>(particles_),
    [this](std::size_t wanted)
    {
      const std::size_t size = lesser(part_.size, (wanted * part_.size + size_ - 1) / size_);
      cpu::Device device;
      return gather_(downloaded(device, tabulate(device, size, SamplePoint{ part_, rule_, size })));
    } };
}

void checkHostValues(const Cloud& cloud, const RealInput& values, const std::string& name)
{
  checkValues(
    cpu::Device().sum(cloud.size(), SurveyValue{ viewOf(cloud), readerOf(values) }), name);
}

double meshCellSize(const MeshParameters& parameters, const CloudSummary& cloud)
{
  checkMesh(parameters);
  return cloud.largestRadius > 0 ? mesh::chooseCellSize(parameters.cellSize, cloud) : 0;
}

} // namespace spindrift
