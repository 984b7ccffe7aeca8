#include "filters/parallel/shared_faces.h"

#include <vtkBoundingBox.h>
#include <vtkDataSet.h>
#include <vtkInformation.h>

#include <algorithm>

namespace spindrift::filters
{
namespace
{

using Index = std::array<int, 3>;

/// A piece without its ghosts.
struct Outline
{
  int rank;
  unsigned block;
  Index first{ VTK_INT_MAX, VTK_INT_MAX, VTK_INT_MAX };
  Index last{ VTK_INT_MIN, VTK_INT_MIN, VTK_INT_MIN };
  std::array<double, 6> bounds{};
};

/// Calls visit(id, index) for the piece's points from `first` to `last`.
template <class Visit>
void forEachPoint(vtkDataSet* data, const Index& first, const Index& last, const Visit& visit)
{
  const int* extent = data->GetInformation()->Get(vtkDataObject::DATA_EXTENT());
  const vtkIdType row = extent[1] - extent[0] + 1;
  const vtkIdType rows = extent[3] - extent[2] + 1;
  for (int k = std::max(first[2], extent[4]); k <= std::min(last[2], extent[5]); ++k)
  {
    for (int j = std::max(first[1], extent[2]); j <= std::min(last[1], extent[3]); ++j)
    {
      for (int i = std::max(first[0], extent[0]); i <= std::min(last[0], extent[1]); ++i)
      {
        visit(((k - extent[4]) * rows + j - extent[2]) * row + i - extent[0], Index{ i, j, k });
      }
    }
  }
}

Outline outlineOf(const GridPiece& piece, int rank)
{
  Outline outline{ rank, piece.block };
  piece.data->GetBounds(outline.bounds.data());
  forEachPoint(piece.data, Index(outline.last), Index(outline.first),
    [&](vtkIdType id, const Index& index)
    {
      for (std::size_t axis = 0; piece.roles[id] != Role::Duplicate && axis < 3; ++axis)
      {
        outline.first[axis] = std::min(outline.first[axis], index[axis]);
        outline.last[axis] = std::max(outline.last[axis], index[axis]);
      }
    });
  return outline;
}

bool abut(const Outline& a, const Outline& b)
{
  bool found = false;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    found = found ||
      (a.first[axis] < a.last[axis] &&
        (a.last[axis] == b.first[axis] || a.first[axis] == b.last[axis]));
  }
  return found && a.block == b.block;
}

} // namespace

void markSharedFaces(const Team& team, const std::vector<GridPiece>& pieces)
{
  std::vector<Outline> own;
  own.reserve(pieces.size());
  for (const GridPiece& piece : pieces)
  {
    own.push_back(outlineOf(piece, team.rank()));
  }
  for (const Outline& other : team.all(own))
  {
    // Unrelated grids may number their points alike, so the place must agree too.
    vtkBoundingBox box(other.bounds.data());
    box.Inflate(1e-9 * box.GetMaxLength());
    for (std::size_t index = 0; index < pieces.size() && other.rank < team.rank(); ++index)
    {
      const GridPiece& piece = pieces[index];
      const auto mark = [&](vtkIdType id, const Index& /*index*/)
      {
        std::array<double, 3> position{};
        piece.data->GetPoint(id, position.data());
        if (piece.roles[id] == Role::Particle && box.ContainsPoint(position.data()) != 0)
        {
          piece.roles[id] = Role::Duplicate;
        }
      };
      if (abut(own[index], other))
      {
        forEachPoint(piece.data, other.first, other.last, mark);
      }
    }
  }
}

} // namespace spindrift::filters
