// The lines on a cube's face depend only on its four corners, so the two cells that share the face
// agree. The lines on all six faces form loops, and each loop becomes a triangle fan. No diagonal
// of a fan may lie in a face: the next cell could draw it too, and four triangles would share an
// edge.
#include "core/analyses/mesh/cell_cases.h"

#include <algorithm>
#include <iterator>

namespace spindrift::mesh
{
namespace
{

/// A face's corners, anticlockwise as seen from outside the cube.
using Face = std::array<int, 4>;

struct Line
{
  int from;
  int to;
  int face;
};

Face faceOf(int axis, bool upper)
{
  const int u = 1 << (axis + 1) % 3;
  const int v = 1 << (axis + 2) % 3;
  const int w = 1 << axis;
  return upper ? Face{ w, w + u, w + u + v, w + v } : Face{ 0, v, u + v, u };
}

/// Adds a line that cuts off each run of wet corners, with the run on its left. Two wet corners
/// that are diagonally opposite are not connected.
void addLines(int wet, int faceNumber, std::vector<Line>& lines)
{
  const Face face = faceOf(faceNumber / 2, faceNumber % 2 == 1);
  const auto isWet = [&](int place) { return (wet >> face[place % 4] & 1) != 0; };
  const auto edgeAfter = [&](int place)
  {
    const int first = face[place % 4];
    const int second = face[(place + 1) % 4];
    return std::min(first, second) + 8 * ((first ^ second) / 2);
  };
  for (int dry = 0; dry < 4; ++dry)
  {
    if (!isWet(dry) && isWet(dry + 1))
    {
      int last = dry + 1;
      while (isWet(last + 1))
      {
        ++last;
      }
      lines.push_back({ edgeAfter(last), edgeAfter(dry), faceNumber });
    }
  }
}

std::vector<Line> takeLoop(std::vector<Line>& lines)
{
  std::vector<Line> loop;
  for (auto next = lines.begin(); next != lines.end();)
  {
    loop.push_back(*next);
    lines.erase(next);
    next = std::find_if(
      lines.begin(), lines.end(), [&](const Line& line) { return line.from == loop.back().to; });
  }
  return loop;
}

/// Rotates the loop until its first point, the fan's apex, lies on no face that it crosses twice.
void chooseApex(std::vector<Line>& loop)
{
  const auto isAloneOnFace = [&](const Line& line)
  {
    return std::count_if(loop.begin(), loop.end(),
             [&](const Line& other) { return other.face == line.face; }) == 1;
  };
  for (std::size_t turn = 0;
       turn < loop.size() && !(isAloneOnFace(loop.front()) && isAloneOnFace(loop.back())); ++turn)
  {
    std::rotate(loop.begin(), std::next(loop.begin()), loop.end());
  }
}

void append(CellCase& cell, std::initializer_list<int> edges)
{
  std::size_t next = edges.size() * cell.count++;
  for (const int edge : edges)
  {
    cell.edges.at(next++) = static_cast<std::uint8_t>(edge);
  }
}

CellCase squareCase(int wet)
{
  // A square is treated as the top face of a cube, which has the same orientation.
  constexpr int top = 5;
  constexpr int firstCornerOfTop = 4;
  std::vector<Line> lines;
  addLines(wet << firstCornerOfTop, top, lines);
  CellCase cell{};
  for (const Line& line : lines)
  {
    append(cell, { line.from - firstCornerOfTop, line.to - firstCornerOfTop });
  }
  return cell;
}

CellCase cubeCase(int wet)
{
  std::vector<Line> lines;
  for (int face = 0; face < 6; ++face)
  {
    addLines(wet, face, lines);
  }
  CellCase cell{};
  while (!lines.empty())
  {
    std::vector<Line> loop = takeLoop(lines);
    chooseApex(loop);
    for (std::size_t side = 1; side + 1 < loop.size(); ++side)
    {
      append(cell, { loop[0].from, loop[side].to, loop[side].from });
    }
  }
  return cell;
}

} // namespace

std::vector<CellCase> cellCases(int dimension)
{
  std::vector<CellCase> cases(dimension == 2 ? 16 : 256);
  for (int wet = 0; wet < static_cast<int>(cases.size()); ++wet)
  {
    cases[wet] = dimension == 2 ? squareCase(wet) : cubeCase(wet);
  }
  return cases;
}

} // namespace spindrift::mesh
