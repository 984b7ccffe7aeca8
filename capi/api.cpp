// The functions of spindrift/c_api.h, and the arguments that several of its functions take.
#include "capi/functions.h"
#include "cpu/recycler.h"
#include "spindrift/host_tools.h"
#include "spindrift/radius_estimate.h"

#include <map>
#include <utility>

namespace spindrift::capi
{
namespace
{

thread_local std::string lastError;

struct KeptWorkspace
{
  std::mutex mutex;
  Workspace workspace;

  /// It is never destroyed, so that nothing calls CUDA as the program ends.
  static KeptWorkspace& instance()
  {
    static auto* kept = new KeptWorkspace;
    return *kept;
  }

  void swap(Workspace& other)
  {
    const std::lock_guard lock(mutex);
    std::swap(workspace, other);
  }
};

void version(Call& call)
{
  call.checkAllRead();
  call.giveText("version", SPINDRIFT_VERSION);
}

void whyNoGpu(Call& call)
{
  call.checkAllRead();
  call.giveText("why_no_gpu", Workspace().whyNoGpu());
}

void releaseMemory(Call& call)
{
  call.checkAllRead();
  SharedExecution::release();
  cpu::releaseIdleBlocks();
}

void automaticRadius(Call& call)
{
  const Cloud cloud = readCloud(call);
  const PeriodicBox box = readBox(call);
  call.checkAllRead();
  call.giveNumber("radius", estimateRadius(cloud, box));
}

template <class Function>
Function lookUp(const std::map<std::string_view, Function>& functions, std::string_view name)
{
  const auto found = functions.find(name);
  if (found == functions.end())
  {
    refuseFunction(name);
  }
  return found->second;
}

void takeTurn(spindrift_object& object, Call& call, const std::function<void()>& work)
{
  const std::lock_guard lock(object.turn);
  if (object.running != nullptr)
  {
    throw Error("A callback must not call the object that has called it.");
  }
  const auto finish = [](spindrift_object* busy) { busy->running = nullptr; };
  const std::unique_ptr<spindrift_object, decltype(finish)> finishes(&object, finish);
  object.running = &call;
  work();
}

int fail(spindrift_status status, const char* message) noexcept
{
  try
  {
    lastError = message;
  }
  catch (const std::bad_alloc&)
  {
    lastError.clear();
  }
  return status;
}

/// Runs work(name, call) on at most `threads` threads, and turns what it throws into a status.
template <class Work>
int statusOf(const char* name, const spindrift_value* arguments, std::int64_t count,
  const spindrift_caller* caller, const Work& work) noexcept
{
  try
  {
    Call call(arguments, count, caller);
    constexpr int mostThreads = 4096;
    const int threads = call.whole("threads", 0);
    if (threads < 0 || threads > mostThreads)
    {
      throw Error(text("threads is ", threads, ". It must be from 1 to ", mostThreads, ", or 0."));
    }
    withThreads(threads, [&] { work(name != nullptr ? name : "", call); });
    return SPINDRIFT_OK;
  }
  catch (const Aborted& error)
  {
    return fail(SPINDRIFT_ABORTED, error.what());
  }
  catch (const DeviceError& error)
  {
    return fail(SPINDRIFT_DEVICE_ERROR, error.what());
  }
  catch (const std::bad_alloc&)
  {
    return fail(SPINDRIFT_OUT_OF_MEMORY,
      "There is not enough memory. Use fewer points, a smaller radius, or fewer results.");
  }
  catch (const std::exception& error)
  {
    return fail(SPINDRIFT_ERROR, error.what());
  }
}

} // namespace

Cloud readCloud(Call& call)
{
  call.need("points");
  return { call.reals("points", 3), rowsOf<const Role>(call.array<std::uint8_t>("roles")) };
}

std::vector<PeriodicBox> readBoxes(Call& call)
{
  using Vector = std::array<double, 3>;
  const std::vector<Vector> edges = call.list<Vector>("box");
  const std::size_t count = edges.size() / 3;
  if (edges.size() % 3 != 0)
  {
    throw Error("box must have three rows for each box: its edges.");
  }
  const auto oneOrEach = [&](const char* name, const Vector& otherwise)
  {
    std::vector<Vector> rows = call.list<Vector>(name);
    if (rows.size() > count || (rows.size() > 1 && rows.size() != count))
    {
      throw Error(text(name, " has ", rows.size(), " rows, and there are ", count,
        " boxes. Give a box, and one row for all boxes or one for each."));
    }
    rows.resize(count, rows.empty() ? otherwise : Vector(rows[0]));
    return rows;
  };
  const std::vector<Vector> origins = oneOrEach("origin", {});
  const std::vector<Vector> periodic = oneOrEach("periodic", { 1, 1, 1 });
  std::vector<PeriodicBox> boxes;
  for (std::size_t index = 0; index < count; ++index)
  {
    const auto [x, y, z] = periodic[index];
    boxes.push_back(boxOfEdges({ x != 0, y != 0, z != 0 }, origins[index],
      { edges[3 * index], edges[3 * index + 1], edges[3 * index + 2] }));
  }
  return boxes;
}

PeriodicBox readBox(Call& call)
{
  const std::vector<PeriodicBox> boxes = readBoxes(call);
  require(boxes.size() <= 1, "The number of boxes", static_cast<double>(boxes.size()), "1");
  return boxes.empty() ? PeriodicBox() : boxes[0];
}

void readRadius(Call& call, const char* name, SearchParameters& parameters)
{
  call.need(name);
  parameters.radiusName = name;
  if (call.hasNumber(name))
  {
    parameters.radius = call.number(name, 0);
  }
  else
  {
    parameters.criterion = Criterion::Support;
    parameters.radii = call.reals(name);
  }
}

FieldInput readField(Call& call, const std::string& name, std::size_t points)
{
  const int components = call.columnsOf(name);
  const RealInput values = call.reals(name, components);
  // The engine would take an empty array for one that is left out.
  if (const std::size_t rows = sizeOf(values) / components; call.has(name) && rows != points)
  {
    throw Error(text(name, " has ", rows, " rows, and there are ", points, " points."));
  }
  return { values, components };
}

VolumeParameters readVolumes(Call& call, std::size_t points)
{
  VolumeParameters volumes;
  DensityParameters& sph = volumes.sph;
  sph.kernel = call.choice("kernel", kKernelNames, sph.kernel);
  sph.dimension = call.whole("dimension", 0);
  sph.massName = "mass";
  volumes.densityName = "density";
  if (call.hasNumber("mass"))
  {
    sph.mass = call.number("mass", 1);
  }
  else
  {
    sph.masses = readField(call, "mass", points).values;
  }
  volumes.densities = readField(call, "density", points).values;
  return volumes;
}

SharedExecution::SharedExecution(Call& call, ProgressCallback callback)
{
  backend = call.choice("backend", { "Auto", "GPU", "CPU" }, Backend::Auto);
  device = call.whole("device", -1);
  stream = call.stream("stream");
  progress = std::move(callback);
  workspace = &workspace_;
  KeptWorkspace& kept = KeptWorkspace::instance();
  const std::lock_guard lock(kept.mutex);
  workspace_ = kept.workspace;
}

SharedExecution::SharedExecution(Call& call)
  : SharedExecution(call, [&call](double fraction) { return call.goesOn(fraction); })
{
}

SharedExecution::~SharedExecution()
{
  KeptWorkspace::instance().swap(workspace_);
}

void SharedExecution::release()
{
  Workspace none;
  KeptWorkspace::instance().swap(none);
}

void warnOfNonFinite(const Call& call, std::int64_t points)
{
  if (points > 0)
  {
    call.warn(text("Points with a NaN or infinite coordinate: ", points, ". They take no part."));
  }
}

void warnOfGpuFailure(const Call& call, const std::string& failure)
{
  call.warn(failure.empty() ? failure : "The GPU has failed, so the CPU took over. " + failure);
}

} // namespace spindrift::capi

using namespace spindrift::capi;

int spindrift_create(spindrift_object** object, const char* kind, const spindrift_value* arguments,
  int64_t count, const spindrift_caller* caller)
{
  if (object == nullptr)
  {
    return fail(SPINDRIFT_ERROR, "The place for the object is null.");
  }
  *object = nullptr;
  return statusOf(kind, arguments, count, caller,
    [&](std::string_view name, Call& call)
    {
      static const std::map<std::string_view, decltype(&newSearch)> kinds{ { "dam_break",
                                                                             newDamBreak },
        { "file", newFile }, { "search", newSearch }, { "water_simulation", newWaterSimulation } };
      std::unique_ptr<spindrift_object> made = lookUp(kinds, name)();
      takeTurn(*made, call, [&] { made->start(call); });
      *object = made.release();
    });
}

int spindrift_call(spindrift_object* object, const char* function, const spindrift_value* arguments,
  int64_t count, const spindrift_caller* caller)
{
  return statusOf(function, arguments, count, caller,
    [&](std::string_view name, Call& call)
    {
      static const std::map<std::string_view, decltype(&version)> functions{ { "analyses",
                                                                               listAnalyses },
        { "cluster_table", clusterTable }, { "estimate_radius", automaticRadius },
        { "fluid_flux", fluidFlux }, { "fluid_force", fluidForce }, { "projection", project },
        { "release_memory", releaseMemory }, { "version", version },
        { "water_gauges", waterGauges }, { "why_no_gpu", whyNoGpu } };
      if (object != nullptr)
      {
        takeTurn(*object, call, [&] { object->answer(name, call); });
      }
      else
      {
        lookUp(functions, name)(call);
      }
    });
}

void spindrift_destroy(spindrift_object* object)
{
  delete object;
}

const char* spindrift_last_error()
{
  return lastError.c_str();
}

void* spindrift_allocate(int64_t bytes)
{
  try
  {
    return bytes >= 0 ? spindrift::cpu::allocateBlock(bytes) : nullptr;
  }
  catch (const std::exception&)
  {
    return nullptr;
  }
}

void spindrift_free(void* memory)
{
  spindrift::cpu::freeBlock(memory);
}
