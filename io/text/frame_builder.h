#pragma once

#include "io/format.h"
#include "io/text/columns.h"

#include <map>
#include <mutex>

namespace spindrift::io
{

/// Where the values of one column go.
struct Target
{
  CellType type = CellType::Double;
  /// The value of the first point. Null if the column is not read.
  void* first = nullptr;
  std::size_t stride = 1;
  bool isCoordinate = false;

  template <class T>
  T& at(std::size_t point) const
  {
    return static_cast<T*>(first)[point * stride];
  }
};

/// Holds the arrays of a frame while its rows are stored in them.
class FrameBuilder
{
public:
  FrameBuilder(const ColumnLayout& layout, std::size_t points, const ReadOptions& options);

  /// One for each column.
  const std::vector<Target>& targets() const { return targets_; }

  /// Whether the label of every row must be given to codeOf(), also outside the share.
  bool wantsLabels() const { return wantsLabels_; }
  /// Any thread may call it.
  std::int32_t codeOf(std::string_view label);
  void setCode(std::size_t point, std::int32_t code) const { codes_[point] = code; }

  /// Types that come from labels are numbered from 0 in this frame, in no particular order.
  ParticleFrame finish();

private:
  template <class T>
  void aim(T* values, CellType type, const std::vector<std::size_t>& columns);
  void addRadii();

  const ColumnLayout& layout_;
  const ReadOptions& options_;
  std::size_t points_;
  ParticleFrame frame_;
  std::vector<Target> targets_;

  bool wantsLabels_;
  Numbers<std::int32_t> codes_;
  std::map<std::string, std::int32_t, std::less<>> codeOfLabel_;
  std::mutex labelsMutex_;
};

} // namespace spindrift::io
