// A CUDA program without VTK: the points, the neighbor table and the density stay on the GPU.
#include <spindrift/spindrift.h>

#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/tabulate.h>

#include <cmath>
#include <cstdlib>
#include <iostream>

namespace
{

constexpr int kSide = 100;
constexpr int kPoints = kSide * kSide * kSide;

/// x, y and z of each point in turn.
struct LatticeCoordinate
{
  __device__ float operator()(int index) const
  {
    const int stride[] = { 1, kSide, kSide * kSide };
    return static_cast<float>(index / 3 / stride[index % 3] % kSide);
  }
};

template <class T>
spindrift::Span<T> spanOf(thrust::device_vector<T>& values)
{
  return spindrift::deviceSpan(values.data().get(), values.size());
}

void searchLattice(spindrift::Workspace& workspace)
{
  thrust::device_vector<float> coordinates(3 * kPoints);
  thrust::tabulate(coordinates.begin(), coordinates.end(), LatticeCoordinate{});

  spindrift::Cloud cloud;
  cloud.coordinates = spanOf(coordinates);
  spindrift::SearchParameters parameters;
  parameters.radius = 3;
  parameters.box = { { true, true, true }, { 0, kSide, 0, kSide, 0, kSide } };
  spindrift::Execution execution;
  execution.workspace = &workspace;
  spindrift::NeighborSearch search(cloud, parameters, execution);

  thrust::device_vector<std::int64_t> offsets(kPoints + 1);
  thrust::device_vector<spindrift::PointId> ids(search.count().entries);
  search.table(spanOf(offsets), spanOf(ids));

  thrust::device_vector<float> density(kPoints);
  search.density({}, spanOf(density));

  const float largest = *thrust::max_element(density.begin(), density.end());
  std::cout << ids.size() / kPoints << " neighbors each, density "
            << std::round(100 * largest) / 100 << ", on the " << search.placement().device << "\n";
}

} // namespace

int main()
{
  spindrift::Workspace workspace;
  if (const std::string reason = workspace.whyNoGpu(); !reason.empty())
  {
    std::cerr << "This program needs a GPU. " << reason << "\n";
    return EXIT_FAILURE;
  }
  try
  {
    searchLattice(workspace);
    return EXIT_SUCCESS;
  }
  catch (const std::exception& error)
  {
    std::cerr << error.what() << "\n";
    return EXIT_FAILURE;
  }
}
