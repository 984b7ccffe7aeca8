#include "testing/files/sample_files.h"

namespace spindrift::test
{
namespace
{

using testing::HasSubstr;

TEST(Opening, SaysWhyAFileCannotBeRead)
{
  const ScratchFolder folder;
  EXPECT_THAT(problemWith(folder.pathOf("absent")), HasSubstr("No such file"));
  EXPECT_THAT(problemWith(folder.pathOf("")), HasSubstr("not a regular file"));
  EXPECT_THAT(problemWith(folder.write("empty", "")), HasSubstr("is empty"));
  EXPECT_THAT(problemWith(folder.write("empty.gz", gzipped(""))), HasSubstr("is empty"));
  EXPECT_THAT(problemWith(folder.write("a.xlsx", "PK\x03\x04...")), HasSubstr("ZIP"));
  EXPECT_THAT(problemWith(folder.write("a.gz", gzipped("abc").substr(0, 9))), HasSubstr("cut off"));
  EXPECT_THAT(problemWith(folder.write("b.gz", gzipped("\x01\x02"))), HasSubstr("none of the"));
  EXPECT_THAT(problemWith(folder.pathOf("b.gz"), FileFormat{ 99 }), HasSubstr("Format is 99"));
  EXPECT_EQ(ParticleFile::formatOf(folder.pathOf("absent")), std::nullopt);
}

} // namespace
} // namespace spindrift::test
