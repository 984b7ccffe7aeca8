// What the tests of the text formats share.
#pragma once

#include "testing/files/fuzz.h"
#include "testing/files/sample_files.h"

namespace spindrift::test
{

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Doubles = std::vector<double>;
using Flags = std::array<bool, 3>;

inline ParticleFrame frameIn(std::string_view bytes, const ReadOptions& options = {})
{
  return ParticleFile({ ScratchFolder().write("sample", bytes) }).read(0, options);
}

inline std::string problemIn(std::string_view bytes, FileFormat format = FileFormat::Auto)
{
  return problemWith(ScratchFolder().write("sample", bytes), format);
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to)
{
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at))
  {
    text.replace(at, from.size(), to);
    at += to.size();
  }
  return text;
}

inline auto isNear(const Doubles& expected, double tolerance = 1e-9)
{
  return testing::Pointwise(testing::DoubleNear(tolerance), expected);
}

inline void expectPoints(const ParticleFrame& frame, std::size_t count, const Doubles& first)
{
  Doubles coordinates = coordinatesOf(frame);
  EXPECT_EQ(coordinates.size(), 3 * count);
  coordinates.resize(3);
  EXPECT_THAT(coordinates, isNear(first, 1e-8));
}

/// `edges` has the three edges, and then the origin.
inline void expectBox(const ParticleFrame& frame, const Flags& periodic, const Doubles& edges)
{
  const PeriodicBox box = frame.description.box.value_or(PeriodicBox{});
  Doubles found;
  for (const auto& edge : edgesOf(box))
  {
    found.insert(found.end(), edge.begin(), edge.end());
  }
  found.insert(found.end(), { box.bounds[0], box.bounds[2], box.bounds[4] });
  EXPECT_THAT(found, isNear(edges));
  EXPECT_EQ(box.periodic, periodic);
}

/// The shares of the last frame must together be that frame, and each must have its description.
inline void expectSharesMakeTheWhole(std::string_view bytes, const std::string& array)
{
  const ScratchFolder folder;
  const std::string path = folder.write("sample", bytes);
  ParticleFile file({ path });
  const std::size_t last = file.times().size() - 1;
  const ParticleFrame whole = file.read(last);
  for (const std::size_t shares : { 2, 7 })
  {
    Doubles coordinates;
    Doubles values;
    for (std::size_t share = 0; share < shares; ++share)
    {
      const ParticleFrame part = ParticleFile({ path }).read(last, { {}, share, shares, {} });
      const Doubles points = coordinatesOf(part);
      const Doubles numbers = numbersOf(part, array);
      EXPECT_LE(points.size(), coordinatesOf(whole).size() / shares + 3);
      coordinates.insert(coordinates.end(), points.begin(), points.end());
      values.insert(values.end(), numbers.begin(), numbers.end());
      EXPECT_EQ(part.description.typeNames, whole.description.typeNames);
      EXPECT_EQ(part.description.box, whole.description.box);
    }
    EXPECT_EQ(coordinates, coordinatesOf(whole));
    EXPECT_EQ(values, numbersOf(whole, array));
  }
}

/// A LAMMPS frame in a periodic box from -1 to 9.
inline std::string dumpFrame(int step, const std::string& columns, const std::string& rows)
{
  return "ITEM: TIMESTEP\n" + std::to_string(step) + "\nITEM: NUMBER OF ATOMS\n" +
    std::to_string(std::count(rows.begin(), rows.end(), '\n')) +
    "\nITEM: BOX BOUNDS pp pp pp\n-1 9\n-1 9\n-1 9\nITEM: ATOMS " + columns + "\n" + rows;
}

/// Rows of "n n.5 1 2", for n from `first` on.
inline std::string countingRows(int first, int count)
{
  std::string rows;
  for (int row = first; row < first + count; ++row)
  {
    rows.append(std::to_string(row)).append(" ").append(std::to_string(row)).append(".5 1 2\n");
  }
  return rows;
}

} // namespace spindrift::test
