// Outputs have the same arrays whatever types the blocks have, and whether or not there are points.
#include "testing/filters/filter_test.h"
#include "testing/support/all_filters.h"

#include <vtkMultiBlockDataSet.h>
#include <vtkStringArray.h>

namespace spindrift::test
{
namespace
{

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// Each array of each output, in order, with its type and components.
std::vector<std::string> arraysOf(vtkAlgorithm* filter)
{
  std::vector<std::string> lines;
  for (int port = 0; port < filter->GetNumberOfOutputPorts(); ++port)
  {
    vtkDataObject* output = filter->GetOutputDataObject(port);
    for (int kind = 0; kind < vtkDataObject::NUMBER_OF_ATTRIBUTE_TYPES; ++kind)
    {
      vtkFieldData* arrays = output->GetAttributesAsFieldData(kind);
      for (int index = 0; arrays != nullptr && index < arrays->GetNumberOfArrays(); ++index)
      {
        vtkAbstractArray* array = arrays->GetAbstractArray(index);
        lines.push_back(::testing::PrintToString(std::tuple(port, kind,
          std::string(array->GetName()), array->GetDataType(), array->GetNumberOfComponents())));
      }
    }
  }
  return lines;
}

class Layouts : public FilterTest
{
protected:
  static vtkSmartPointer<vtkPolyData> flowing(const std::vector<Point>& points, int type)
  {
    auto data = polyDataOf(points, type);
    addArray(data->GetPointData(), "Velocity", flatten<double>(points), VTK_DOUBLE, 3);
    addArray(data->GetPointData(), "value", flatten<double>(points), VTK_FLOAT, 3);
    addArray(data->GetPointData(), "tag", std::vector<double>(points.size(), 1), VTK_SHORT);
    return data;
  }
};

TEST_P(Layouts, AnEmptyInputGivesTheArraysOfAFullOne)
{
  for (const int type : { VTK_FLOAT, VTK_DOUBLE })
  {
    const auto full = flowing(scene.points, type);
    const auto filters = allFilters(full, GetParam());
    const auto freshFilters = allFilters(full, GetParam());
    for (std::size_t index = 0; index < filters.size(); ++index)
    {
      SCOPED_TRACE(filters[index]->GetClassName());
      updated(filters[index]);
      const auto expected = arraysOf(filters[index]);
      // With arrays of its own, and with none.
      freshFilters[index]->SetInputData(flowing({}, type));
      updated(freshFilters[index]);
      EXPECT_EQ(arraysOf(freshFilters[index]), expected);
      filters[index]->SetInputData(vtkNew<vtkPolyData>());
      updated(filters[index]);
      EXPECT_EQ(arraysOf(filters[index]), expected);
    }
  }
}

TEST_P(Layouts, BlocksOfOtherTypesMeetInOneThatHoldsAll)
{
  constexpr vtkTypeInt64 hugeId = (vtkTypeInt64{ 1 } << 60) + 1;
  vtkNew<vtkMultiBlockDataSet> blocks;
  for (int block = 0; block < 2; ++block)
  {
    const auto data = polyDataOf({ { 0.1 * block, 0, 0 } }, block == 0 ? VTK_FLOAT : VTK_DOUBLE);
    vtkPointData* arrays = data->GetPointData();
    addArray(arrays, "p", { block == 0 ? 3 : 0.1 }, block == 0 ? VTK_INT : VTK_DOUBLE);
    addArray(arrays, "id", { -1 }, block == 0 ? VTK_SHORT : VTK_LONG_LONG)
      ->SetVariantValue(0, block == 0 ? -1 : hugeId);
    addArray(arrays, "shapes", { 1, 2, 3 }, VTK_FLOAT, block == 0 ? 1 : 3)->SetNumberOfTuples(1);
    vtkNew<vtkStringArray> names;
    names->SetName("name");
    names->InsertNextValue(block == 0 ? "oil" : "water");
    arrays->AddArray(names);
    blocks->SetBlock(block, data);
  }
  pairs->SetInputData(blocks);
  ASSERT_EQ(foundPairs().size(), 1U);
  vtkPointData* joined = pairs->GetPairsOutput()->GetPointData();
  EXPECT_THAT(valuesOf(joined, "p"), ElementsAre(3, 0.1));
  EXPECT_EQ(joined->GetArray("id")->GetVariantValue(0).ToTypeInt64(), -1);
  EXPECT_EQ(joined->GetArray("id")->GetVariantValue(1).ToTypeInt64(), hugeId);
  EXPECT_EQ(joined->GetAbstractArray("name")->GetVariantValue(1).ToString(), "water");
  EXPECT_FALSE(joined->HasArray("shapes"));

  vtkNew<vtkSPHResampleFilter> resample;
  resample->SetInputData(blocks);
  resample->SetTargetData(polyDataOf({ { 0.05, 0, 0 } }));
  EXPECT_NEAR(valuesOf(updated(resample)->GetPointData(), "p").at(0), 1.55, 1e-12);
}

TEST_P(Layouts, EveryOutputKeepsTheUsersFieldData)
{
  const auto block = withValues(scene.points);
  addArray(block->GetFieldData(), "TimeValue", { 2.5 });
  addArray(block->GetFieldData(), "SpindriftMass", { 4 });
  vtkNew<vtkMultiBlockDataSet> blocks;
  blocks->SetBlock(0, block);
  for (const auto& filter : allFilters(withValues(scene.points), GetParam()))
  {
    filter->SetInputData(blocks);
    updated<vtkDataObject>(filter);
    for (int port = 0; port < filter->GetNumberOfOutputPorts(); ++port)
    {
      vtkDataObject* output = filter->GetOutputDataObject(port);
      auto* outputBlocks = vtkMultiBlockDataSet::SafeDownCast(output);
      vtkFieldData* field =
        (outputBlocks != nullptr ? outputBlocks->GetBlock(0) : output)->GetFieldData();
      EXPECT_THAT(valuesOf(field, "TimeValue"), ElementsAre(2.5)) << filter->GetClassName();
      // The nodes of a mesh or a target are no particles.
      EXPECT_FALSE(filter->IsA("vtkSpindriftFieldFilter") && field->HasArray("SpindriftMass"));
    }
  }
}

TEST_P(Layouts, ATableCanBeSplitByBlockAndWarnsIfAFileWouldRepeatIt)
{
  vtkNew<vtkMultiBlockDataSet> blocks;
  for (int block = 0; block < 6; ++block)
  {
    const auto first = scene.points.begin() + 100 * block;
    blocks->SetBlock(block, polyDataOf({ first, first + 100 }));
  }
  pairs->SetInputData(blocks);
  pairs->GenerateNeighborTableOn();
  for (const bool isSplit : { false, true })
  {
    messages.clear();
    pairs->SetSplitTableByBlock(isSplit);
    std::size_t stored = 0;
    std::size_t point = 0;
    for (vtkDataSet* block : vtkCompositeDataSet::GetDataSets(updated<vtkDataObject>(pairs)))
    {
      const auto ids = valuesOf(block->GetFieldData(), "NeighborIds");
      const auto offsets = valuesOf(block->GetPointData(), "NeighborOffset");
      const auto counts = valuesOf(block->GetPointData(), "NeighborCount");
      for (std::size_t id = 0; id < offsets.size(); ++id)
      {
        const auto row = ids.begin() + static_cast<int>(offsets[id]);
        ASSERT_THAT(std::vector<PointId>(row, row + static_cast<int>(counts[id])),
          ::testing::UnorderedElementsAreArray(oracle::neighborsOf(scene, point++)));
      }
      stored += ids.size();
    }
    EXPECT_EQ(stored, (isSplit ? 2 : 12) * truePairs().size());
    EXPECT_EQ(messages.size(), isSplit ? 0U : 1U);
    EXPECT_THAT(messages, Each(HasSubstr("SplitTableByBlock")));
  }
}

SPINDRIFT_ON_EACH_BACKEND(Layouts);

} // namespace
} // namespace spindrift::test
