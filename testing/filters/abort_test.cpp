// An abort that comes while a filter works on VTK's data, before or after its search.
#include "testing/filters/filter_test.h"

#include <vtkImageData.h>
#include <vtkObjectFactory.h>
#include <vtkSPHResampleFilter.h>

#include <tbb/task_arena.h>

namespace spindrift::test
{
namespace
{

/// Aborts an algorithm at the first of the calls that it counts.
struct Tripwire
{
  vtkAlgorithm* algorithm = nullptr;
  vtkIdType calls = 0;

  void touch()
  {
    if (algorithm != nullptr && calls++ == 0)
    {
      algorithm->SetAbortExecuteAndUpdateTime();
    }
  }
};

Tripwire onPoints;
Tripwire onCells;

/// A filter's output is of its input's class, so it is wired too.
class WiredImage : public vtkImageData
{
public:
  static WiredImage* New();
  vtkTypeMacro(WiredImage, vtkImageData);
  using vtkImageData::GetPoint;

  void GetPoint(vtkIdType id, double* position) override
  {
    onPoints.touch();
    vtkImageData::GetPoint(id, position);
  }
};

vtkStandardNewMacro(WiredImage);

class WiredMesh : public vtkPolyData
{
public:
  static WiredMesh* New();
  vtkTypeMacro(WiredMesh, vtkPolyData);
  using vtkPolyData::GetCellPoints;

  void GetCellPoints(vtkIdType id, vtkIdList* points) override
  {
    onCells.touch();
    vtkPolyData::GetCellPoints(id, points);
  }
};

vtkStandardNewMacro(WiredMesh);

class Aborts : public FilterTest
{
protected:
  Aborts()
  {
    image->SetDimensions(600, 600, 1);
    image->SetSpacing(0.01, 0.01, 1);
  }

  void expectStopsEarly(vtkSpindriftFilter* filter, Tripwire& tripwire)
  {
    tripwire = { filter, 0 };
    // Other threads would go on for as long as the system kept this one waiting.
    tbb::task_arena(1).execute([&] { EXPECT_EQ(updated(filter)->GetNumberOfPoints(), 0); });
    EXPECT_LT(tripwire.calls, image->GetNumberOfCells() / 4);
    tripwire = {};
    filter->AbortExecuteOff();
    EXPECT_EQ(updated(filter)->GetNumberOfPoints(), image->GetNumberOfPoints());
    EXPECT_THAT(messages, ::testing::IsEmpty());
  }

  vtkNew<WiredImage> image;
};

TEST_P(Aborts, StopTheReadingOfPoints)
{
  density->SetInputData(image);
  density->SetSupportRadius(0.015);
  expectStopsEarly(density, onPoints);
}

TEST_P(Aborts, StopTheWorkAfterTheSearch)
{
  vtkNew<vtkSPHResampleFilter> resample;
  listenTo(resample);
  resample->SetBackend(static_cast<int>(GetParam()));
  resample->SetInputData(polyDataOf(scene.points));
  resample->SetSupportRadius(0.2);
  // Only cells of several kinds are read one by one.
  vtkNew<WiredMesh> mesh;
  mesh->SetPoints(vtkNew<vtkPoints>());
  mesh->Allocate();
  for (vtkIdType id = 0; id < image->GetNumberOfPoints(); ++id)
  {
    const std::array<vtkIdType, 2> ends{ mesh->GetPoints()->InsertNextPoint(image->GetPoint(id)),
      0 };
    mesh->InsertNextCell(id == 0 ? VTK_VERTEX : VTK_LINE, id == 0 ? 1 : 2, ends.data());
  }
  resample->SetTargetData(mesh);
  resample->HideEmptyCellsOn();
  expectStopsEarly(resample, onCells);
}

SPINDRIFT_ON_EACH_BACKEND(Aborts);

} // namespace
} // namespace spindrift::test
