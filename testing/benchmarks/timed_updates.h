// For the programs that a Python benchmark runs beside a peer.
#pragma once

#include "testing/support/vtk_clouds.h"

#include <vtkAlgorithm.h>
#include <vtkExecutive.h>

#include <chrono>
#include <filesystem>
#include <fstream>
#include <optional>

namespace spindrift::test
{

/// The file holds x, y and z of each point in turn, as floats.
inline vtkSmartPointer<vtkPolyData> readFloats(const char* path)
{
  const auto bytes = static_cast<std::streamsize>(std::filesystem::file_size(path));
  auto cloud = polyDataOf({}, VTK_FLOAT);
  cloud->GetPoints()->SetNumberOfPoints(bytes / 12);
  std::ifstream(path, std::ios::binary)
    .read(static_cast<char*>(cloud->GetPoints()->GetVoidPointer(0)), bytes);
  return cloud;
}

/// None if the update fails.
inline std::optional<double> secondsToUpdate(vtkAlgorithm* filter)
{
  filter->Modified();
  const auto start = std::chrono::steady_clock::now();
  const bool hasSucceeded = filter->GetExecutive()->Update() != 0;
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  return hasSucceeded ? std::optional(time.count()) : std::nullopt;
}

} // namespace spindrift::test
