// SPH Projection, Bond Order and unwrapped clusters, against one process's result for the whole
// cloud. Nothing here returns early, since the other ranks would wait.
#include "testing/parallel/spread.h"
#include "testing/support/backends.h"

#include <vtkBondOrderFilter.h>
#include <vtkCellData.h>
#include <vtkExecutive.h>
#include <vtkImageData.h>
#include <vtkParticleClustersFilter.h>
#include <vtkSPHProjectionFilter.h>
#include <vtkTable.h>

namespace spindrift::test
{
namespace
{

using ::testing::NanSensitiveDoubleNear;
using ::testing::Pointwise;

class RankStructures : public OnEachBackend
{
protected:
  /// In an open and in a tilted box, and for each distribution, calls configure(filter) and then
  /// check(parallel, serial), with both updated.
  template <class Filter, class Configure, class Check>
  void inEachLayout(const Configure& configure, const Check& check)
  {
    const std::vector<Point> points = Random(1).box(2500, { -10, 0, -4 }, { 62, 6, 4 });
    for (const int periodic : { 0, 1 })
    {
      for (const Distribution distribution : { Distribution::ById, Distribution::EvenRanksEmpty,
             Distribution::UnequalBlocks, Distribution::SlabsWithGhosts })
      {
        SCOPED_TRACE(::testing::Message() << periodic << " " << static_cast<int>(distribution));
        spread_.emplace(points, VTK_DOUBLE, distribution);
        const std::array<vtkNew<Filter>, 2> filters;
        const auto& [parallel, serial] = filters;
        for (Filter* filter : filters)
        {
          filter->SetBackend(static_cast<int>(GetParam()));
          filter->SetPeriodic(periodic, 0, periodic);
          filter->SetPeriodicBox(0, 72, 0, 0, 0, 12);
          filter->SetPeriodicTilt(0, 23.3, 0);
          configure(filter);
        }
        serial->SetInputData(spread_->whole());
        parallel->SetInputData(spread_->own());
        EXPECT_EQ(serial->GetExecutive()->Update(), 1);
        EXPECT_EQ(parallel->UpdatePiece(thisRank(), allRanks(), 0), 1);
        check(parallel.Get(), serial.Get());
      }
    }
  }

  static void expectSameAtPoints(vtkAlgorithm* parallel, vtkAlgorithm* serial, const char* name)
  {
    std::vector<double> own;
    for (vtkDataSet* leaf : vtkCompositeDataSet::GetDataSets(parallel->GetOutputDataObject(0)))
    {
      const std::vector<double> values = valuesOf(leaf->GetPointData(), name);
      own.insert(own.end(), values.begin(), values.end());
    }
    EXPECT_THAT(gathered(own),
      Pointwise(NanSensitiveDoubleNear(1e-12),
        valuesOf(serial->GetOutputDataObject(0)->GetAttributes(vtkDataObject::POINT), name)))
      << name;
  }

private:
  std::optional<Spread> spread_;
};

TEST_P(RankStructures, BondOrder)
{
  for (const double radius : { 0.0, 1.7 })
  {
    inEachLayout<vtkBondOrderFilter>(
      [&](auto* filter)
      {
        filter->SetRadius(radius);
        filter->ComputeAveragedOn();
        filter->SetTypeArray("type");
        filter->SetQueryTypes(radius > 0 ? std::vector{ 0, 1 } : std::vector<int>());
      },
      [&](auto* parallel, auto* serial)
      {
        expectSameAtPoints(parallel, serial, "Steinhardt");
        expectSameAtPoints(parallel, serial, "AveragedSteinhardt");
      });
  }
}

TEST_P(RankStructures, UnwrappedClusters)
{
  // From many small clusters to one that percolates.
  for (const double radius : { 0.7, 1.05, 1.6 })
  {
    inEachLayout<vtkParticleClustersFilter>(
      [&](auto* filter)
      {
        filter->SetRadius(radius);
        filter->SetMassArray("mass");
        filter->SetMinimumSize(2);
        filter->UnwrapOn();
      },
      [&](auto* parallel, auto* serial)
      {
        expectSameAtPoints(parallel, serial, "UnwrappedPosition");
        const auto radiiOf = [](auto* filter)
        { return valuesOf(filter->GetTableOutput()->GetRowData(), "RadiusOfGyration"); };
        EXPECT_THAT(
          gathered(radiiOf(parallel)), Pointwise(NanSensitiveDoubleNear(1e-12), radiiOf(serial)));
      });
  }
}

TEST_P(RankStructures, TheSlabsOfAProjectionMakeUpTheGrid)
{
  for (const std::vector<int>& cells : { std::vector{ 150, 31 }, { 9, 1 }, { 40, 5, 7 } })
  {
    inEachLayout<vtkSPHProjectionFilter>(
      [&](auto* filter)
      {
        filter->SetGrid(static_cast<int>(cells.size()) - 2);
        filter->SetResolution(cells);
        filter->SetMassArray("mass");
        filter->SetSupportRadiusArray("support");
        filter->AddPointArray("Velocity");
      },
      [&](auto* parallel, auto* serial)
      {
        for (const char* name : { cells.size() == 2 ? "ColumnDensity" : "Density", "Velocity" })
        {
          const auto expected = valuesOf(serial->GetOutput()->GetCellData(), name);
          EXPECT_THAT(gathered(valuesOf(parallel->GetOutput()->GetCellData(), name)),
            Pointwise(NanSensitiveDoubleNear(1e-5), expected));
        }
        const vtkMTimeType updated = parallel->GetOutput()->GetUpdateTime();
        parallel->UpdatePiece(thisRank(), allRanks(), 0);
        EXPECT_EQ(parallel->GetOutput()->GetUpdateTime(), updated);
      });
  }
}

SPINDRIFT_ON_EACH_BACKEND(RankStructures);

} // namespace
} // namespace spindrift::test
