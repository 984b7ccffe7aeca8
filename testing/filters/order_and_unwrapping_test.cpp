// Bond Order, and the unwrapped outputs of Particle Clusters.
#include "testing/filters/filter_test.h"

#include <vtkBondOrderFilter.h>
#include <vtkParticleClustersFilter.h>
#include <vtkTable.h>

namespace spindrift::test
{
namespace
{

using ::testing::DoubleNear;
using ::testing::Each;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsNan;
using ::testing::NanSensitiveDoubleNear;
using ::testing::Pointwise;

class BondOrders : public FilterTest
{
protected:
  BondOrders()
  {
    listenTo(order);
    order->SetBackend(static_cast<int>(GetParam()));
    order->ComputeAveragedOn();
  }

  std::vector<double> values(const char* name)
  {
    return valuesOf(updated(order)->GetPointData(), name);
  }

  /// q of the mean harmonics of some points. By the addition theorem it needs no harmonics, but
  /// only the angles between the bonds.
  double orderOf(const std::vector<PointId>& centres) const
  {
    std::vector<std::pair<Point, double>> bonds;
    double bonded = 0;
    for (const PointId centre : centres)
    {
      Scene asQuery = scene;
      asQuery.roles[centre] = Role::Particle;
      const std::vector<PointId> neighbors = oracle::neighborsOf(asQuery, centre);
      bonded += neighbors.empty() ? 0 : 1;
      for (const PointId neighbor : neighbors)
      {
        const auto [x, y, z] = oracle::separation(scene, neighbor, centre);
        const double length = std::hypot(x, y, z);
        bonds.emplace_back(Point{ x / length, y / length, z / length }, 1.0 / neighbors.size());
      }
    }
    double sum = 0;
    for (const auto& [a, ofA] : bonds)
    {
      for (const auto& [b, ofB] : bonds)
      {
        const double cosine = std::clamp(a[0] * b[0] + a[1] * b[1] + a[2] * b[2], -1.0, 1.0);
        sum += ofA * ofB * std::legendre(order->GetDegree(), cosine);
      }
    }
    return std::sqrt(sum) / bonded;
  }

  void expectTheFormula(double tolerance)
  {
    const auto plain = values("Steinhardt");
    const auto averaged = values("AveragedSteinhardt");
    for (PointId id = 0; id < static_cast<PointId>(plain.size()); id += 37)
    {
      const bool isQuery = oracle::isQuery(scene, id);
      std::vector<PointId> around = oracle::neighborsOf(scene, id);
      around.push_back(id);
      EXPECT_THAT(plain[id], NanSensitiveDoubleNear(isQuery ? orderOf({ id }) : kNaN, tolerance));
      EXPECT_THAT(
        averaged[id], NanSensitiveDoubleNear(isQuery ? orderOf(around) : kNaN, tolerance));
    }
  }

  vtkNew<vtkBondOrderFilter> order;
};

TEST_P(BondOrders, EveryDegreeFollowsTheFormula)
{
  scene.roles.assign(scene.points.size(), Role::Particle);
  scene.search.radius = 0.15;
  scene.makePeriodic(1, 0, 1);
  order->SetPeriodic(0, 1, 0);
  order->SetPeriodicBox(0, 0, 0, 1, 0, 0);
  order->SetRadius(0.15);
  for (int degree = 1; degree <= 12; ++degree)
  {
    SCOPED_TRACE(degree);
    scene.inFloat = degree % 3 == 0;
    order->SetInputData(polyDataOf(scene.points, scene.inFloat ? VTK_FLOAT : VTK_DOUBLE));
    order->SetDegree(degree);
    expectTheFormula(scene.inFloat ? 1e-6 : 1e-12);
  }
  EXPECT_THAT(messages, IsEmpty());
}

TEST_P(BondOrders, TheAverageOfContactsTakesNeighborsThatGetNoResults)
{
  scene.search.criterion = Criterion::Contact;
  scene.radii = Random(2).logUniforms(scene.points.size(), 0.03, 0.15);
  std::vector<double> types;
  for (std::size_t id = 0; id < scene.points.size(); ++id)
  {
    types.push_back(static_cast<double>(id % 3));
    scene.roles.push_back(std::array{ Role::Particle, Role::Source, Role::Query }[id % 3]);
  }
  const auto input = polyDataOf(scene.points);
  addArray(input->GetPointData(), "radius", scene.radii);
  addArray(input->GetPointData(), "type", types, VTK_INT);
  order->SetInputData(input);
  order->SetCriterion(vtkBondOrderFilter::CONTACT);
  order->SetRadiusArray("radius");
  order->SetTypeArray("type");
  order->SetQueryTypes({ 0, 2 });
  order->SetSourceTypes({ 0, 1 });
  expectTheFormula(1e-12);
}

TEST_P(BondOrders, AnFccCrystalInATiltedBoxNeedsNoRadius)
{
  const Point b{ 0.5, std::sqrt(0.75), 0 };
  const Point c{ 0.5, std::sqrt(1.0 / 12), std::sqrt(2.0 / 3) };
  std::vector<Point> points;
  for (const auto& [i, j, k] : lattice({ 6, 6, 6 }, 1))
  {
    points.push_back({ i + j * b[0] + k * c[0], j * b[1] + k * c[1], k * c[2] });
  }
  order->SetInputData(polyDataOf(points));
  order->SetPeriodic(1, 1, 1);
  order->SetPeriodicBox(0, 6, 0, 6 * b[1], 0, 6 * c[2]);
  order->SetPeriodicTilt(6 * b[0], 6 * c[0], 6 * c[1]);
  for (const auto& [degree, q] : { std::pair(4, 0.190941), std::pair(6, 0.574524) })
  {
    order->SetDegree(degree);
    EXPECT_THAT(values("Steinhardt"), Each(DoubleNear(q, 1e-6)));
    EXPECT_THAT(values("AveragedSteinhardt"), Each(DoubleNear(q, 1e-6)));
  }
  EXPECT_THAT(order->GetAutomaticValues(), HasSubstr("TargetNeighbors: 12"));
}

TEST_P(BondOrders, BadValuesAreNamed)
{
  order->SetInputData(polyDataOf({ { 0, 0, 0 }, { 0, 0, 0 }, { 1, 0, 0 } }));
  order->SetRadius(0.5);
  EXPECT_THAT(values("AveragedSteinhardt"), Each(IsNan()));
  EXPECT_THAT(messages, ::testing::Contains(HasSubstr("no neighbors")));
  order->SetDegree(13);
  EXPECT_THAT(failure(order), HasSubstr("Degree is 13"));
  order->SetDegree(6);
  order->SetCriterion(vtkBondOrderFilter::TYPE_PAIRS);
  EXPECT_THAT(failure(order), HasSubstr("Criterion is 2"));
}

SPINDRIFT_ON_EACH_BACKEND(BondOrders);

class Unwrapping : public FilterTest
{
protected:
  Unwrapping()
  {
    listenTo(clusters);
    clusters->SetBackend(static_cast<int>(GetParam()));
    clusters->SetRadius(0.3);
    clusters->SetParticleVolume(1);
    clusters->SetPeriodicBox(0, 10, 0, 10, 0, 10);
    clusters->UnwrapOn();
  }

  static std::vector<Point> chain(int size, const Point& start, const Point& step)
  {
    std::vector<Point> points(size);
    for (int link = 0; link < size; ++link)
    {
      points[link] = { start[0] + link * step[0], start[1] + link * step[1],
        start[2] + link * step[2] };
    }
    return points;
  }

  std::vector<double> column(const char* name) const
  {
    return valuesOf(clusters->GetTableOutput()->GetRowData(), name);
  }

  vtkNew<vtkParticleClustersFilter> clusters;
};

TEST_P(Unwrapping, ChainsOfAnyLengthComeBackWholeAroundTheirCentroids)
{
  // The first is longer than the box. All have their centres inside it.
  const std::vector chains{ chain(121, { -6, 0, 5 }, { 0.2, 0.08, 0 }),
    chain(5, { 9.5, 2, -0.1 }, { 0.2, 0, 0.1 }), chain(1, { 4, 4, 8 }, {}) };
  for (const Point& tilt : { Point{}, Point{ 3, 0, -2 } })
  {
    for (const int periodic : { 0, 1 })
    {
      std::vector<Point> whole;
      std::vector<Point> scattered;
      std::vector<double> radii;
      for (const std::vector<Point>& points : chains)
      {
        for (const auto& [x, y, z] : points)
        {
          const double turns = periodic * (static_cast<double>(whole.size() % 5) - 2);
          whole.push_back({ x, y, z });
          scattered.push_back({ x + turns * tilt[0], y + turns * (10 - tilt[2]), z - turns * 10 });
        }
        const auto size = static_cast<double>(points.size());
        radii.push_back(std::hypot(0.2, size > 5 ? 0.08 : 0.1) * std::sqrt((size * size - 1) / 12));
      }
      // A ghost of a point of the long chain, and a hidden point.
      std::vector<double> ghosts(whole.size(), 0);
      ghosts.insert(ghosts.end(), { 1, 2 });
      scattered.insert(scattered.end(), { scattered[3], { 1, 1, 1 } });
      whole.insert(whole.end(), { whole[3], { kNaN, kNaN, kNaN } });
      const auto input = polyDataOf(scattered);
      addArray(input->GetPointData(), "vtkGhostType", ghosts, VTK_UNSIGNED_CHAR);
      clusters->SetInputData(input);
      clusters->SetPeriodic(periodic, periodic, periodic);
      clusters->SetPeriodicTilt(tilt.data());
      EXPECT_THAT(valuesOf(updated(clusters)->GetPointData(), "UnwrappedPosition"),
        Pointwise(NanSensitiveDoubleNear(1e-12), flatten<double>(whole)));
      EXPECT_THAT(column("RadiusOfGyration"), Pointwise(DoubleNear(1e-12), radii));
    }
  }
  EXPECT_THAT(messages, IsEmpty());
}

TEST_P(Unwrapping, MassesWeighAndAPercolatingClusterHasNoRadius)
{
  // A ring around x that zigzags across the face z = 0, two pairs, and a lone point.
  std::vector<Point> whole = chain(50, { 0.1, 5, 0.1 }, { 0.2, 0, 0 });
  for (std::size_t id = 0; id < whole.size(); id += 2)
  {
    whole[id][2] = -0.05;
  }
  whole.insert(
    whole.end(), { { -0.1, 1, 1 }, { 0.1, 1, 1 }, { 9.9, 2, 2 }, { 10.1, 2, 2 }, { 25, 3, 3 } });
  std::vector<Point> points = whole;
  std::for_each(points.begin(), points.end() - 1,
    [](Point& point) {
      point = { std::fmod(point[0] + 10, 10), point[1], std::fmod(point[2] + 10, 10) };
    });
  std::vector<double> masses(50, 1);
  masses.insert(masses.end(), { 1, 3, 0, 0, 1 });
  const auto input = polyDataOf(points);
  addArray(input->GetPointData(), "mass", masses);
  clusters->SetInputData(input);
  clusters->SetMassArray("mass");
  clusters->SetMinimumSize(2);
  clusters->SetPeriodic(1, 1, 1);
  EXPECT_THAT(valuesOf(updated(clusters)->GetPointData(), "UnwrappedPosition"),
    Pointwise(DoubleNear(1e-12), flatten<double>(whole)));
  EXPECT_THAT(column("RadiusOfGyration"),
    Pointwise(NanSensitiveDoubleNear(1e-12), { kNaN, std::sqrt(0.0075), kNaN }));
}

SPINDRIFT_ON_EACH_BACKEND(Unwrapping);

} // namespace
} // namespace spindrift::test
