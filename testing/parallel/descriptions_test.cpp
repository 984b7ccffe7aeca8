// A description serves all ranks, whichever of them hold it. Nothing here returns early, since the
// other ranks would wait.
#include "testing/parallel/spread.h"

#include <vtkCommand.h>
#include <vtkParticleSetupFilter.h>
#include <vtkSPHDensityFilter.h>

#include <gmock/gmock.h>

namespace spindrift::test
{
namespace
{

class RankDescriptions : public ::testing::Test
{
protected:
  /// The densities of the gas, from a description that only the last rank keeps.
  std::vector<double> densitiesOf(vtkDataObject* points, int rank, int ranks)
  {
    vtkNew<vtkParticleSetupFilter> setup;
    setup->SetInputData(points);
    setup->SetKernel(vtkParticleSetupFilter::CUBIC_SPLINE);
    setup->SetSupportRadiusArray("support");
    setup->SetMassArray("mass");
    setup->SetTypeArray("type");
    setup->AddFluidType(0);
    setup->AddFluidType(1);
    setup->SetPeriodic(1, 0, 0);
    setup->SetPeriodicBox(-0.5, 39.5, 0, 0, 0, 0);
    EXPECT_EQ(setup->UpdatePiece(rank, ranks, 0), 1);
    vtkNew<vtkPolyData> described;
    described->ShallowCopy(setup->GetOutput());
    if (rank != ranks - 1)
    {
      described->GetFieldData()->Initialize();
    }

    vtkNew<vtkSPHDensityFilter> density;
    density->AddObserver(vtkCommand::WarningEvent, this, &RankDescriptions::failOnWarning);
    density->SetInputData(described);
    EXPECT_EQ(density->UpdatePiece(rank, ranks, 0), 1);
    EXPECT_STREQ(density->GetAutomaticValues(),
      "PeriodicBox: 40 x 0 x 0, periodic in x (described)\nTypes: \"type\" 0, 1 only (described)\n"
      "SupportRadius: \"support\" (described)\nKernel: Cubic Spline (described)\n"
      "Mass: \"mass\" (described)\nDimension: 3 (estimated)");
    return valuesOf(density->GetPolyDataOutput()->GetPointData(), "SPHDensity");
  }

private:
  // NOLINTNEXTLINE(readability-convert-member-functions-to-static): VTK calls a member.
  void failOnWarning(vtkObject* /*caller*/, unsigned long /*event*/, void* message)
  {
    ADD_FAILURE() << static_cast<const char*>(message);
  }
};

TEST_F(RankDescriptions, GiveTheResultsOfOneProcess)
{
  for (const Distribution distribution : { Distribution::Slabs, Distribution::ById,
         Distribution::AllOnTheLast, Distribution::EvenRanksEmpty })
  {
    const Spread spread(jittered(lattice({ 40, 6, 5 }, 1), 0.35), VTK_DOUBLE, distribution);
    const std::vector<double> whole = densitiesOf(spread.whole(), 0, 1);
    EXPECT_THAT(gathered(densitiesOf(spread.own(), thisRank(), allRanks())),
      ::testing::Pointwise(::testing::NanSensitiveDoubleNear(1e-12), whole));
  }
}

} // namespace
} // namespace spindrift::test
