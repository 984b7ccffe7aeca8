#pragma once

#include "core/base/progress.h"
#include "core/search/query.h"
#include "spindrift/analysis.h"

namespace spindrift
{

/// One pass of a search, as the library hands it to the code of an analysis.
template <class Device>
struct AnalysisPass
{
  template <class Real>
  using PassIn = Pass<typename CellList<Device, Real>::Points>;

  /// Under Contact a query may meet its neighbors in several passes. Its State is kept in `states`
  /// between the passes.
  struct Contact
  {
    BufferOf<Device, std::byte>& states;
    /// Null if no point is skipped.
    const bool* skipped;
    bool isFirstPass;
    bool isLastPass;
  };

  Device& device;
  std::variant<PassIn<float>, PassIn<double>> pass;
  Contact contact;
  Progress progress;
};

} // namespace spindrift
