#include "filters/data/file_frames.h"

#include "engine/host/abortable.h"
#include "filters/data/stored_description.h"
#include "filters/outputs/frame_points.h"
#include "spindrift/require.h"

#include <cmath>
#include <tuple>

namespace spindrift::filters
{
namespace
{

bool reportProgress(double share)
{
  try
  {
    currentProgress().report(share);
    return true;
  }
  catch (const Aborted&)
  {
    return false;
  }
}

auto partsOf(const FileFrames::Request& request)
{
  return std::tie(request.frame, request.share, request.shares, request.skippedArrays);
}

} // namespace

FileFrames::FileFrames(const Communicator& comm, std::vector<std::string> paths, FileFormat format,
  const CoordinateColumns& columns)
  : file_(std::move(paths), format, reportProgress, columns)
  , times_(file_.times())
{
  const std::vector<std::size_t> counts = comm.each(times_.size());
  times_.resize(*std::min_element(counts.begin(), counts.end()));
}

std::size_t FileFrames::nearestTo(double time) const
{
  require(!std::isnan(time), "The requested time", time, "a number");
  const auto after = std::lower_bound(times_.begin(), times_.end() - 1, time);
  const bool isEarlierNearer = after != times_.begin() && time - *(after - 1) < *after - time;
  return after - times_.begin() - (isEarlierNearer ? 1 : 0);
}

void FileFrames::fill(const Communicator& comm, const Request& request, vtkPolyData* output)
{
  if (last_ == nullptr || partsOf(request) != partsOf(lastRequest_))
  {
    last_ = nullptr;
    ReadOptions options;
    options.skippedArrays = request.skippedArrays;
    options.share = request.share;
    options.shares = request.shares;
    options.progress = reportProgress;
    options.sharesConfer = !comm.isSerial();
    ParticleFrame frame = file_.read(request.frame, options);
    lastWarnings_ = std::move(frame.warnings);
    lastIfFlat_ = std::move(frame.descriptionIfFlat);
    const auto points = pointsOf(std::move(frame));
    notePoints(points, options.share, options.shares);
    lastRequest_ = request;
    last_ = points;
  }
  output->ShallowCopy(last_);
  if (!comm.any(!lastIfFlat_))
  {
    writeDescription(output->GetFieldData(), *lastIfFlat_);
  }
}

FileFrames::News FileFrames::takeNews(const Communicator& comm)
{
  const auto untold = [&](const std::vector<std::string>& own)
  {
    std::vector<std::string> texts = comm.firstTexts(own);
    const auto isOld = [&](const std::string& text)
    { return !comm.isRoot() || !told_.insert(text).second; };
    texts.erase(std::remove_if(texts.begin(), texts.end(), isOld), texts.end());
    return texts;
  };
  return { untold(file_.faults()), untold(lastWarnings_) };
}

} // namespace spindrift::filters
