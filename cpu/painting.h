// Shares the painting of a picture among the threads. The particles are dealt out to a number of
// layers that does not depend on the threads. Each layer is painted on a Canvas of its own, and the
// layers are added up in their order.
#pragma once

#include "core/analyses/projection/projector_on.h"
#include "cpu/canvas.h"
#include "cpu/chunks.h"
#include "cpu/threads.h"

namespace spindrift::cpu
{

/// 0 if sorting the footprints is quicker than painting them.
inline std::size_t layersFor(std::size_t particles, std::size_t pixels)
{
  const std::size_t sets = particles / (tuning::kParticlesPerPixelForLayers * pixels);
  const bool pays =
    pixels <= lesser(tuning::kMostPaintedPixels, tuning::kMostPixelsPerParticle * particles);
  return pays ? tuning::kLayersInSet * std::clamp<std::size_t>(sets, 1, tuning::kMostLayerSets) : 0;
}

struct alignas(64) Painter
{
  Canvas canvas;
  /// The first particle of the layer that is not painted yet.
  std::size_t next = 0;
  std::vector<Canvas::Stroke> strokes = {};

  /// Stops after so much work that all threads take about equally long, and an abort is seen soon.
  void paintSome(
    const projection::Images<2>& images, const projection::Load& load, std::size_t layers)
  {
    constexpr std::size_t run = tuning::kParticlesInRun;
    const std::size_t particles = load.particles.cloud.size;
    for (std::size_t cells = 0; cells < tuning::kCellsBetweenReports && next < particles;)
    {
      // One footprint takes a long chain of instructions to find, but several overlap.
      strokes.clear();
      do
      {
        images.forEach(next, [&](const auto& footprint) { addStroke(footprint, load(next)); });
        ++next;
      } while (next % run != 0 && next < particles && strokes.size() < run);
      next += next % run == 0 ? (layers - 1) * run : 0;
      cells += canvas.add(strokes) + run * projection::kCellsInBlock;
    }
  }

  void addStroke(const projection::Footprint<2>& footprint, double load)
  {
    // A copy of the whole struct would wait for its parts to be stored.
    Canvas::Stroke& stroke = strokes.emplace_back();
    for (int axis = 0; axis < 2; ++axis)
    {
      stroke.footprint.centre[axis] = footprint.centre[axis];
      stroke.footprint.inverseReach[axis] = footprint.inverseReach[axis];
    }
    stroke.load = load;
  }
};

/// Adds the particles' loads to `grid`.
template <class Device>
void paint(const Device& device, const projection::Frame& frame, const projection::Profile& profile,
  const projection::Load& load, double memoryLimit, double* grid, const Progress& progress)
{
  const std::size_t particles = load.particles.cloud.size;
  const std::size_t layers = layersFor(particles, frame.grid.size());
  const int width = frame.grid.cells[0];
  const int height = frame.grid.cells[1];
  const projection::Images<2> images(load.particles, frame, profile.fitted);

  std::vector<Painter> painters;
  do
  {
    painters.push_back({ { width, height, profile } });
  } while (painters.size() < lesser<std::size_t>(layers, usableThreads()) &&
    static_cast<double>((painters.size() + 1) * painters[0].canvas.bytes()) < memoryLimit);

  for (std::size_t first = 0; first < layers; first += painters.size())
  {
    const std::size_t count = lesser(painters.size(), layers - first);
    for (std::size_t index = 0; index < count; ++index)
    {
      painters[index].next = (first + index) * tuning::kParticlesInRun;
    }
    bool isBlank = true;
    for (std::size_t done = 0; done < particles; isBlank = false)
    {
      const double share = static_cast<double>(done) / static_cast<double>(particles);
      progress.report((first + share * count) / layers);
      device.forEachInChunksOf(1, count,
        [&](std::size_t index)
        {
          if (isBlank)
          {
            painters[index].canvas.clear();
          }
          painters[index].paintSome(images, load, layers);
        });
      done = std::min_element(painters.begin(), painters.begin() + count,
        [](const auto& a, const auto& b) {
          return a.next < b.next;
        })->next;
    }
    device.forEachInChunksOf(tuning::kChunkSize / width + 1, height,
      [&](std::size_t y)
      {
        for (std::size_t index = 0; index < count; ++index)
        {
          const double* painted = painters[index].canvas.rows()[static_cast<int>(y)];
          std::transform(
            painted, painted + width, grid + y * width, grid + y * width, std::plus<>());
        }
      });
  }
}

} // namespace spindrift::cpu
