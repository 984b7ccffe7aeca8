// A point that is given twice counts once where that can be known, and gets a warning where it may
// be.
#include "testing/filters/filter_test.h"

#include <vtkImageData.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkPartitionedDataSet.h>

#include <numeric>

namespace spindrift::test
{
namespace
{

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Pieces = std::vector<vtkSmartPointer<vtkDataSet>>;

/// Of a lattice of 8 x 4 x 4 points, those one step apart.
constexpr std::size_t kLatticePairs = 7 * 16 + 2 * 3 * 32;

class RepeatedPoints : public FilterTest
{
protected:
  RepeatedPoints() { pairs->SetRadius(1.01); }

  static vtkSmartPointer<vtkImageData> image(int first, int last)
  {
    auto data = vtkSmartPointer<vtkImageData>::New();
    data->SetExtent(first, last, 0, 3, 0, 3);
    return data;
  }

  /// The same points as particles, with the ids of the whole lattice if asked.
  static vtkSmartPointer<vtkPolyData> particles(int first, int last, bool withIds = false)
  {
    const auto points = lattice({ last - first + 1, 4, 4 }, 1, { 1.0 * first, 0, 0 });
    auto data = polyDataOf(points);
    std::vector<double> ids(points.size());
    std::transform(points.begin(), points.end(), ids.begin(),
      [](const Point& point) { return 16 * point[0] + 4 * point[1] + point[2]; });
    if (withIds)
    {
      data->GetPointData()->SetGlobalIds(addArray(data->GetPointData(), "id", ids, VTK_ID_TYPE));
    }
    return data;
  }

  static vtkSmartPointer<vtkPolyData> asMesh(const vtkSmartPointer<vtkPolyData>& data)
  {
    std::vector<vtkIdType> ids(data->GetNumberOfPoints());
    std::iota(ids.begin(), ids.end(), 0);
    vtkNew<vtkCellArray> lines;
    lines->InsertNextCell(static_cast<vtkIdType>(ids.size()), ids.data());
    data->SetLines(lines);
    return data;
  }

  std::size_t pairsOf(vtkDataObject* input)
  {
    messages.clear();
    pairs->SetInputData(input);
    return foundPairs().size();
  }

  std::size_t pairsOfPartitions(const Pieces& pieces)
  {
    vtkNew<vtkPartitionedDataSet> whole;
    for (const auto& piece : pieces)
    {
      whole->SetPartition(whole->GetNumberOfPartitions(), piece);
    }
    return pairsOf(whole);
  }

  std::size_t pairsOfBlocks(const Pieces& pieces)
  {
    vtkNew<vtkMultiBlockDataSet> whole;
    for (const auto& piece : pieces)
    {
      whole->SetBlock(whole->GetNumberOfBlocks(), piece);
    }
    return pairsOf(whole);
  }
};

TEST_P(RepeatedPoints, FloatsOnOppositeFacesAreWarnedOf)
{
  pairs->SetRadius(0.11);
  pairs->SetPeriodic(1, 0, 0);
  pairs->SetPeriodicBox(0, 0.9, 0, 0, 0, 0);
  pairsOf(polyDataOf(lattice({ 10, 3, 3 }, 0.1), VTK_FLOAT));
  EXPECT_THAT(messages, ElementsAre(HasSubstr("opposite another point: 9.")));
}

TEST_P(RepeatedPoints, ASeamInFloatAndInDoubleIsWarnedOf)
{
  const auto piece = [](double start, int type) {
    return asMesh(polyDataOf(lattice({ 4, 4, 4 }, 1, { start, 300.1, 300.3 }), type));
  };
  pairsOfPartitions({ piece(300.7, VTK_FLOAT), piece(303.7, VTK_DOUBLE) });
  EXPECT_THAT(messages, ElementsAre(HasSubstr("lie on a point of another block")));
}

TEST_P(RepeatedPoints, ThePiecesOfOneDatasetShareTheirBorders)
{
  for (const Pieces& pieces : { Pieces{ image(0, 2), image(2, 5), image(5, 7) },
         { image(0, 5), image(3, 7) }, { asMesh(particles(0, 4)), asMesh(particles(4, 7)) },
         { particles(0, 5, true), particles(3, 7, true) } })
  {
    EXPECT_EQ(pairsOfPartitions(pieces), kLatticePairs);
    EXPECT_THAT(messages, IsEmpty());
    // The lines say which of their points are copies.
    const auto flags = valuesOf(pairs->GetPairsOutput()->GetPointData(), "vtkGhostType");
    EXPECT_EQ(std::count(flags.begin(), flags.end(), 0), 128);
  }
  EXPECT_EQ(pairsOfBlocks({ image(0, 4), image(4, 7) }), kLatticePairs);
  EXPECT_THAT(messages, IsEmpty());
}

TEST_P(RepeatedPoints, ACopyGetsTheResultsOfItsOriginal)
{
  vtkNew<vtkPartitionedDataSet> halves;
  halves->SetPartition(0, image(0, 4));
  halves->SetPartition(1, image(4, 7));
  density->SetSupportRadius(2.3);
  density->SetInputData(image(0, 7));
  const auto whole = valuesOf(updated(density)->GetPointData(), "SPHDensity");
  density->SetInputData(halves);
  const auto second = valuesOf(
    updated<vtkPartitionedDataSet>(density)->GetPartition(1)->GetPointData(), "SPHDensity");
  for (std::size_t id = 0; id < second.size(); ++id)
  {
    ASSERT_NEAR(second[id], whole[id / 4 * 8 + id % 4 + 4], 1e-12);
  }
}

TEST_P(RepeatedPoints, WhatMayBeACopyCountsTwiceWithAWarning)
{
  const auto namesRemedy = ElementsAre(AllOf(HasSubstr("block: 16."), HasSubstr("Merge Blocks")));
  EXPECT_GT(pairsOfBlocks({ asMesh(particles(0, 4)), asMesh(particles(4, 7)) }), kLatticePairs);
  EXPECT_THAT(messages, namesRemedy);
  EXPECT_GT(pairsOfPartitions({ particles(0, 4), particles(4, 7) }), kLatticePairs);
  EXPECT_THAT(messages, namesRemedy);

  // Each with an origin of its own, these grids meet only to within rounding.
  const auto first = image(0, 3);
  const auto second = image(0, 3);
  first->SetSpacing(0.1, 1, 1);
  second->SetOrigin(0.3, 0, 0);
  ASSERT_NE(first->GetPoint(3)[0], second->GetPoint(0)[0]);
  pairsOfPartitions({ first, second });
  EXPECT_THAT(messages, namesRemedy);

  for (const auto& data : { asMesh(particles(0, 7)), particles(0, 7, true) })
  {
    EXPECT_EQ(pairsOf(data), kLatticePairs);
    EXPECT_THAT(messages, IsEmpty());
    data->GetPoints()->InsertNextPoint(0, 0, 0);
    if (vtkDataArray* ids = data->GetPointData()->GetGlobalIds())
    {
      ids->InsertNextTuple1(0);
    }
    data->Modified();
    EXPECT_EQ(pairsOf(data), kLatticePairs + 4);
    EXPECT_THAT(messages, ElementsAre(AllOf(HasSubstr("dataset: 1."), HasSubstr("Clean to Grid"))));
  }
}

TEST_P(RepeatedPoints, ALargeCloudThatIsGivenTwiceIsNoticedFromASample)
{
  const auto cloud = polyDataOf(Random(1).box(100000, { 0, 0, 0 }, { 100, 100, 100 }));
  pairsOfPartitions({ cloud, cloud });
  ASSERT_THAT(messages, ElementsAre(HasSubstr("block: about ")));
  EXPECT_THAT(messages[0], ::testing::ContainsRegex("about (9[7-9]|10[0-3]),"));
}

TEST_P(RepeatedPoints, ParticlesThatCoincideAreNeighborsWithoutAWord)
{
  EXPECT_EQ(pairsOf(polyDataOf(std::vector<Point>(50, { 1, 2, 3 }))), 50 * 49 / 2);
  EXPECT_THAT(messages, IsEmpty());

  const auto other = particles(0, 0, true);
  other->GetPointData()->GetGlobalIds()->Fill(1000);
  EXPECT_EQ(pairsOfPartitions({ particles(0, 0, true), other }), 4 * 24 + 16);
  EXPECT_THAT(messages, IsEmpty());
}

TEST_P(RepeatedPoints, ABoxThatEndsAtTheLastLayerGetsAWarning)
{
  pairs->SetPeriodic(1, 0, 0);
  pairs->SetPeriodicBox(0, 8, 0, 0, 0, 0);
  EXPECT_EQ(pairsOf(particles(0, 7)), kLatticePairs + 16);
  EXPECT_THAT(messages, IsEmpty());
  pairs->SetPeriodicBox(0, 7, 0, 0, 0, 0);
  pairsOf(particles(0, 7));
  EXPECT_THAT(messages, ElementsAre(HasSubstr("opposite another point: 16.")));
}

SPINDRIFT_ON_EACH_BACKEND(RepeatedPoints);

} // namespace
} // namespace spindrift::test
