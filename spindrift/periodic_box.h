// The box of a simulation: orthogonal or tilted, and periodic along any of its edges.
#pragma once

#include <array>
#include <optional>
#include <tuple>

namespace spindrift
{

/// Three vectors, each with x, y and z.
using Edges = std::array<std::array<double, 3>, 3>;

struct PeriodicBox
{
  /// For each edge, whether space repeats along it.
  std::array<bool, 3> periodic{};
  /// xmin, xmax, ymin, ymax, zmin, zmax. Open axes are ignored. The edges of a tilted box start at
  /// (xmin, ymin, zmin).
  std::array<double, 6> bounds{};
  /// Empty: the edges run along the axes, from min to max.
  std::optional<Edges> edges = {};

  /// `auto [periodic, bounds] = box` names the first two members, as it did in release 0.1.
  template <std::size_t Index>
  auto& get()
  {
    return std::get<Index>(std::tie(periodic, bounds));
  }

  template <std::size_t Index>
  const auto& get() const
  {
    return std::get<Index>(std::tie(periodic, bounds));
  }
};

inline bool isPeriodic(const PeriodicBox& box)
{
  return box.periodic != std::array<bool, 3>{};
}

inline std::array<double, 3> originOf(const PeriodicBox& box)
{
  return { box.bounds[0], box.bounds[2], box.bounds[4] };
}

inline Edges edgesOf(const PeriodicBox& box)
{
  const auto& ends = box.bounds;
  return box.edges.value_or(Edges{
    { { ends[1] - ends[0], 0, 0 }, { 0, ends[3] - ends[2], 0 }, { 0, 0, ends[5] - ends[4] } } });
}

/// Whether a periodic edge does anything but run up its own axis.
inline bool isTilted(const PeriodicBox& box)
{
  bool tilted = false;
  for (std::size_t axis = 0; box.edges && axis < 3; ++axis)
  {
    const auto& edge = (*box.edges)[axis];
    const bool isAlongAxis =
      edge[axis] > 0 && edge[(axis + 1) % 3] == 0 && edge[(axis + 2) % 3] == 0;
    tilted = tilted || (box.periodic[axis] && !isAlongAxis);
  }
  return tilted;
}

/// The box with any three edges that start at `origin`. The edge of an open axis may be zero.
inline PeriodicBox boxOfEdges(
  const std::array<bool, 3>& periodic, const std::array<double, 3>& origin, const Edges& edges)
{
  return { periodic,
    { origin[0], origin[0] + edges[0][0], origin[1], origin[1] + edges[1][1], origin[2],
      origin[2] + edges[2][2] },
    edges };
}

/// `box`, which must be orthogonal, sheared by xy, xz and yz as in LAMMPS.
inline PeriodicBox withTilt(PeriodicBox box, const std::array<double, 3>& tilt)
{
  if (tilt != std::array<double, 3>{})
  {
    Edges& edges = box.edges.emplace(edgesOf(box));
    edges[1][0] = tilt[0];
    edges[2][0] = tilt[1];
    edges[2][1] = tilt[2];
  }
  return box;
}

inline bool operator==(const PeriodicBox& a, const PeriodicBox& b)
{
  return a.periodic == b.periodic && a.bounds == b.bounds && a.edges == b.edges;
}

inline bool operator!=(const PeriodicBox& a, const PeriodicBox& b)
{
  return !(a == b);
}

} // namespace spindrift

template <>
struct std::tuple_size<spindrift::PeriodicBox> : std::integral_constant<std::size_t, 2>
{
};

template <std::size_t Index>
struct std::tuple_element<Index, spindrift::PeriodicBox>
  : std::tuple_element<Index, std::tuple<std::array<bool, 3>, std::array<double, 6>>>
{
};
