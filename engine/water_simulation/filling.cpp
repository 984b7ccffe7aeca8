// Each basin gets a lattice that is stretched to fit its extent. A cell that a wall cuts is
// sampled, and the water of such cells is rounded to whole particles with a running remainder.
#include "engine/water_simulation/filling.h"

#include "engine/host/abortable.h"

#include <algorithm>
#include <bitset>
#include <set>
#include <utility>

namespace spindrift::flow
{
namespace
{

constexpr double kMostStretch = 1.15;
/// Of a cell's volume to a particle's. The pressure is off by twice as much.
constexpr double kMostMisfit = 1.002;

/// The samples of a cell are a rank-1 lattice, so no two have the same value of any coordinate.
constexpr int kSamples = 61;
constexpr std::array kSampleSteps{ 1, 23, 17 };

/// In spacings: how far from a flooded cell its water may lie.
constexpr double kReach = 2.2;

/// A cell's water, or the part of it on one side of a wall.
struct Piece
{
  Vector place;
  float share;
  /// False if only a crack leads to it.
  bool takesParticle;
};

/// The pitch nearest to `wanted` that divides a length, unless that stretches it too much.
double pitchAlong(double length, double wanted, double mostStretch)
{
  const double pitch = length / std::max(1.0, std::round(length / wanted));
  return pitch < wanted * mostStretch && wanted < pitch * mostStretch ? pitch : wanted;
}

/// With a `cellVolume`, each axis makes up for the stretch of the shorter ones.
Lattice latticeFor(const Bounds& extent, const Scene& scene, std::optional<double> cellVolume)
{
  std::vector<std::size_t> axes{ 0, 1, 2 };
  axes.resize(scene.dimension);
  std::sort(axes.begin(), axes.end(),
    [&](std::size_t a, std::size_t b)
    { return std::pair(extent.extent(a), a) < std::pair(extent.extent(b), b); });
  Lattice lattice{ { 0, 0, -0.5 }, { 1, 1, 1 } };
  double left = cellVolume.value_or(1);
  int count = scene.dimension;
  for (const std::size_t axis : axes)
  {
    const double wanted = cellVolume ? std::pow(left, 1.0 / count--) : scene.spacing;
    left /= lattice.pitch[axis] =
      pitchAlong(extent.extent(axis), wanted, count == 0 ? kMostMisfit : kMostStretch);
    // The water's surface is always the top of a layer.
    lattice.origin[axis] = extent.upper[axis];
  }
  return lattice;
}

class BrickFiller
{
public:
  BrickFiller(const Flood& basin, const Lattice& lattice, const Barriers& barriers)
    : basin_(basin)
    , lattice_(lattice)
    , barriers_(barriers)
    , spacing_(basin.lattice().pitch[0])
  {
  }

  /// For the cells whose centres are in one brick of the flood.
  std::vector<Piece> piecesIn(const Cell& brick)
  {
    Cell first{};
    Cell end{ 1, 1, 1 };
    const Bounds& extent = basin_.extent();
    for (std::size_t axis = 0; axis <= barriers_.up(); ++axis)
    {
      const auto cellsTo = [&](double place)
      { return (place - lattice_.origin[axis]) / lattice_.pitch[axis]; };
      const auto firstFrom = [&](std::int32_t cell)
      { return std::ceil(cellsTo(basin_.lattice().origin[axis] + cell * spacing_) - 0.5); };
      first[axis] = static_cast<std::int32_t>(
        std::max(firstFrom(brick[axis]), std::floor(cellsTo(extent.lower[axis]) + 1e-3)));
      end[axis] =
        static_cast<std::int32_t>(std::min(firstFrom(brick[axis] + Flood::kBrickSide), 0.0));
    }
    for (std::int32_t z = first[2]; z < end[2]; ++z)
    {
      for (std::int32_t y = first[1]; y < end[1]; ++y)
      {
        for (std::int32_t x = first[0]; x < end[0]; ++x)
        {
          addCell(lattice_.centreOf({ x, y, z }));
        }
      }
    }
    return std::move(pieces_);
  }

private:
  using Samples = std::bitset<kSamples>;

  Position sampleOf(const Position& centre, int index) const
  {
    Position sample = centre;
    for (std::size_t axis = 0; axis <= barriers_.up(); ++axis)
    {
      const int step = index * kSampleSteps[axis] % kSamples;
      sample[axis] += ((step + 0.5) / kSamples - 0.5) * lattice_.pitch[axis];
    }
    return sample;
  }

  /// The flooded cells near one, the nearest first.
  std::vector<std::pair<double, Cell>> ownersOf(const Cell& own, const Position& centre) const
  {
    std::vector<std::pair<double, Cell>> owners;
    for (int radius = 1; owners.empty() && radius <= 2; ++radius)
    {
      forEachCellAround(own, radius, barriers_.dimension(),
        [&](const Cell& cell)
        {
          if (basin_.isWet(cell))
          {
            owners.emplace_back(lengthOf(basin_.lattice().centreOf(cell) - centre), cell);
          }
        });
    }
    std::sort(owners.begin(), owners.end());
    return owners;
  }

  const Planes& planesOf(const Cell& cell)
  {
    const auto [entry, isNew] = planes_.try_emplace(cell);
    if (isNew)
    {
      entry->second =
        barriers_.planesAround(basin_.lattice().centreOf(cell), kReach * spacing_, spacing_);
    }
    return entry->second;
  }

  bool sees(const Planes& planes, const Position& from, const Position& to) const
  {
    return lengthOf(to - from) < kReach * spacing_ &&
      std::all_of(planes.all.begin(), planes.all.begin() + planes.count,
        [&](const Plane& plane) { return plane.heightAt(rounded(to - from)) > 0; });
  }

  /// Whether the way is nowhere narrower than at its end.
  bool leadsTo(const Position& from, const Position& to) const
  {
    constexpr int parts = 6;
    const double room = 0.98 * barriers_.distanceAt(to, 0.48 * spacing_);
    bool isWide = room > 0.01 * spacing_;
    for (int part = 1; isWide && part < parts; ++part)
    {
      isWide = barriers_.distanceAt(from + 1.0 * part / parts * (to - from), room) >= room;
    }
    return isWide && barriers_.isFreeBetween(from, to);
  }

  void addCell(const Position& centre)
  {
    const Cell own = basin_.lattice().cellOf(centre);
    if (basin_.isDeep(own))
    {
      pieces_.push_back({ rounded(centre), 1, true });
      return;
    }
    const auto owners = ownersOf(own, centre);
    Samples taken;
    // The centre's own planes fit its cell best, and leave a whole cell in one piece.
    if (std::any_of(owners.begin(), owners.end(),
          [&](const auto& owner)
          {
            const Position from = basin_.lattice().centreOf(owner.second);
            return sees(planesOf(owner.second), from, centre) && leadsTo(from, centre);
          }))
    {
      addPiece(centre, centre, barriers_.planesAround(centre, spacing_, spacing_), taken);
    }
    for (auto owner = owners.begin(); owner != owners.end() && !taken.all(); ++owner)
    {
      addPiece(centre, basin_.lattice().centreOf(owner->second), planesOf(owner->second), taken);
    }
  }

  void addPiece(const Position& centre, const Position& from, const Planes& planes, Samples& taken)
  {
    Position sum{};
    int count = 0;
    for (int index = 0; index < kSamples; ++index)
    {
      if (const Position sample = sampleOf(centre, index);
          !taken[index] && sees(planes, from, sample))
      {
        taken.set(index);
        sum = sum + sample;
        ++count;
      }
    }
    if (count > 0)
    {
      const Position place = count == kSamples ? centre : 1.0 / count * sum;
      // The way to the centre has been checked, and from there it leads away from the walls.
      pieces_.push_back({ rounded(place), static_cast<float>(count) / kSamples,
        from == centre || leadsTo(from, place) });
    }
  }

  const Flood& basin_;
  const Lattice& lattice_;
  const Barriers& barriers_;
  double spacing_;
  std::map<Cell, Planes> planes_;
  std::vector<Piece> pieces_;
};

/// Returns whether all cells are whole.
bool fillBasin(const Flood& basin, const Lattice& lattice, const Barriers& barriers, Scene& scene)
{
  std::set<Cell> near;
  for (const Cell& brick : basin.bricks())
  {
    forEachCellAround({}, 1, scene.dimension,
      [&](const Cell& way) { near.insert(brick + Flood::kBrickSide * way); });
  }
  const std::vector<Cell> bricks(near.begin(), near.end());
  std::vector<std::vector<Piece>> pieces(bricks.size());
  inParallel(
    bricks.size(),
    [&](std::size_t begin, std::size_t end)
    {
      for (std::size_t index = begin; index < end; ++index)
      {
        pieces[index] = BrickFiller(basin, lattice, barriers).piecesIn(bricks[index]);
      }
    },
    1);

  bool areWhole = true;
  double owed = 0;
  for (std::vector<Piece>& ofBrick : pieces)
  {
    for (const auto& [place, share, takesParticle] : std::exchange(ofBrick, {}))
    {
      areWhole = areWhole && share == 1;
      owed += share;
      // A large piece is the first to get a particle, and a small one the last.
      if (takesParticle && (share > 0.9 || owed > 0.5 + 3 * (0.5 - share)))
      {
        owed -= 1;
        scene.positions.push_back(place);
        scene.pressures.push_back(static_cast<float>(
          scene.density * scene.gravity * (basin.extent().upper[scene.up()] - place[scene.up()])));
      }
    }
  }
  return areWhole;
}

} // namespace

bool fill(const std::list<Flood>& basins, const Barriers& barriers, Scene& scene)
{
  const Flood& largest = *std::max_element(basins.begin(), basins.end(),
    [](const Flood& a, const Flood& b) { return a.size() < b.size(); });
  const Lattice first = latticeFor(largest.extent(), scene, std::nullopt);
  scene.particleVolume = first.pitch[0] * first.pitch[1] * first.pitch[2];
  double shortest = scene.spacing;
  bool isBalanced = true;
  for (const Flood& basin : basins)
  {
    const Lattice lattice =
      &basin == &largest ? first : latticeFor(basin.extent(), scene, scene.particleVolume);
    shortest = std::min(
      shortest, *std::min_element(lattice.pitch.begin(), lattice.pitch.begin() + scene.dimension));
    isBalanced = fillBasin(basin, lattice, barriers, scene) && isBalanced;
  }
  scene.clearance = kClearancePerPitch * shortest;
  return isBalanced;
}

} // namespace spindrift::flow
