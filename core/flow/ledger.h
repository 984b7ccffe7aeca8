// The sums of the loads on each solid. They are integers, so the order in which threads add to them
// does not matter.
#pragma once

#include "core/flow/scene.h"
#include "spindrift/detail/atomics.h"

namespace spindrift::flow
{

/// A force, and its moment about a solid's pivot.
struct Load
{
  Position force{};
  Position moment{};

  Load operator+(const Load& other) const { return { force + other.force, moment + other.moment }; }
  Load operator*(double scale) const { return { scale * force, scale * moment }; }
};

class Ledger
{
public:
  enum Account
  {
    /// From the pressure on the patches.
    kPressure = 0,
    // The rest is for floating bodies.
    /// To the walls' forces on the particles.
    kReaction = 6,
    /// The part of that which is friction.
    kDrag = 12,
    /// See floating_bodies.cpp. Its weight is part 0, and the first moment of that is in parts 3
    /// to 5.
    kShell = 18,
    /// The integral over the area of the pressure extrapolated to the pivot. Both hardly count what
    /// is near another solid. Their parts are by Wetness, but kMostlyDry has only an area.
    kHead = 24,
    kWetArea = 26,
    /// Where another solid is so near that no particle fits between: the sum of A n n, with n
    /// across the gap. Its parts are xx, yy, zz, xy, yz and zx.
    kCoveredArea = 29
  };

  enum Wetness
  {
    kWhollyWet,
    kMostlyWet,
    kMostlyDry
  };

  /// Threads are spread over several copies, so that they seldom wait for each other.
  static constexpr unsigned kCopies = 8;
  static constexpr std::size_t kWordsPerCopy = kCoveredArea + 6;
  static constexpr std::size_t kWordsPerSolid = kCopies * kWordsPerCopy;

  Ledger(const Scene& scene, std::int64_t* words)
    : words_(words)
    , solidOfFirstBody_(static_cast<int>(scene.solids.size() - scene.bodies.size()))
    , areaUnit_(0x1p-24 * std::pow(scene.spacing, scene.dimension - 1))
    , forceUnit_(0x1p-6 * areaUnit_ * scene.density * scene.soundSpeed * scene.soundSpeed)
    , momentUnit_(forceUnit_ * 256 * scene.spacing)
  {
  }

  /// For the group of a floating body.
  SPINDRIFT_HD int solidOf(int group) const { return solidOfFirstBody_ + group - kFirstBodyGroup; }

  SPINDRIFT_HD void add(int solid, Account account, double value, int part = 0) const
  {
    addAtomically(wordOf(solid, copyOfThread(kCopies) % kCopies, account + part),
      static_cast<std::int64_t>(std::rint(value / unitOf(account, part))));
  }

  SPINDRIFT_HD double total(int solid, Account account, int part = 0) const
  {
    std::uint64_t sum = 0;
    for (unsigned copy = 0; copy < kCopies; ++copy)
    {
      sum += static_cast<std::uint64_t>(*wordOf(solid, copy, account + part));
    }
    return static_cast<double>(static_cast<std::int64_t>(sum)) * unitOf(account, part);
  }

  /// `arm` leads from the solid's pivot to where the force acts.
  SPINDRIFT_HD void addForce(
    int solid, Account account, const Position& force, const Vector& arm) const
  {
    const Position moment = cross(widened(arm), force);
    SPINDRIFT_UNROLL
    for (int axis = 0; axis < 3; ++axis)
    {
      add(solid, account, force[axis], axis);
      add(solid, account, moment[axis], 3 + axis);
    }
  }

  SPINDRIFT_HD void addToShell(int solid, float weight, const Vector& arm) const
  {
    add(solid, kShell, weight);
    SPINDRIFT_UNROLL
    for (int axis = 0; axis < 3; ++axis)
    {
      add(solid, kShell, weight * arm[axis], 3 + axis);
    }
  }

  SPINDRIFT_HD void addCover(int solid, float area, const Vector& across) const
  {
    SPINDRIFT_UNROLL
    for (int axis = 0; axis < 3; ++axis)
    {
      add(solid, kCoveredArea, area * across[axis] * across[axis], axis);
      add(solid, kCoveredArea, area * across[axis] * across[(axis + 1) % 3], 3 + axis);
    }
  }

  MatrixOf<double> coverOf(int solid) const
  {
    const auto [squares, products] = loadOn(solid, kCoveredArea);
    return { { { squares[0], products[0], products[2] }, { products[0], squares[1], products[1] },
      { products[2], products[1], squares[2] } } };
  }

  Load loadOn(int solid, Account account) const
  {
    const auto part = [&](int index) { return total(solid, account, index); };
    return { { part(0), part(1), part(2) }, { part(3), part(4), part(5) } };
  }

private:
  SPINDRIFT_HD std::int64_t* wordOf(int solid, unsigned copy, int word) const
  {
    return words_ + solid * kWordsPerSolid + copy * kWordsPerCopy + word;
  }

  SPINDRIFT_HD double unitOf(Account account, int part) const
  {
    return account >= kWetArea ? areaUnit_ : part < 3 ? forceUnit_ : momentUnit_;
  }

  std::int64_t* words_;
  int solidOfFirstBody_;
  double areaUnit_;
  double forceUnit_;
  double momentUnit_;
};

} // namespace spindrift::flow
