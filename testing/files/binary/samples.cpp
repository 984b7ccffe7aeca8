#include "testing/files/binary/samples.h"

#include <map>

namespace spindrift::test
{
namespace
{

using Table = std::map<std::string, std::vector<double>>;

void append(const ParticleFrame& frame, Table& table)
{
  const auto add = [&](const std::string& name, const std::vector<double>& values)
  { table[name].insert(table[name].end(), values.begin(), values.end()); };
  add("", coordinatesOf(frame));
  for (const std::string& name : arrayNamesOf(frame))
  {
    add(name, numbersOf(frame, name));
  }
}

void expectEqual(const Table& table, const Table& expected)
{
  ASSERT_EQ(table.size(), expected.size());
  for (const auto& [name, values] : expected)
  {
    EXPECT_TRUE(packed(table.at(name)) == packed(values)) << name;
  }
}

} // namespace

ParticleFrame frameIn(const std::string& path, std::size_t frame)
{
  return ParticleFile({ path }).read(frame);
}

std::string problemIn(const std::string& bytes, FileFormat format)
{
  return problemWith(ScratchFolder().write("sample", bytes), format);
}

void expectPoints(const ParticleFrame& frame, std::size_t count, const std::array<double, 3>& first)
{
  const std::vector<double> coordinates = coordinatesOf(frame);
  ASSERT_EQ(coordinates.size(), 3 * count);
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    // The reference has nine digits.
    EXPECT_NEAR(coordinates[axis], first[axis], 1e-8 * std::abs(first[axis]));
  }
  EXPECT_THAT(frame.warnings, IsEmpty());
}

void expectPartsAgree(const std::string& path, std::size_t frame)
{
  ParticleFile file({ path });
  const ParticleFrame whole = file.read(frame);
  Table expected;
  append(whole, expected);
  for (const std::size_t shares : { 2, 7 })
  {
    Table joined;
    for (std::size_t share = 0; share < shares; ++share)
    {
      const ParticleFrame part = file.read(frame, { {}, share, shares, {} });
      append(part, joined);
      EXPECT_EQ(part.description.box, whole.description.box);
      EXPECT_EQ(part.description.mass, whole.description.mass);
    }
    expectEqual(joined, expected);
  }
  for (const std::string& name : file.arrayNames())
  {
    const ParticleFrame rest = file.read(frame, { { name }, 0, 1, {} });
    Table found;
    append(rest, found);
    Table others = expected;
    others.erase(name);
    expectEqual(found, others);
    const ParticleDescription& said = rest.description;
    EXPECT_THAT((std::array{ said.supportArray, said.massArray, said.densityArray, said.radiusArray,
                  said.velocityArray, said.typeArray }),
      testing::Each(testing::Ne(name)));
  }
  EXPECT_THROW(file.read(frame, { {}, 0, 1, [](double) { return false; } }), Aborted);
}

void expectCutsAreNoticed(const std::string& bytes, FileFormat format, std::size_t lengths)
{
  const ScratchFolder folder;
  for (std::size_t length = 0; length < lengths; ++length)
  {
    ASSERT_THAT(
      problemWith(folder.write("cut", bytes.substr(0, length)), format), HasSubstr("cut, byte "))
      << length;
  }
}

} // namespace spindrift::test
