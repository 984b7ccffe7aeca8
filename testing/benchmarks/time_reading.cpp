// Opens a particle file and reads its last frame: spindrift_time_reading FILE
// Prints the seconds on the clock and on the processors, the points, the bytes of the arrays, and
// the bytes by which the peak memory of the process has grown.
#include "spindrift/particle_file.h"

#include <chrono>
#include <ctime>
#include <fstream>
#include <iostream>

namespace
{

using namespace spindrift;

/// Not getrusage(), whose peak starts at that of the parent process.
std::size_t peakBytes()
{
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != "VmHWM:";)
  {
  }
  std::size_t kibibytes = 0;
  status >> kibibytes;
  return kibibytes << 10;
}

template <class T>
std::size_t bytesOf(const Numbers<T>& values)
{
  return values.size * sizeof(T);
}

std::size_t bytesOf(const std::vector<std::string>& values)
{
  return values.size() * sizeof(std::string);
}

} // namespace

int main(int count, char** arguments)
{
  try
  {
    const std::size_t peakBefore = peakBytes();
    const auto start = std::chrono::steady_clock::now();
    const std::clock_t cpuStart = std::clock();
    ParticleFile file({ arguments + 1, arguments + count });
    const ParticleFrame frame = file.read(file.times().size() - 1);
    const double cpuSeconds = static_cast<double>(std::clock() - cpuStart) / CLOCKS_PER_SEC;
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;

    const auto size = [](const auto& values) { return bytesOf(values); };
    std::size_t bytes = std::visit(size, frame.coordinates);
    for (const ParticleArray& array : frame.arrays)
    {
      bytes += std::visit(size, array.values);
    }
    std::cout << seconds.count() << ' ' << cpuSeconds << ' '
              << std::visit([](const auto& values) { return values.size / 3; }, frame.coordinates)
              << ' ' << bytes << ' ' << peakBytes() - peakBefore << '\n';
  }
  catch (const std::exception& error)
  {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
