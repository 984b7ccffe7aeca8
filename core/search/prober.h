// The passes over a whole cloud that Spacing makes, for any Device.
#pragma once

#include "core/base/space.h"
#include "core/base/staging.h"
#include "core/search/cell_grid.h"

#include <numeric>
#include <vector>

namespace spindrift
{

struct Ball
{
  Position centre;
  double reach;
};

class Prober
{
public:
  virtual ~Prober() = default;

  virtual CloudSurvey survey() = 0;

  /// The positions of the sources whose hashes are in the lowest `share`.
  virtual std::vector<Position> thinned(double share) = 0;

  /// The positions of the sources that are in any of the balls. `grid` must suit the largest ball.
  virtual std::vector<Position> within(
    const std::vector<Ball>& balls, const CellGrid& grid, const Periods& periods) = 0;
};

SPINDRIFT_HD bool isInLowest(double share, std::uint64_t hash)
{
  return static_cast<double>(hash >> 11U) < share * 0x1p53;
}

struct HashesLow
{
  CloudView cloud;
  double share;

  SPINDRIFT_HD bool operator()(std::size_t id) const
  {
    return isInLowest(share, hashOf(cloud.position(id))) && cloud.is(id, kSources);
  }
};

struct IsInBalls
{
  CloudView cloud;
  CellGrid grid;
  Periods periods;
  /// The balls that touch cell k are balls[starts[k]] up to balls[starts[k + 1]].
  const std::uint32_t* starts;
  const Ball* balls;

  SPINDRIFT_HD bool operator()(std::size_t id) const
  {
    if (!cloud.is(id, kSources))
    {
      return false;
    }
    const Position position = cloud.position(id);
    const std::uint32_t key = grid.keyOf(position);
    for (std::uint32_t index = starts[key]; index < starts[key + 1]; ++index)
    {
      const Ball& ball = balls[index];
      if (isWithin(squaredLength(periods.separation(ball.centre, position)), ball.reach))
      {
        return true;
      }
    }
    return false;
  }
};

struct PositionOf
{
  CloudView cloud;
  const PointId* ids;

  SPINDRIFT_HD Position operator()(std::size_t index) const { return cloud.position(ids[index]); }
};

template <class Device>
class ProberOn final : public Prober
{
public:
  ProberOn(Device device, const Cloud& cloud)
    : device_(std::move(device))
    , coordinates_(device_, cloud.coordinates)
    , roles_(device_, cloud.roles)
    , cloud_{ coordinates_.reader(), roles_.data(), cloud.size() }
  {
  }

  CloudSurvey survey() override { return device_.sum(cloud_.size, SurveyPoint{ cloud_ }); }

  std::vector<Position> thinned(double share) override
  {
    return positionsWhere(HashesLow{ cloud_, share });
  }

  std::vector<Position> within(
    const std::vector<Ball>& balls, const CellGrid& grid, const Periods& periods) override
  {
    const auto forEachCell = [&](const auto& visit)
    {
      for (const Ball& ball : balls)
      {
        for (CellRuns runs(grid, ball.centre, ball.reach); !runs.done();)
        {
          const CellRange run = runs.next();
          for (std::uint32_t key = run.first; key < run.first + run.count; ++key)
          {
            visit(key, ball);
          }
        }
      }
    };
    std::vector<std::uint32_t> starts(std::size_t{ grid.cellCount() } + 1, 0);
    forEachCell([&](std::uint32_t key, const Ball& /*ball*/) { ++starts[key]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Ball> byCell(starts.back());
    forEachCell([&](std::uint32_t key, const Ball& ball) { byCell[--starts[key]] = ball; });

    const auto stagedStarts = uploaded(device_, starts);
    const auto stagedBalls = uploaded(device_, byCell);
    return positionsWhere(
      IsInBalls{ cloud_, grid, periods, stagedStarts.data(), stagedBalls.data() });
  }

private:
  template <class Accepts>
  std::vector<Position> positionsWhere(const Accepts& accepts)
  {
    const auto ids = selectCostly(device_, cloud_.size, accepts);
    return downloaded(device_, tabulate(device_, ids.size(), PositionOf{ cloud_, ids.data() }));
  }

  Device device_;
  StagedInput<Device> coordinates_;
  Staged<Device, const Role> roles_;
  CloudView cloud_;
};

} // namespace spindrift
