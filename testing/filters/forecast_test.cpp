// What the panel is told before and after an Apply.
#include "spindrift/detail/text.h"
#include "testing/filters/filter_test.h"

#include <numeric>

namespace spindrift::test
{
namespace
{

using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::MatchesRegex;

class Forecasts : public FilterTest
{
protected:
  std::string forecastOf(vtkSpindriftFilter* filter)
  {
    filter->SetDryRun(vtkSpindriftFilter::FORECAST);
    EXPECT_EQ(updated(filter)->GetNumberOfPoints(), 0);
    filter->SetDryRun(vtkSpindriftFilter::NO_DRY_RUN);
    return filter->GetForecastText();
  }

  std::string warningOf(vtkSpindriftFilter* filter)
  {
    forecastOf(filter);
    return filter->GetForecastWarning();
  }

  double expectedNeighbors(vtkSpindriftFilter* filter)
  {
    const std::string forecast = forecastOf(filter);
    return std::stod(forecast.substr(forecast.find("about ") + 6));
  }

  double trueNeighbors(vtkSpindriftFilter* filter)
  {
    const auto counts = valuesOf(updated(filter)->GetPointData(), "NeighborCount");
    return std::accumulate(counts.begin(), counts.end(), 0.0) / counts.size();
  }
};

TEST_P(Forecasts, AreExactForASmallCloud)
{
  // 3 x 9 x 100 pairs of 20 bytes, and 61 bytes for each point of doubles.
  std::vector<Point> lattice;
  lattice.reserve(1000);
  for (int id = 0; id < 1000; ++id)
  {
    lattice.push_back({ id % 10 * 1.0, std::floor(id % 100 / 10.0), std::floor(id / 100.0) });
  }
  setInput(polyDataOf(lattice));
  pairs->SetRadius(1);
  EXPECT_EQ(forecastOf(pairs),
    "Expect about 5.4 neighbors per point, 2,700 pairs, and 0.11 MiB of memory.");
  EXPECT_THAT(warningOf(pairs), IsEmpty());
  EXPECT_EQ(foundPairs().size(), 2700U);
}

TEST_P(Forecasts, AreWithinFivePercentForASortedCloudUnderEachCriterion)
{
  auto points = Random(3).box(200000);
  // Cell by cell, as solvers write them.
  const auto cellOf = [](const Point& p) {
    return std::array{ std::floor(20 * p[0]), std::floor(20 * p[1]), std::floor(20 * p[2]) };
  };
  std::sort(points.begin(), points.end(),
    [&](const Point& a, const Point& b) { return cellOf(a) < cellOf(b); });
  const auto input = polyDataOf(points);
  addArray(input->GetPointData(), "r", Random(4).logUniforms(points.size(), 0.005, 0.02));
  setInput(input);
  pairs->SetRadius(0.03);
  pairs->SetPeriodic(1, 1, 1);
  pairs->SetPeriodicBox(0, 1, 0, 1, 0, 1);
  EXPECT_NEAR(expectedNeighbors(pairs) / trueNeighbors(pairs), 1, 0.05);
  pairs->SetCriterion(vtkNeighborPairsFilter::CONTACT);
  pairs->SetRadiusArray("r");
  pairs->SetSkin(0.005);
  EXPECT_NEAR(expectedNeighbors(pairs) / trueNeighbors(pairs), 1, 0.05);
  density->SetSupportRadiusArray("r");
  density->SetSupportRadiusScale(2);
  EXPECT_NEAR(expectedNeighbors(density) / trueNeighbors(density), 1, 0.05);
  density->SetTargetNeighbors(32);
  EXPECT_EQ(expectedNeighbors(density), 32);
}

TEST_P(Forecasts, WarnOfWhatIsUnreasonableWithoutAnError)
{
  setInput(polyDataOf(Random(3).box(100000)));
  pairs->SetRadius(2);
  EXPECT_THAT(forecastOf(pairs), HasSubstr("100,000 neighbors per point, 5 billion pairs"));
  EXPECT_THAT(warningOf(pairs), HasSubstr("MaximumMeanNeighbors is 20000"));
  pairs->SetRadius(0.2);
  pairs->SetMemoryLimit(0.5);
  EXPECT_THAT(warningOf(pairs), HasSubstr("more than the 512 MiB"));
  pairs->GeneratePairsOff();
  EXPECT_THAT(warningOf(pairs), HasSubstr("slow"));
  density->SetSupportRadius(0.02);
  EXPECT_THAT(warningOf(density), HasSubstr("too few"));
  density->SetSupportRadius(-1);
  EXPECT_THAT(warningOf(density), HasSubstr("SupportRadius is -1"));
  EXPECT_THAT(forecastOf(density), IsEmpty());
  setInput(polyDataOf({}));
  EXPECT_THAT(warningOf(pairs), HasSubstr("no points"));
  EXPECT_THAT(messages, IsEmpty());
}

TEST_P(Forecasts, TheEstimateIsTheAutomaticRadius)
{
  setInput(polyDataOf(scene.points));
  density->SetDryRun(vtkSpindriftFilter::AUTOMATIC_RADIUS);
  updated(density);
  pairs->SetRadius(0);
  EXPECT_THAT(forecastOf(pairs),
    HasSubstr(text("The automatic radius is ", density->GetForecastRadius(), ".")));
  EXPECT_EQ(valuesOf(updated(pairs)->GetFieldData(), "SpindriftRadius").at(0),
    density->GetForecastRadius());
}

TEST_P(Forecasts, TheReportNamesTheDeviceUntilAnUpdateFails)
{
  setInput(polyDataOf(scene.points));
  updated(pairs);
  EXPECT_THAT(pairs->GetRunReport(),
    MatchesRegex(GetParam() == Backend::GPU ? "Took [0-9.,]+ m?s on the NVIDIA [^.]+\\."
                                            : "Took [0-9.,]+ m?s on the CPU with [0-9]+ "
                                              "threads?\\. Why not the GPU: Backend is CPU\\."));
  pairs->SetRadius(-1);
  failure(pairs);
  EXPECT_STREQ(pairs->GetRunReport(), "");
}

SPINDRIFT_ON_EACH_BACKEND(Forecasts);

} // namespace
} // namespace spindrift::test
