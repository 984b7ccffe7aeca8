// The object "file".
#include "capi/functions.h"
#include "spindrift/particle_file.h"

namespace spindrift::capi
{
namespace
{

void giveDescription(const Call& call, const ParticleDescription& description)
{
  const auto number = [&](const char* name, const auto& value)
  {
    if (value)
    {
      call.giveNumber(name, *value);
    }
  };
  const auto word = [&](const char* name, const std::string& value)
  {
    if (!value.empty())
    {
      call.giveText(name, value);
    }
  };
  number("support_radius", description.supportRadius);
  number("dimension", description.dimension);
  number("spacing", description.spacing);
  number("mass", description.mass);
  call.giveNumber("support_scale", description.supportScale);
  word("kernel",
    description.kernel ? kKernelNames.begin()[static_cast<int>(*description.kernel)] : "");
  word("support_array", description.supportArray);
  word("mass_array", description.massArray);
  word("density_array", description.densityArray);
  word("radius_array", description.radiusArray);
  word("velocity_array", description.velocityArray);
  word("type_array", description.typeArray);
  call.giveTexts("type_names", description.typeNames);
  call.giveArray("fluid_types", description.fluidTypes);
  if (const auto& box = description.box)
  {
    const Edges edges = edgesOf(*box);
    std::copy(
      edges.begin(), edges.end(), rowsOf<Edges::value_type>(call.make<double>("box", 3, 3)).data);
    call.giveArray("origin", originOf(*box));
    std::copy_n(box->periodic.begin(), 3, call.make<std::uint8_t>("periodic", 3).data);
  }
}

class File final : public spindrift_object
{
public:
  void start(Call& call) override
  {
    const FileFormat format = call.choice("format",
      { "Auto", "Table", "LAMMPS Dump", "XYZ", "GSD", "DualSPHysics", "BGEO", "HDF5 Snapshot",
        "Gadget-2", "LAS", "PLY" },
      FileFormat::Auto);
    CoordinateColumns columns;
    const std::vector<std::string> given = call.words("columns");
    require(given.size() <= columns.size(), "The number of columns",
      static_cast<double>(given.size()), "at most 3: x, y and z");
    std::copy(given.begin(), given.end(), columns.begin());
    const std::vector<std::string> paths = call.words("paths");
    call.checkAllRead();
    file_.emplace(paths, format, progress(), columns);
    call.giveArray("times", file_->times());
    call.giveTexts("array_names", file_->arrayNames());
    for (const std::string& fault : file_->faults())
    {
      call.warn(fault);
    }
  }

  void answer(std::string_view function, Call& call) override
  {
    if (function != "frame")
    {
      refuseFunction(function);
    }
    const int index = call.whole("index", 0);
    const std::size_t frames = file_->times().size();
    require(index >= 0 && static_cast<std::size_t>(index) < frames, "index", index,
      text("from 0 to below ", frames, ", the number of frames"));
    ReadOptions options;
    options.skippedArrays = call.words("skipped_arrays");
    options.progress = progress();
    call.checkAllRead();

    ParticleFrame frame = file_->read(index, options);
    std::visit([&](const auto& values) { call.giveArray("points", values, 3); }, frame.coordinates);
    frame.coordinates = {};
    for (ParticleArray& array : frame.arrays)
    {
      const std::string name = "array " + array.name;
      std::visit(
        [&](const auto& values)
        {
          if constexpr (std::is_same_v<decltype(values), const std::vector<std::string>&>)
          {
            call.giveTexts(name, values);
          }
          else
          {
            call.giveArray(name, values, array.components > 1 ? array.components : 0);
          }
        },
        array.values);
      array.values = {};
    }
    giveDescription(call, frame.description);
    for (const std::string& warning : frame.warnings)
    {
      call.warn(warning);
    }
  }

private:
  std::optional<ParticleFile> file_;
};

} // namespace

std::unique_ptr<spindrift_object> newFile()
{
  return std::make_unique<File>();
}

} // namespace spindrift::capi
