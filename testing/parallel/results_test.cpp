// Every filter, over each kind of distribution, against one process's result for the whole cloud.
// Nothing here returns early, since the other ranks would wait.
#include "testing/parallel/spread.h"
#include "testing/support/backends.h"

#include <vtkCellData.h>
#include <vtkExecutive.h>
#include <vtkFluidSurfaceFilter.h>
#include <vtkFreeSurfaceFilter.h>
#include <vtkLocalShapeFilter.h>
#include <vtkNeighborPairsFilter.h>
#include <vtkParticleClustersFilter.h>
#include <vtkRadialDistributionFilter.h>
#include <vtkSPHDensityFilter.h>
#include <vtkSPHGradientFilter.h>
#include <vtkSPHResampleFilter.h>
#include <vtkTable.h>

namespace spindrift::test
{
namespace
{

using Rows = std::vector<std::vector<double>>;

struct Shape
{
  const char* name;
  std::vector<Point> points;
  int pointType;
  std::array<int, 3> periodic;
  Point tilt = {};
};

/// Long in x, so that no rank's halo holds it all.
std::vector<Shape> shapes()
{
  std::vector<Point> bar = jittered(lattice({ 72, 6, 5 }, 1), 0.35);
  const auto spray = Random(1).box(300, { 0, -3, 5 }, { 72, 9, 12 });
  bar.insert(bar.end(), spray.begin(), spray.end());
  std::vector<Point> unwrapped = bar;
  for (std::size_t id = 0; id < bar.size(); id += 7)
  {
    unwrapped[id][0] += 72 * (static_cast<double>(id % 5) - 2);
  }
  bar.push_back({ 30, -4000, 0 });
  return { { "solid", bar, VTK_FLOAT, {} }, { "periodic", unwrapped, VTK_DOUBLE, { 1, 0, 1 } },
    { "flat lattice", lattice({ 90, 1, 9 }, 1, { -40, 2, 0 }), VTK_DOUBLE, {} },
    { "three points", { { 0, 0, 0 }, { 1, 0.5, 0 }, { 1, 1, 0.5 } }, VTK_DOUBLE, {} },
    { "none", {}, VTK_FLOAT, {} } };
}

/// Fluid Surface refuses a tilted box.
std::vector<Shape> shapesWithTilt()
{
  std::vector<Shape> all = shapes();
  all.push_back(all[1]);
  all.back().name = "tilted";
  all.back().tilt = { 0, 23.3, 0 };
  for (Point& point : all.back().points)
  {
    point[2] -= 4;
  }
  return all;
}

std::vector<double> pointValues(vtkDataObject* data, const char* name)
{
  std::vector<double> all;
  for (vtkDataSet* leaf : vtkCompositeDataSet::GetDataSets(data))
  {
    const auto values = valuesOf(leaf->GetPointData(), name);
    all.insert(all.end(), values.begin(), values.end());
  }
  return all;
}

/// Within `tolerance` of each value, or of `scale` if that is more.
void expectClose(const std::vector<double>& found, const std::vector<double>& expected,
  double tolerance, double scale = 0)
{
  ASSERT_EQ(found.size(), expected.size());
  for (std::size_t index = 0; index < found.size(); ++index)
  {
    const double allowed = tolerance * std::fmax(scale, std::fabs(expected[index]));
    ASSERT_THAT(found[index], ::testing::NanSensitiveDoubleNear(expected[index], allowed)) << index;
  }
}

Rows sortedRows(const std::vector<double>& values, std::size_t width)
{
  Rows rows;
  for (std::size_t first = 0; first < values.size(); first += width)
  {
    rows.emplace_back(values.data() + first, values.data() + first + width);
  }
  std::sort(rows.begin(), rows.end());
  return rows;
}

class Ranks : public ::testing::TestWithParam<std::tuple<Backend, Distribution>>
{
protected:
  void SetUp() override
  {
    if (std::get<Backend>(GetParam()) == Backend::GPU)
    {
      SPINDRIFT_SKIP_WITHOUT_GPU(workspace_);
    }
  }

  /// For each shape, calls configure(filter) and then check(parallel, serial), with both updated.
  template <class Filter, class Configure, class Check>
  void compare(const Configure& configure, const Check& check,
    const std::vector<Shape>& all = shapesWithTilt())
  {
    for (const Shape& shape : all)
    {
      SCOPED_TRACE(shape.name);
      spread.emplace(shape.points, shape.pointType, std::get<Distribution>(GetParam()));
      tolerance = shape.pointType == VTK_FLOAT ? 2e-5 : 1e-12;
      vtkNew<Filter> parallel;
      vtkNew<Filter> serial;
      for (Filter* filter : { parallel.Get(), serial.Get() })
      {
        filter->SetBackend(static_cast<int>(std::get<Backend>(GetParam())));
        filter->SetPeriodic(shape.periodic.data());
        filter->SetPeriodicBox(-0.5, 71.5, 0, 0, -2, 18);
        filter->SetPeriodicTilt(shape.tilt.data());
        filter->SetInputData(
          filter == serial ? vtkSmartPointer<vtkDataObject>(spread->whole()) : spread->own());
        configure(filter);
      }
      EXPECT_EQ(serial->GetExecutive()->Update(), 1);
      EXPECT_EQ(parallel->UpdatePiece(thisRank(), allRanks(), 0), 1);
      found = parallel->GetOutputDataObject(0);
      expected = serial->GetOutputDataObject(0);
      expectSameField("SpindriftRadius", 1e-15);
      // Without any point, no rank can know the names of the arrays.
      if (!shape.points.empty())
      {
        check(parallel.Get(), serial.Get());
      }
    }
  }

  void expectSameField(const char* name, double within = 0) const
  {
    SCOPED_TRACE(name);
    expectClose(
      valuesOf(found->GetFieldData(), name), valuesOf(expected->GetFieldData(), name), within);
  }

  /// On this rank's points, in their order.
  void expectSameArray(const char* name, double within = 0, double scale = 0) const
  {
    SCOPED_TRACE(name);
    const auto all = pointValues(expected, name);
    const std::size_t width = all.size() / expected->GetNumberOfElements(vtkDataObject::POINT);
    expectClose(pointValues(found, name),
      { all.data() + width * spread->first(), all.data() + width * spread->last() }, within, scale);
  }

  double globalId(double place) const { return allRanks() == 1 ? place : spread->globalId(place); }

  void expectSamePairs(vtkPolyData* lines, vtkPolyData* serial, const char* measure) const
  {
    const auto rowsOf = [&](vtkPolyData* data, bool isSerial)
    {
      const auto ids = valuesOf(data->GetCellData(), "PairIds");
      const auto values = valuesOf(data->GetCellData(), measure);
      std::vector<double> rows;
      for (std::size_t line = 0; line < values.size(); ++line)
      {
        for (const double id : { ids[2 * line], ids[2 * line + 1] })
        {
          rows.push_back(isSerial ? globalId(id) : id);
        }
        rows.push_back(values[line]);
      }
      return rows;
    };
    EXPECT_TRUE(
      sortedRows(gathered(rowsOf(lines, false)), 3) == sortedRows(rowsOf(serial, true), 3));

    // The lines join the points that PairIds names, and all ranks together show each point once.
    const auto ends = meshOf(lines).cells;
    const auto places = valuesOf(lines->GetPointData(), "place");
    const auto ghosts = valuesOf(lines->GetPointData(), "vtkGhostType");
    const auto shown =
      gathered({ static_cast<double>(std::count(ghosts.begin(), ghosts.end(), 0)) });
    const auto serialGhosts = valuesOf(serial->GetPointData(), "vtkGhostType");
    EXPECT_EQ(std::reduce(shown.begin(), shown.end()),
      std::count(serialGhosts.begin(), serialGhosts.end(), 0));
    const auto ids = valuesOf(lines->GetCellData(), "PairIds");
    ASSERT_EQ(ends.size(), ids.size());
    for (std::size_t end = 0; end < ends.size() && allRanks() > 1; ++end)
    {
      ASSERT_EQ(places[ends[end]], ids[end]);
      ASSERT_EQ(ghosts[ends[end - end % 2]], 0);
    }
  }

  void expectSameTable() const
  {
    const auto rowsOf = [&](vtkDataObject* data)
    {
      const auto offsets = pointValues(data, "NeighborOffset");
      const auto counts = pointValues(data, "NeighborCount");
      auto ids = valuesOf(data->GetFieldData(), "NeighborIds");
      std::transform(ids.begin(), ids.end(), ids.begin(),
        [&](double id) { return data == expected ? globalId(id) : id; });
      Rows rows;
      for (std::size_t id = 0; id < counts.size(); ++id)
      {
        const double* row = ids.data() + static_cast<std::size_t>(offsets[id]);
        rows.emplace_back(row, row + static_cast<std::size_t>(counts[id]));
        std::sort(rows.back().begin(), rows.back().end());
      }
      return rows;
    };
    const Rows all = rowsOf(expected);
    EXPECT_TRUE(rowsOf(found) == Rows(all.data() + spread->first(), all.data() + spread->last()));
  }

  std::optional<Spread> spread;
  double tolerance = 0;
  vtkDataObject* found = nullptr;
  vtkDataObject* expected = nullptr;

private:
  Workspace workspace_;
};

void useContact(vtkSpindriftPairFilter* filter)
{
  filter->SetCriterion(vtkSpindriftPairFilter::CONTACT);
  filter->SetRadiusArray("radius");
  filter->SetSkin(0.05);
}

void useArrays(vtkSpindriftSPHFilter* filter)
{
  filter->SetSupportRadiusArray("support");
  filter->SetSupportRadiusScale(1.1);
  filter->SetMassArray("mass");
}

void useDefaults(vtkSpindriftSPHFilter* /*filter*/) {}

/// Type 0 is only a query, 1 is both, and 2 is only a source.
void useTypes(vtkSpindriftFilter* filter)
{
  filter->SetTypeArray("type");
  filter->SetQueryTypes({ 0, 1 });
  filter->SetSourceTypes({ 1, 2 });
}

void useArraysAndTypes(vtkSpindriftSPHFilter* filter)
{
  useArrays(filter);
  useTypes(filter);
}

TEST_P(Ranks, NeighborPairs)
{
  for (const int variant : { 0, 1, 2, 3 })
  {
    const bool contact = variant % 2 == 1;
    compare<vtkNeighborPairsFilter>(
      [&](auto* filter)
      {
        contact ? useContact(filter) : filter->SetRadius(2);
        filter->GenerateNeighborTableOn();
        if (variant >= 2)
        {
          useTypes(filter);
        }
      },
      [&](auto* parallel, auto* serial)
      {
        expectSameArray("NeighborCount");
        expectSamePairs(
          parallel->GetPairsOutput(), serial->GetPairsOutput(), contact ? "Overlap" : "Distance");
        expectSameTable();
      });
  }
}

TEST_P(Ranks, TypePairsInAShortTiltedBox)
{
  compare<vtkNeighborPairsFilter>(
    [&](auto* filter)
    {
      filter->SetCriterion(vtkSpindriftPairFilter::TYPE_PAIRS);
      filter->SetTypeArray("type");
      filter->SetTypeCutoffs({ 0, 0, 2.5, 0, 1, 1.5, 2, 1, 1 });
      filter->SetPeriodicBox(-0.5, 71.5, 0, 0, 0, 2);
    },
    [&](auto* parallel, auto* serial)
    {
      const auto rowsOf = [&](vtkPolyData* lines, bool isSerial)
      {
        const auto ids = valuesOf(lines->GetCellData(), "PairIds");
        const auto shifts = valuesOf(lines->GetCellData(), "Shift");
        std::vector<double> rows;
        for (std::size_t line = 0; line < shifts.size() / 3; ++line)
        {
          for (const double id : { ids[2 * line], ids[2 * line + 1] })
          {
            rows.push_back(isSerial ? globalId(id) : id);
          }
          rows.insert(rows.end(), &shifts[3 * line], &shifts[3 * line] + 3);
        }
        return rows;
      };
      const Rows all = sortedRows(rowsOf(serial->GetPairsOutput(), true), 5);
      EXPECT_GT(all.size(), 1000);
      EXPECT_TRUE(sortedRows(gathered(rowsOf(parallel->GetPairsOutput(), false)), 5) == all);
      expectSameArray("NeighborCount");
    },
    { shapesWithTilt().back() });
}

TEST_P(Ranks, SPHDensity)
{
  for (const auto configure : { useDefaults, useArrays, useArraysAndTypes })
  {
    compare<vtkSPHDensityFilter>(configure,
      [&](auto* /*parallel*/, auto* /*serial*/)
      {
        expectSameField("SpindriftDimension");
        expectSameArray("NeighborCount");
        expectSameArray("SPHDensity", tolerance);
      });
  }
}

TEST_P(Ranks, TargetNeighbors)
{
  const auto check = [&](auto* /*parallel*/, auto* /*serial*/)
  {
    expectSameField("SpindriftDimension");
    expectSameArray("SupportRadius");
    expectSameArray("NeighborCount");
    expectSameArray("SPHDensity", tolerance);
  };
  compare<vtkSPHDensityFilter>([](auto* filter) { filter->SetTargetNeighbors(2); }, check);
  compare<vtkSPHDensityFilter>([](auto* filter) { filter->SetTargetNeighbors(30); }, check,
    { { "Plummer", plummerSphere(5000, 1), VTK_FLOAT, {} },
      { "few", plummerSphere(50, 1), VTK_DOUBLE, {} }, shapes()[1] });
  compare<vtkSPHDensityFilter>(
    [](auto* filter)
    {
      filter->SetTargetNeighbors(9);
      useTypes(filter);
    },
    check, { shapes()[0] });
}

TEST_P(Ranks, SPHGradient)
{
  for (const auto configure : { useDefaults, useArrays, useArraysAndTypes })
  {
    compare<vtkSPHGradientFilter>(
      [&](auto* filter)
      {
        configure(filter);
        filter->SetScalarArray("Velocity");
        filter->ComputeVorticityOn();
      },
      [&](auto* /*parallel*/, auto* /*serial*/)
      {
        expectSameArray("GradientRank");
        // The fit keeps condition numbers up to 1e4, which multiply a double's rounding.
        const double within = std::max(tolerance, 1e4 * 1e-15);
        expectSameArray("Gradient", within, 1);
        expectSameArray("Vorticity", within, 1);
      });
  }
}

TEST_P(Ranks, FreeSurface)
{
  for (const auto configure : { useDefaults, useArrays })
  {
    compare<vtkFreeSurfaceFilter>(configure,
      [&](auto* /*parallel*/, auto* /*serial*/)
      {
        expectSameArray("FreeSurface");
        expectSameArray("SurfaceMeasure", tolerance, 1);
        expectSameArray("SurfaceNormal", tolerance, 1);
      });
  }
}

TEST_P(Ranks, LocalShape)
{
  for (const int neighbors : { 0, 2 })
  {
    compare<vtkLocalShapeFilter>([&](auto* filter) { filter->SetTargetNeighbors(neighbors); },
      [&](auto* /*parallel*/, auto* /*serial*/)
      {
        expectSameArray("Linearity", tolerance, 1);
        expectSameArray("Sphericity", tolerance, 1);
      });
  }
}

TEST_P(Ranks, RadialDistribution)
{
  for (const bool byType : { false, true })
  {
    compare<vtkRadialDistributionFilter>(
      [&](auto* filter)
      {
        filter->SetRadius(3);
        filter->SetVolume(2000);
        if (byType)
        {
          useTypes(filter);
        }
      },
      [&](auto* parallel, auto* serial)
      {
        for (const char* name : { "r", "g", "Count", "Coordination" })
        {
          SCOPED_TRACE(name);
          expectClose(valuesOf(parallel->GetOutput()->GetRowData(), name),
            thisRank() == 0 ? valuesOf(serial->GetOutput()->GetRowData(), name)
                            : std::vector<double>(),
            0);
        }
      });
  }
}

TEST_P(Ranks, ParticleClusters)
{
  // Many small clusters, some that wind through several ranks, and one that wraps around.
  for (const double radius : { 0.0, 0.93, 1.2, 1.5 })
  {
    compare<vtkParticleClustersFilter>(
      [&](auto* filter)
      {
        radius == 0 ? useContact(filter) : filter->SetRadius(radius);
        filter->SetMassArray("mass");
        filter->SetMinimumSize(radius == 0 ? 3 : 1);
        if (radius == 1.2)
        {
          useTypes(filter);
        }
      },
      [&](auto* parallel, auto* serial)
      {
        expectSameArray("ClusterId");
        expectSameArray("ClusterSize");
        for (const char* name :
          { "ClusterId", "Count", "Mass", "Centroid", "EquivalentDiameter", "MeanVelocity" })
        {
          SCOPED_TRACE(name);
          expectClose(valuesOf(parallel->GetTableOutput()->GetRowData(), name),
            thisRank() == 0 ? valuesOf(serial->GetTableOutput()->GetRowData(), name)
                            : std::vector<double>(),
            1e-12, 1);
        }
      });
  }
}

TEST_P(Ranks, SPHResample)
{
  for (const auto configure : { useDefaults, useArrays })
  {
    // The first rank has no target, and each other one's lies all over the cloud and beyond it.
    const std::size_t size = thisRank() > 0 || allRanks() == 1 ? 900 : 0;
    const auto targetAt = [&](int seed)
    {
      return polyDataOf(
        Random(seed + thisRank()).box(size, { -50, -1, -3 }, { 90, 6, 9 }), VTK_FLOAT);
    };
    compare<vtkSPHResampleFilter>(
      [&](auto* filter)
      {
        configure(filter);
        filter->SetNormalize(configure == useDefaults);
        filter->SetTargetData(targetAt(0));
      },
      [&](auto* parallel, auto* serial)
      {
        for (const int seed : { 10, 20 })
        {
          for (const char* name : { "SPHWeight", "Velocity", "mass" })
          {
            SCOPED_TRACE(name);
            expectClose(pointValues(found, name), pointValues(expected, name), tolerance, 1);
          }
          serial->SetTargetData(targetAt(seed));
          serial->Update();
          parallel->SetTargetData(targetAt(seed));
          parallel->UpdatePiece(thisRank(), allRanks(), 0);
        }
        EXPECT_EQ(parallel->GetNumberOfPreparations(), 1);
      });
  }
}

/// The ranks' meshes as one, in which points are the same only if they are to the last bit.
Mesh joined(vtkPolyData* own, std::size_t pointsPerCell)
{
  const Mesh part = meshOf(own);
  std::vector<double> corners;
  for (const PointId id : part.cells)
  {
    const Point point = part.point(id);
    corners.insert(corners.end(), point.begin(), point.end());
  }
  corners = gathered(corners);
  Mesh mesh;
  mesh.pointsPerCell = pointsPerCell;
  std::map<Point, PointId> ids;
  for (std::size_t first = 0; first < corners.size(); first += 3)
  {
    const Point point{ corners[first], corners[first + 1], corners[first + 2] };
    const auto [entry, isNew] = ids.try_emplace(point, static_cast<PointId>(ids.size()));
    mesh.points.insert(mesh.points.end(), point.begin(), isNew ? point.end() : point.begin());
    mesh.cells.push_back(entry->second);
  }
  return mesh;
}

TEST_P(Ranks, FluidSurface)
{
  for (const int smoothing : { 0, 2 })
  {
    compare<vtkFluidSurfaceFilter>(
      [&](auto* filter)
      {
        smoothing == 0 ? useArrays(filter) : filter->SetSupportRadius(2);
        filter->SetSmoothingIterations(smoothing);
        // As if one rank's GPU had failed.
        if (smoothing > 0 && thisRank() == 1)
        {
          filter->SetBackend(vtkSpindriftFilter::CPU);
        }
      },
      [&](auto* parallel, auto* serial)
      {
        expectSameField("SpindriftCellSize");
        const Mesh whole = meshOf(serial->GetPolyDataOutput());
        const Mesh parts = joined(parallel->GetPolyDataOutput(), whole.pointsPerCell);
        EXPECT_EQ(parts.flaws(), 0U);
        EXPECT_EQ(parts.cells.size(), whole.cells.size());
        EXPECT_EQ(parts.size(), whole.size());
        if (allRanks() > 1)
        {
          const auto ghosts = gathered(pointValues(found, "vtkGhostType"));
          EXPECT_EQ(std::count(ghosts.begin(), ghosts.end(), 0), whole.size());
        }
        EXPECT_NEAR(parts.volume({ 0, 1, 0 }) / whole.volume({ 0, 1, 0 }), 1, 2e-5);

        // The mean over the cells' corners, which no seam counts twice.
        const auto massAtCorners = [](vtkPolyData* data)
        {
          const auto masses = valuesOf(data->GetPointData(), "mass");
          const auto corners = meshOf(data).cells;
          return std::accumulate(corners.begin(), corners.end(), 0.0,
            [&](double sum, PointId id) { return sum + masses[id]; });
        };
        const auto sums = gathered({ massAtCorners(parallel->GetPolyDataOutput()) });
        EXPECT_NEAR(
          std::reduce(sums.begin(), sums.end()) / massAtCorners(serial->GetPolyDataOutput()), 1,
          1e-6);
      },
      shapes());
  }
}

std::string nameOf(const ::testing::TestParamInfo<Ranks::ParamType>& info)
{
  constexpr std::array names{ "Slabs", "ById", "AllOnTheLast", "EvenRanksEmpty", "UnequalBlocks",
    "SlabsWithGhosts", "WithGlobalIds" };
  return ::testing::PrintToString(std::get<Backend>(info.param)) + "_" +
    names.at(static_cast<std::size_t>(std::get<Distribution>(info.param)));
}

INSTANTIATE_TEST_SUITE_P(, Ranks,
  ::testing::Combine(::testing::Values(Backend::CPU, Backend::GPU),
    ::testing::Values(Distribution::Slabs, Distribution::ById, Distribution::AllOnTheLast,
      Distribution::EvenRanksEmpty, Distribution::UnequalBlocks, Distribution::SlabsWithGhosts,
      Distribution::WithGlobalIds)),
  nameOf);

} // namespace
} // namespace spindrift::test
