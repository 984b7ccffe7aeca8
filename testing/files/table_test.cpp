#include "testing/files/text_samples.h"

namespace spindrift::test
{
namespace
{

TEST(Table, GivesTheSamePointsHoweverItIsSaved)
{
  for (const char* table : {
         "x,y,z\n1.5,2,-3\n4,5.25,6\n",
         "1.5,2,-3\n4,5.25,6",
         "\xef\xbb\xbfX;Y;Z\r\n1,5;2;-3\r\n4;5,25;6\r\n",
         "x\ty\tz\r1,5\t2\t-3\r4\t5,25\t6\r",
         "  1.5   2\t-3\n\n4 5.25 +6e0  # last\n",
         "1,5;2;\u22123,0\n4;5,25;6\n",
         "1,5 2 -3\n4 5,25 6\n",
         "1.5, 2, -3,\n4, 5.25, 6,\n",
         "\"x\",\"y\",\"z\"\n\"1,5\",\"2\",\"-3\"\n\"4\",\"5,25\",\"6\"\n",
         "Run 12 of 2024, x y and z\n\nx,y,z\n,,\n1.5,2,-3\n \n# note\n4,5.25,6\n,,\n",
         "Scan 12 of 2024\n1.5 2 -3\n4 5.25 6\n",
         "sep=;\nTime;Count\n0.5;2\n\nPos.x [m];Pos.y [m];Pos.z [m];\n1.5;2;-3;\n4;5.25;6;\n",
         "z,y,x\nm,m,m\n-3,2,1.5\n6,5.25,4\n",
         "# made by a script\n# x y z\n1.5,2,-3\n4,5.25,6\n",
         "x (m) y (m) z (m)\n1.5 2 -3\n4 5.25 6\n",
         "//X,Y,Z\n2\n1.5,2,-3\n4,5.25,6\n",
         "2\n1.5 2 -3 9\n4 5.25 6 9\n",
         "\"x\",\"Points:0\",\"Points:1\",\"Points:2\"\n9,1.5,2,-3\n9,4,5.25,6\n",
         ",x,y,z\n0,1.5,2,-3\n1,4,5.25,6\n",
         ",,,\n,x,y,z\n,1.5,2,-3\n,4,5.25,6\n",
         "name|Northing|Easting|Elevation\npeg 1|2|1.5|-3\npeg 2|5.25|4|6\n",
         "Report,,\n,,\n1.5,2,-3\n4,5.25,6\n",
         "450,x,y,z_mm,550\n9,1.5,2,-3,9\n9,4,5.25,6,9\n",
         "C 1.5 2 -3\nH 4 5.25 6\n",
       })
  {
    SCOPED_TRACE(table);
    const ParticleFrame frame = frameIn(table);
    EXPECT_THAT(coordinatesOf(frame), ElementsAre(1.5, 2, -3, 4, 5.25, 6));
    EXPECT_THAT(frame.warnings, IsEmpty());
  }
}

TEST(Table, StatesOnlyWhatItsHeaderNames)
{
  const ParticleFrame frame = frameIn(
    "x,y,z,Vel:0,Vel:1,Vel:2,Radius [m],type,note,r,r\n1,2,3,4,5,6,7,8,\"a, \"\"b\"\"\",9,0\n");
  EXPECT_THAT(arrayNamesOf(frame), ElementsAre("Vel", "Radius [m]", "type", "note", "r", "r 2"));
  EXPECT_EQ(std::get<std::vector<std::string>>(arrayOf(frame, "note").values)[0], "a, \"b\"");
  const ParticleDescription& said = frame.description;
  EXPECT_THAT((std::array{ said.velocityArray, said.radiusArray, said.typeArray, said.massArray }),
    ElementsAre("Vel", "Radius [m]", "type", ""));

  const ParticleFrame bare = frameIn("1 2 3 4 5\n");
  EXPECT_THAT(arrayNamesOf(bare), ElementsAre("Column 4", "Column 5"));
  EXPECT_EQ(bare.description.radiusArray + bare.description.typeArray, "");
}

ParticleFrame frameWith(const CoordinateColumns& columns, std::string_view table)
{
  return ParticleFile({ ScratchFolder().write("a", table) }, FileFormat::Auto, {}, columns).read(0);
}

TEST(Table, TakesTheChosenColumns)
{
  for (const auto& [columns, table] : std::vector<std::pair<CoordinateColumns, const char*>>{
         { { "u", "v", "w" }, "Title\nt;w;v;u\n9;3;2;1,5\n" },
         { { "u", "v", "w" }, "# t u v w\n9 1.5 2 3\n" },
         { { "x0", "y0", "z0" }, "x,y,z,x0,y0,z0\n9,9,9,1.5,2,3\n" },
         { { "4", "Column 2", "1" }, "3 2 9 1.5\n" },
         { { "u", "id", "3" }, "id,u,w\n2,1.5,3\n" },
         { { "2", "1", "0" }, "0,1,2\n3.0,2.0,1.5\n" },
       })
  {
    const ParticleFrame frame = frameWith(columns, table);
    EXPECT_THAT(coordinatesOf(frame), ElementsAre(1.5, 2, 3)) << table;
    EXPECT_THAT(frame.warnings, IsEmpty()) << table;
  }
  const ParticleFrame upright = frameWith({ "y", "", "x" }, "x,y,z\n1,2,3\n");
  EXPECT_THAT(coordinatesOf(upright), ElementsAre(2, 0, 1));
  EXPECT_THAT(arrayNamesOf(upright), ElementsAre("z"));
  EXPECT_EQ(upright.description.dimension, 2);
}

TEST(Table, RefusesABadChoiceOfColumns)
{
  const auto expectRefusal = [](const CoordinateColumns& columns, const char* cause,
                               const char* table = "a,b,name\n1,2,peg\n")
  {
    EXPECT_THAT(
      [&] { frameWith(columns, table); }, testing::ThrowsMessage<Error>(HasSubstr(cause)));
  };
  expectRefusal(
    { "a", "c", "" }, R"(YColumn is "c". Give a number from 1 to 3, or one of the names "a", "b")");
  expectRefusal({ "1", "2", "4" }, R"(ZColumn is "4")");
  expectRefusal({ "a", "1", "" }, "different columns");
  expectRefusal({ "a", "", "" }, "two or three");
  expectRefusal({ "a", "name", "" }, "line 2: Column 3");
  expectRefusal({ "1", "2", "3" }, "only for tables", "1\n\nC 0 0 0\n");
}

TEST(Table, IsNotTecplot)
{
  const char* mesh = "VARIABLES = x, y\nZONE N=3, E=1, F=FEPOINT\n0 0\n1 0\n0 1\n1 2 3\n";
  EXPECT_EQ(ParticleFile::formatOf(ScratchFolder().write("a.dat", mesh)), std::nullopt);
}

TEST(Table, MayBeFlatOrEmpty)
{
  EXPECT_THAT(coordinatesOf(frameIn("1,2\n3,4\n")), ElementsAre(1, 2, 0, 3, 4, 0));
  const ParticleFrame upright = frameIn("x,z,p\n1,2,3\n");
  EXPECT_THAT(coordinatesOf(upright), ElementsAre(1, 0, 2));
  EXPECT_EQ(upright.description.dimension, 2);
  EXPECT_THAT(coordinatesOf(frameIn("x,y,z\n")), IsEmpty());
}

TEST(Table, NeverTakesAnEmptyCellAsZero)
{
  EXPECT_THAT(numbersOf(frameIn("x\ty\tp\tz\n1\t2\t\t3\n1\t2\tNA\t3\n1\t2\t4\t3\n"), "p"),
    ElementsAre(testing::IsNan(), testing::IsNan(), 4));
  EXPECT_THAT(problemIn("x,y,z\n1,2,3\n4,,6\n"), HasSubstr("line 3: Column 2, \"y\", is empty"));
  EXPECT_THAT(problemIn("x,y,z\n1,,\n4,5,6\n"), HasSubstr("line 2: Column 2"));
  EXPECT_THAT(problemIn("1,,\n4,5,6\n7,8,9\n"), HasSubstr("line 1: Column 2"));
  EXPECT_THAT(problemIn("x,y,z\n1,2,3\n#N/A,5,6\n"), HasSubstr("line 3: Column 1"));
}

TEST(Table, WarnsOfAGuess)
{
  const auto warnings = [](const char* table) { return frameIn(table).warnings; };
  EXPECT_THAT(warnings("id,a,b,c\n1,2,3,4\n"), ElementsAre(HasSubstr("columns 2, 3 and 4")));
  EXPECT_THAT(warnings("0,1,2\n0.5,1.5,2.5\n"), ElementsAre(HasSubstr("Line 1 does not name")));
  EXPECT_THAT(warnings("1 .5 1 2\n2 .7 1 2\n3 .1 1 2\n"), ElementsAre(HasSubstr("count the rows")));
  EXPECT_THAT(warnings("x\ty\n1,234\t17\n"), ElementsAre(HasSubstr("thousands")));
  EXPECT_THAT(warnings("1 250,5\t2 300,5\n"), ElementsAre(HasSubstr("spaces separate thousands")));
  EXPECT_THAT(
    warnings("1 2.50000\n1 2.50000\n1 2.50000\n1 2.5"), ElementsAre(HasSubstr("cut off")));
}

TEST(Table, RefusesWhatIsMalformed)
{
  EXPECT_THAT(problemIn("x,y,z\n1,2,3\n4,5"), HasSubstr("line 3: The row \"4,5\" has 2 values"));
  EXPECT_THAT(problemIn("x,y,z\n1,2,3\n4,5,6,7\n"), HasSubstr("line 3"));
  EXPECT_THAT(problemIn("x,y,z\n1,2,3\nx,y,z\n4,5,6\n"), HasSubstr("line 3"));
  EXPECT_THAT(problemIn("x;y;z\n1,5;2,5;3\n1.234,5;2;3\n"), HasSubstr("decimal comma"));
  EXPECT_THAT(
    problemIn("1.656,8;1.334,5;2,5\n1.166,9;1.762,6;1,5\n"), HasSubstr("line 1: Column 1"));
  EXPECT_THAT(problemIn("n,x,y\n1,2,3\n2,2,3\nTotal,4,6\n"), HasSubstr("Remove the row if"));
  EXPECT_THAT(problemIn("x,y,n\n1,2,\"a\nb\"\n"), HasSubstr("line 2: A quote"));
  EXPECT_THAT(problemIn("x,y,\xb5m\n1,2,3\n"), HasSubstr("Save the file as UTF-8"));
  EXPECT_THAT(problemIn(std::string("\xff\xfex\0", 4)), HasSubstr("UTF-16"));
  EXPECT_THAT(problemIn("Dear all,\nit is 3 or 4.\n"), HasSubstr("none of the formats"));
  EXPECT_THAT(problemIn("Dear all\n", FileFormat::Table), HasSubstr("No table"));
}

TEST(Table, SharesItsRows)
{
  const std::string rows = replaced(countingRows(0, 50000), "7.5 1 2\n", "7.5 1 2\n\n# pause\n");
  expectSharesMakeTheWhole("id x y z\n" + rows, "id");
  EXPECT_EQ(numbersOf(frameIn("id x y z\n" + rows), "id").size(), 50000U);
}

TEST(Table, SurvivesFuzzing)
{
  fuzz("Title\nid;x;y;z;vx;vy;vz;type;diameter\n1;1,5;2;3;4;5;6;\"C\";\n\n2;1;2;3;4;5;6;ab;2\n",
    FileFormat::Table);
  fuzz("# scan\n3\n1.5 2 3 4\n5 6 7 8\n9 1e1 11 12\n", FileFormat::Table);
}

TEST(TableReference, ScansNamedXyz)
{
  SPINDRIFT_REFERENCE_FILE(lidar, "formats/multisensor_lidar.xyz");
  EXPECT_EQ(ParticleFile::formatOf(lidar), FileFormat::Table);
  expectPoints(ParticleFile({ lidar }).read(0), 33656, { -16.67, 19.53, 7.94 });
  SPINDRIFT_REFERENCE_FILE(photos, "formats/points_agisoft.xyz");
  const ParticleFrame frame = ParticleFile({ photos }).read(0);
  expectPoints(frame, 100, { 665187.522077, 5648349.895035, 241.767693 });
  EXPECT_EQ(frame.arrays.size(), 3U);
}

} // namespace
} // namespace spindrift::test
