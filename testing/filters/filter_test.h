#pragma once

#include "testing/support/backends.h"
#include "testing/support/oracle.h"
#include "testing/support/vtk_clouds.h"

#include <vtkCallbackCommand.h>
#include <vtkCellData.h>
#include <vtkCommand.h>
#include <vtkExecutive.h>
#include <vtkNeighborPairsFilter.h>
#include <vtkSPHDensityFilter.h>

namespace spindrift::test
{

using PairSet = std::vector<std::pair<PointId, PointId>>;

/// One of each filter on the back end under test, a small cloud, and what the filters say.
class FilterTest : public OnEachBackend
{
protected:
  FilterTest()
  {
    scene.points = Random(1).box(600);
    scene.search.radius = 0.2;
    pairs->SetRadius(0.2);
    density->SetSupportRadius(0.2);
    for (vtkSpindriftFilter* filter : filters())
    {
      filter->SetBackend(static_cast<int>(GetParam()));
      listenTo(filter);
    }
  }

  void listenTo(vtkAlgorithm* algorithm)
  {
    algorithm->AddObserver(vtkCommand::ErrorEvent, this, &FilterTest::note);
    algorithm->AddObserver(vtkCommand::WarningEvent, this, &FilterTest::note);
    // The executive would repeat each failure on the console.
    algorithm->GetExecutive()->AddObserver(vtkCommand::ErrorEvent, this, &FilterTest::ignore);
  }

  std::array<vtkSpindriftFilter*, 2> filters() const { return { pairs, density }; }

  void setInput(vtkDataObject* input) const
  {
    pairs->SetInputData(input);
    density->SetInputData(input);
  }

  /// The first output, after an update that must succeed.
  template <class Output = vtkDataSet>
  Output* updated(vtkSpindriftFilter* filter)
  {
    EXPECT_EQ(filter->GetExecutive()->Update(), 1) << ::testing::PrintToString(messages);
    return Output::SafeDownCast(filter->GetOutputDataObject(0));
  }

  /// The one message of an update that must fail and leave its outputs empty.
  std::string failure(vtkAlgorithm* filter)
  {
    messages.clear();
    EXPECT_EQ(filter->GetExecutive()->Update(), 0);
    for (int port = 0; port < filter->GetNumberOfOutputPorts(); ++port)
    {
      EXPECT_EQ(filter->GetOutputDataObject(port)->GetNumberOfElements(vtkDataObject::POINT), 0);
    }
    EXPECT_EQ(messages.size(), 1U);
    return messages.empty() ? "" : messages[0];
  }

  /// An abort leaves nothing, and the next update is whole.
  void expectAbortable(vtkSpindriftFilter* filter)
  {
    vtkNew<vtkCallbackCommand> aborter;
    aborter->SetCallback(
      [](vtkObject* caller, unsigned long /*event*/, void* /*client*/, void* /*call*/)
      { vtkAlgorithm::SafeDownCast(caller)->SetAbortExecuteAndUpdateTime(); });
    const auto observer = filter->AddObserver(vtkCommand::ProgressEvent, aborter);
    EXPECT_EQ(updated(filter)->GetNumberOfPoints(), 0);
    filter->RemoveObserver(observer);
    filter->AbortExecuteOff();
    EXPECT_GT(updated(filter)->GetNumberOfPoints(), 0);
  }

  PairSet foundPairs()
  {
    updated<vtkDataObject>(pairs);
    const auto ids = valuesOf(pairs->GetPairsOutput()->GetCellData(), "PairIds");
    PairSet found;
    for (std::size_t index = 0; index < ids.size(); index += 2)
    {
      found.emplace_back(ids[index], ids[index + 1]);
    }
    std::sort(found.begin(), found.end());
    return found;
  }

  PairSet truePairs() const { return oracle::pairsOf(scene); }

  /// `output` holds the scene's points from `firstId` on.
  void expectTrueDensity(vtkDataSet* output, int dimension = 3, std::size_t firstId = 0) const
  {
    const auto values = valuesOf(output->GetPointData(), "SPHDensity");
    const auto counts = valuesOf(output->GetPointData(), "NeighborCount");
    ASSERT_EQ(values.size(), output->GetNumberOfPoints());
    for (std::size_t id = 0; id < values.size(); ++id)
    {
      const double expected = oracle::densityOf(scene, firstId + id, dimension);
      const double tolerance = std::isnan(expected) ? 0 : (scene.inFloat ? 2e-5 : 1e-12) * expected;
      ASSERT_THAT(values[id], ::testing::NanSensitiveDoubleNear(expected, tolerance)) << id;
      ASSERT_EQ(counts[id], oracle::neighborsOf(scene, firstId + id).size()) << id;
    }
  }

  /// Both filters on this input, which holds the scene's points.
  void expectTrueResults(vtkDataSet* input, int dimension = 3)
  {
    setInput(input);
    EXPECT_EQ(foundPairs(), truePairs());
    vtkDataSet* output = updated(density);
    EXPECT_STREQ(output->GetClassName(), input->GetClassName());
    EXPECT_EQ(output->GetNumberOfPoints(), scene.points.size());
    EXPECT_EQ(output->GetNumberOfCells(), input->GetNumberOfCells());
    expectTrueDensity(output, dimension);
    EXPECT_EQ(valuesOf(updated(pairs)->GetPointData(), "NeighborCount"),
      valuesOf(output->GetPointData(), "NeighborCount"));
  }

  Scene scene;
  std::vector<std::string> messages;
  vtkNew<vtkNeighborPairsFilter> pairs;
  vtkNew<vtkSPHDensityFilter> density;

private:
  void note(vtkObject* /*caller*/, unsigned long /*event*/, void* message)
  {
    messages.emplace_back(static_cast<const char*>(message));
  }

  void ignore() {}
};

} // namespace spindrift::test
