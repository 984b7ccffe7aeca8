// A search on the GPU: whole if it fits, and otherwise in pieces.
#pragma once

#include "core/searcher.h"

namespace spindrift
{

namespace pieces
{
class PiecewiseSearcher;
}

class GpuSearch
{
public:
  GpuSearch(MakeSearcher makeSearcher, const Cloud& cloud, SearchParameters parameters);
  GpuSearch(const GpuSearch&) = delete;
  GpuSearch& operator=(const GpuSearch&) = delete;
  ~GpuSearch();

  /// Calls work(). If device memory runs out, calls it again with a searcher that works in pieces,
  /// which is possible for host arrays only. `progress` covers the setup of a searcher.
  void run(
    bool usesDeviceMemory, const Progress& progress, const std::function<void(Searcher&)>& work);

  std::size_t numberOfPieces() const;

private:
  MakeSearcher makeSearcher_;
  Cloud cloud_;
  SearchParameters parameters_;
  /// At most one of these two exists.
  std::unique_ptr<Searcher> whole_;
  std::unique_ptr<pieces::PiecewiseSearcher> inPieces_;
};

} // namespace spindrift
