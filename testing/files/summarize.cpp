// Prints what a file or a series holds: spindrift_summarize_file FILE...
#include "spindrift/particle_file.h"

#include <iomanip>
#include <iostream>
#include <numeric>

namespace
{

using namespace spindrift;

template <class T>
void print(const Numbers<T>& values, std::size_t components)
{
  std::cout << (std::is_integral_v<T> ? "int" : "float") << 8 * sizeof(T) << ", first";
  for (std::size_t index = 0; index < std::min(components, values.size); ++index)
  {
    std::cout << ' ' << +values[index];
  }
  std::cout << ", sum " << std::accumulate(values.begin(), values.end(), 0.0) << '\n';
}

void print(const std::vector<std::string>& values, std::size_t /*components*/)
{
  std::cout << "text, first " << (values.empty() ? "" : values[0]) << '\n';
}

void print(const ParticleDescription& said)
{
  for (const auto& [role, name] :
    { std::pair("supports", said.supportArray), std::pair("masses", said.massArray),
      std::pair("densities", said.densityArray), std::pair("radii", said.radiusArray),
      std::pair("velocities", said.velocityArray), std::pair("types", said.typeArray) })
  {
    std::cout << (name.empty() ? "" : "  the " + std::string(role) + " are in " + name + "\n");
  }
  for (std::size_t axis = 0; said.box && axis < 3; ++axis)
  {
    const auto edge = edgesOf(*said.box)[axis];
    std::cout << (said.box->periodic[axis] ? "  periodic" : "  open") << " edge " << edge[0] << ' '
              << edge[1] << ' ' << edge[2] << " from " << said.box->bounds[2 * axis] << '\n';
  }
}

void print(const ParticleFrame& frame)
{
  std::visit(
    [](const auto& values)
    {
      std::cout << "  " << values.size / 3 << " points: ";
      print(values, 3);
    },
    frame.coordinates);
  for (const ParticleArray& array : frame.arrays)
  {
    std::cout << "  " << array.name << ": ";
    std::visit([&](const auto& values) { print(values, array.components); }, array.values);
  }
  print(frame.description);
  for (const std::string& warning : frame.warnings)
  {
    std::cout << "  warning: " << warning << '\n';
  }
}

} // namespace

int main(int count, char** arguments)
{
  try
  {
    ParticleFile file({ arguments + 1, arguments + count });
    std::cout << std::setprecision(12);
    for (std::size_t frame = 0; frame < file.times().size(); ++frame)
    {
      std::cout << "time " << file.times()[frame] << '\n';
      print(file.read(frame));
    }
    for (const std::string& fault : file.faults())
    {
      std::cerr << fault << '\n';
    }
    return file.faults().empty() ? 0 : 1;
  }
  catch (const std::exception& error)
  {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
