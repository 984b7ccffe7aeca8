// The ranges of the filters' arrays, against those of VTK's own arrays with the same values.
#include "testing/filters/filter_test.h"
#include "testing/support/all_filters.h"

#include <vtkUnsignedCharArray.h>

#include <map>

namespace spindrift::test
{
namespace
{

using Array = vtkSmartPointer<vtkDataArray>;

/// Every range, as ParaView 5 asks the array for it, and as later versions ask the point data.
std::vector<double> rangesOf(vtkDataArray* array, vtkDataArray* ghosts)
{
  vtkNew<vtkPointData> arrays;
  arrays->AddArray(array);
  arrays->AddArray(ghosts);
  std::vector<double> all;
  for (int component = -1; component < array->GetNumberOfComponents(); ++component)
  {
    std::array<double, 8> ranges{};
    array->GetRange(ranges.data(), component);
    array->GetFiniteRange(&ranges[2], component);
    arrays->GetRange(0, &ranges[4], component);
    arrays->GetFiniteRange(0, &ranges[6], component);
    all.insert(all.end(), ranges.begin(), ranges.end());
  }
  return all;
}

void expectVtksRanges(vtkDataArray* array, vtkDataArray* ghosts = nullptr)
{
  const Array plain = vtk::TakeSmartPointer(vtkDataArray::CreateDataArray(array->GetDataType()));
  EXPECT_STREQ(array->GetClassName(), plain->GetClassName());
  plain->DeepCopy(array);
  // DeepCopy() also takes the ranges that VTK has cached.
  plain->Modified();
  EXPECT_THAT(rangesOf(array, ghosts),
    ::testing::Pointwise(::testing::NanSensitiveDoubleEq(), rangesOf(plain, ghosts)))
    << array->GetName();
}

class Ranges : public FilterTest
{
protected:
  std::vector<Array> results()
  {
    std::vector<Array> arrays;
    for (const auto& filter : allFilters(ballWithValues(6), GetParam()))
    {
      updated<vtkDataObject>(filter);
      for (int port = 0; port < filter->GetNumberOfOutputPorts(); ++port)
      {
        for (const int kind : { vtkDataObject::POINT, vtkDataObject::CELL, vtkDataObject::ROW })
        {
          vtkFieldData* data = filter->GetOutputDataObject(port)->GetAttributesAsFieldData(kind);
          for (int index = 0; data != nullptr && index < data->GetNumberOfArrays(); ++index)
          {
            arrays.emplace_back(data->GetArray(index));
          }
        }
      }
    }
    return arrays;
  }

  std::map<int, Array> oneOfEachType()
  {
    std::map<int, Array> arrays;
    for (const Array& array : results())
    {
      // That one is the input's.
      if (array->GetName() != std::string("value") &&
        array->GetName() != std::string("vtkGhostType"))
      {
        arrays[array->GetDataType()] = array;
      }
    }
    EXPECT_GE(arrays.size(), 6);
    return arrays;
  }
};

TEST_P(Ranges, OfEveryResultAreVtks)
{
  const std::vector<Array> arrays = results();
  EXPECT_GT(arrays.size(), 40);
  for (const Array& array : arrays)
  {
    expectVtksRanges(array);
  }
}

TEST_P(Ranges, FollowChangesAndLeaveOutHiddenPoints)
{
  Random random(1);
  for (const auto& [type, array] : oneOfEachType())
  {
    const bool isReal = type == VTK_FLOAT || type == VTK_DOUBLE;
    for (const auto& [tuples, components] :
      { std::pair(0, 1), { 1, 3 }, { 300, 9 }, { 140001, 1 }, { 70000, 2 } })
    {
      SCOPED_TRACE(::testing::PrintToString(std::array{ type, tuples, components }));
      array->SetNumberOfComponents(components);
      array->SetNumberOfTuples(tuples);
      vtkNew<vtkUnsignedCharArray> ghosts;
      ghosts->SetName(vtkDataSetAttributes::GhostArrayName());
      for (int tuple = 0; tuple < tuples; ++tuple)
      {
        const bool isHidden = random.chance(0.02);
        ghosts->InsertNextValue(isHidden ? vtkDataSetAttributes::HIDDENPOINT : tuple % 2);
        for (int component = 0; component < components; ++component)
        {
          array->SetComponent(tuple, component, isHidden ? 120 : 3 + 90 * random.uniform());
        }
      }
      array->Modified();
      expectVtksRanges(array, ghosts);
      if (isReal && tuples > 100)
      {
        array->SetComponent(5, 0, kNaN);
        array->SetComponent(7, 0, -kInfinity);
        array->SetComponent(tuples - 2, components - 1, kInfinity);
        array->Modified();
        expectVtksRanges(array, ghosts);
      }
      ghosts->Fill(vtkDataSetAttributes::HIDDENPOINT);
      expectVtksRanges(array, ghosts);
    }
  }
}

SPINDRIFT_ON_EACH_BACKEND(Ranges);

} // namespace
} // namespace spindrift::test
