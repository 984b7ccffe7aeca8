#include "engine/gpu_search.h"

#include "engine/pieces/piecewise_searcher.h"

namespace spindrift
{

GpuSearch::GpuSearch(MakeSearcher makeSearcher, const Cloud& cloud, SearchParameters parameters)
  : makeSearcher_(std::move(makeSearcher))
  , cloud_(cloud)
  , parameters_(std::move(parameters))
{
}

GpuSearch::~GpuSearch() = default;

void GpuSearch::run(
  bool usesDeviceMemory, const Progress& progress, const std::function<void(Searcher&)>& work)
{
  if (usesDeviceMemory)
  {
    inPieces_.reset();
  }
  if (!inPieces_)
  {
    try
    {
      if (!whole_)
      {
        whole_ = makeSearcher_(cloud_, parameters_, progress);
      }
      work(*whole_);
      return;
    }
    catch (const OutOfDeviceMemory&)
    {
      if (usesDeviceMemory)
      {
        throw;
      }
    }
    whole_.reset();
    inPieces_ =
      std::make_unique<pieces::PiecewiseSearcher>(makeSearcher_, cloud_, parameters_, progress);
  }
  work(*inPieces_);
}

std::size_t GpuSearch::numberOfPieces() const
{
  return inPieces_ ? inPieces_->pieces() : 1;
}

} // namespace spindrift
