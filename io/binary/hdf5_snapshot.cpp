// The HDF5 snapshots of Gadget, SWIFT, GIZMO and AREPO: a group Header, and a group of datasets
// for each type of particle.
#include "io/binary/child_process.h"
#include "io/binary/formats.h"
#include "io/binary/hdf5_file.h"
#include "io/binary/snapshot.h"
#include "spindrift/detail/text.h"

#include <cmath>
#include <map>
#include <set>

namespace spindrift::io::binary
{
namespace
{

bool isHdf5(std::string_view head)
{
  constexpr std::string_view kSignature = "\x89HDF\r\n\x1a\n";
  // A block of the user's own may come first.
  for (std::size_t at = 0; at < head.size(); at = std::max<std::size_t>(2 * at, 512))
  {
    if (head.substr(at, kSignature.size()) == kSignature)
    {
      return true;
    }
  }
  return false;
}

#ifdef SPINDRIFT_HAS_HDF5

struct KernelNames
{
  Kernel kernel;
  const char* inSwift;
  const char* inGadget4;
  int inGizmo;
  /// SWIFT's H / h in one, two and three dimensions, from Dehnen and Aly (2012), table 1.
  std::array<double, 3> gamma;
};

constexpr std::array<KernelNames, 6> kKernels{ {
  { Kernel::CubicSpline, "Cubic spline (M4)", "CUBIC_SPLINE_KERNEL", 3,
    { 1.732051, 1.778002, 1.825742 } },
  { Kernel::QuarticSpline, "Quartic spline (M5)", "", 4, { 1.936492, 1.977173, 2.018932 } },
  { Kernel::QuinticSpline, "Quintic spline (M6)", "", 5, { 2.121321, 2.158131, 2.195775 } },
  { Kernel::WendlandC2, "Wendland C2", "WENDLAND_C2_KERNEL", 6, { 1.620185, 1.897367, 1.936492 } },
  { Kernel::WendlandC4, "Wendland C4", "WENDLAND_C4_KERNEL", 7, { 1.936492, 2.171239, 2.207940 } },
  { Kernel::WendlandC6, "Wendland C6", "WENDLAND_C6_KERNEL", 9, { 2.207940, 2.415230, 2.449490 } },
} };

bool isOfSwift(const Hdf5File& file)
{
  return file.string("Header", "Code") == "SWIFT" || file.hasGroup("HydroScheme") ||
    file.hasAttribute("Units", "Unit length in cgs (U_L)");
}

/// SWIFT's smoothing length is H / gamma. That of the other codes is H.
void describeKernel(const Hdf5File& file, int dimension, Snapshot& snapshot)
{
  const std::string swiftName = file.string("HydroScheme", "Kernel function");
  const auto gizmoId = file.number("Header", "Kernel_Function_ID");
  const KernelNames* stated = std::find_if(kKernels.begin(), kKernels.end(),
    [&](const KernelNames& names)
    {
      return swiftName == names.inSwift || gizmoId == names.inGizmo ||
        file.hasAttribute("Config", names.inGadget4);
    });
  if (stated == kKernels.end() && (gizmoId || !swiftName.empty()))
  {
    snapshot.warn(text("The run's kernel, ", gizmoId ? text("number ", *gizmoId) : swiftName,
      ", is none of Spindrift's. The cubic spline stands in for it; Particle Setup can choose "
      "another."));
  }
  // Each of these codes has the cubic spline as its default.
  const KernelNames& names = stated == kKernels.end() ? kKernels.front() : *stated;
  snapshot.description.kernel = names.kernel;
  if (isOfSwift(file))
  {
    const double gamma =
      file.number("HydroScheme", "Kernel gamma").value_or(names.gamma[dimension - 1]);
    if (!(gamma > 0 && std::isfinite(gamma)))
    {
      file.fail(text("The attribute Kernel gamma is ", gamma, ", but must be positive."));
    }
    snapshot.description.supportScale = gamma;
  }
}

void describeBox(const Hdf5File& file, int dimension, Snapshot& snapshot)
{
  const std::vector<double> size = file.numbers("Header", "BoxSize");
  for (std::size_t axis = 0; axis < 3 && !size.empty(); ++axis)
  {
    // AREPO stretches its cube by a factor, and Gadget-4 shrinks it by a power of two.
    const std::string option = std::string("LONG_") + "XYZ"[axis];
    snapshot.boxSize[axis] = size[std::min(axis, size.size() - 1)] *
      file.number("Config", option).value_or(1) /
      std::exp2(file.number("Config", option + "_BITS").value_or(0));
    snapshot.isOpen[axis] = static_cast<int>(axis) >= dimension ||
      file.hasAttribute("Config", std::string("REFLECTIVE_") + "XYZ"[axis]);
  }
  if (file.hasGroup("Config"))
  {
    snapshot.isPeriodic =
      file.hasAttribute("Config", "PERIODIC") || file.hasAttribute("Config", "BOX_PERIODIC");
  }
  for (const auto& [group, name] : { std::pair{ "RuntimePars", "PeriodicBoundariesOn" },
         { "Parameters", "PeriodicBoundariesOn" }, { "Parameters", "InitialConditions:periodic" } })
  {
    if (const auto flag = file.number(group, name))
    {
      snapshot.isPeriodic = *flag != 0;
    }
  }
  // AREPO's flag is only about gravity. Its gas wraps around all the same, but other particles may
  // then lie anywhere.
  if (file.hasAttribute("Config", "GRAVITY_NOT_PERIODIC") &&
    file.number("Header", "NumPart_Total") > 0)
  {
    snapshot.isPeriodic.reset();
  }
}

void describe(const Hdf5File& file, Snapshot& snapshot)
{
  const auto dimension = file.hasAttribute("Config", "ONEDIMS") ? 1
    : file.hasAttribute("Config", "TWODIMS")                    ? 2
                                             : file.number("Header", "Dimension");
  if (dimension && dimension != 1 && dimension != 2 && dimension != 3)
  {
    file.fail(text("The header's Dimension is ", *dimension, ", but must be 1, 2 or 3."));
  }
  if (dimension > 1)
  {
    snapshot.description.dimension = static_cast<int>(*dimension);
  }
  describeKernel(file, static_cast<int>(dimension.value_or(3)), snapshot);
  describeBox(file, static_cast<int>(dimension.value_or(3)), snapshot);
  if (isOfSwift(file))
  {
    snapshot.description.typeNames = { "gas", "dark matter", "background dark matter", "sinks",
      "stars", "black holes", "neutrinos" };
  }
  else
  {
    snapshot.description.typeNames = typeNamesOfGadget();
  }
}

std::string groupOf(int type)
{
  return "PartType" + std::to_string(type);
}

/// Finds the runs of one file after another.
class RunFinder
{
public:
  explicit RunFinder(Snapshot& snapshot)
    : snapshot_(snapshot)
  {
  }

  void search(const Hdf5File& file)
  {
    constexpr std::size_t kMostTypes = 256;
    constexpr std::size_t kUsualTypes = 7;
    std::vector<double> counts = file.numbers("Header", "NumPart_ThisFile");
    counts.resize(std::clamp(counts.size(), kUsualTypes, kMostTypes));
    std::vector<double> masses = file.numbers("Header", "MassTable");
    masses.resize(counts.size());
    for (std::size_t type = 0; type < counts.size(); ++type)
    {
      Run run{ file.path(), 0, {}, ByteOrder::Native, static_cast<int>(type) };
      findPositions(file, counts[type], run);
      if (run.points > 0)
      {
        findColumns(file, "", run);
        // EAGLE's files have the singular in all their names.
        const char* massName = findNamed(run.columns, "Velocity") ? "Mass" : "Masses";
        snapshot_.add(std::move(run), massName, masses[type]);
      }
    }
  }

private:
  void findPositions(const Hdf5File& file, double claimed, Run& run)
  {
    const std::string group = groupOf(run.kind);
    const auto positions = file.dataset(group + "/Coordinates");
    if (!positions)
    {
      const auto members =
        file.hasGroup(group) ? file.membersOf(group) : std::vector<std::string>();
      if (std::find(members.begin(), members.end(), "Coordinates") != members.end())
      {
        file.fail(group +
          "/Coordinates cannot be opened as rows of numbers. It is damaged, or of a "
          "newer format than this build's HDF5 library reads. Write it with HDF5's default "
          "format.");
      }
      if (claimed > 0 && members.empty())
      {
        file.fail(text("The header claims ", claimed, " particles in ", group,
          ", which is missing or empty. The file may still be being written."));
      }
      if (claimed > 0)
      {
        snapshot_.warn(text(group,
          " is left out, since it has no Coordinates. To see these "
          "particles, have the code write their positions."));
      }
      return;
    }
    if (positions->rows == 0 && claimed == 0)
    {
      return;
    }
    if (claimed != 0 && claimed != positions->rows)
    {
      file.fail(text("The header claims ", claimed, " particles in ", group,
        ", but its Coordinates have ", positions->rows, " rows."));
    }
    if (positions->components != 3 || !isReal(positions->type))
    {
      file.fail(group + "/Coordinates does not have three real numbers in each row.");
    }
    if (!positions->isWritten)
    {
      file.fail(text(group, "/Coordinates claims ", positions->rows,
        " rows, which the file does not hold. It may still be being written."));
    }
    for (const std::string& source : positions->sources)
    {
      if (sources_.insert(source).second)
      {
        snapshot_.files.push_back(source);
      }
    }
    run.points = positions->rows;
    run.columns.push_back({ "Coordinates", positions->type, 3, positions->offset });
  }

  void findColumns(const Hdf5File& file, const std::string& subgroup, Run& run)
  {
    const std::string group = groupOf(run.kind) + "/";
    for (const std::string& member : file.membersOf(group + subgroup))
    {
      const std::string name = subgroup + member;
      const auto dataset = file.dataset(group + name);
      if (!dataset && subgroup.empty() && file.hasGroup(group + name))
      {
        findColumns(file, name + "/", run);
      }
      else if (!dataset || dataset->rows != run.points || !dataset->isWritten)
      {
        snapshot_.warn(text(group, name,
          " is left out, since the file does not store numbers for each particle in it. If it "
          "should, write the file again."));
      }
      else if (name != "Coordinates")
      {
        const int usual = components_.try_emplace(name, dataset->components).first->second;
        run.columns.push_back({ usual == dataset->components ? name : group + name, dataset->type,
          dataset->components, dataset->offset });
      }
    }
  }

  Snapshot& snapshot_;
  /// A name belongs to the first shape that it comes with. Others keep their group in their name.
  std::map<std::string, int> components_;
  std::set<std::string> sources_;
};

/// For a snapshot in several files. Older codes keep the totals' upper 32 bits apart.
void compareWithTotals(const Hdf5File& file, Snapshot& snapshot)
{
  const std::vector<double> totals = file.numbers("Header", "NumPart_Total");
  for (std::size_t type = 0; type < totals.size(); ++type)
  {
    double found = 0;
    for (const Run& run : snapshot.runs)
    {
      found += run.kind == static_cast<int>(type) ? static_cast<double>(run.points) : 0;
    }
    if (found > 0 && std::fmod(totals[type] - found, 0x1p32) != 0)
    {
      snapshot.warn(
        text("The header claims ", totals[type], " particles in ", groupOf(static_cast<int>(type)),
          " over all files, but they hold ", found, ". Check that all files are of one snapshot."));
    }
  }
}

Snapshot snapshotOf(const std::string& path)
{
  const Hdf5File named(path);
  if (!named.hasGroup("Header"))
  {
    named.fail("This HDF5 file is no snapshot of Gadget or SWIFT: it has no group Header.");
  }
  Snapshot snapshot;
  snapshot.time = named.number("Header", "Time");
  describe(named, snapshot);
  const double count = named.number("Header", "NumFilesPerSnapshot").value_or(1);
  if (!(count >= 0 && count <= std::numeric_limits<std::int32_t>::max()))
  {
    named.fail(text("The header's NumFilesPerSnapshot is ", count, "."));
  }
  const auto parts = filesOfSnapshot(path, static_cast<std::int64_t>(count), snapshot);
  snapshot.files = parts;
  RunFinder finder(snapshot);
  for (const std::string& part : parts)
  {
    const Hdf5File file(part);
    if (part != path && file.number("Header", "Time") != snapshot.time)
    {
      file.fail("It has another time than " + path + ", so it is no part of it.");
    }
    finder.search(file);
  }
  if (parts.size() > 1)
  {
    compareWithTotals(named, snapshot);
  }
  return snapshot;
}

std::string datasetOf(const Run& run, const Column& column)
{
  const std::string group = groupOf(run.kind) + "/";
  return startsWith(column.name, group) ? column.name : group + column.name;
}

/// Answers each run, column and range of rows with their values, until the parent hangs up.
void serveRows(const Channel& parent)
{
  for (std::optional<Hdf5File> file;;)
  {
    const auto run = parent.receiveValue<Run>();
    const auto column = parent.receiveValue<Column>();
    const auto rows = parent.receiveValue<PointRange>();
    if (!file || file->path() != run.path)
    {
      file.emplace(run.path);
    }
    file->read(datasetOf(run, column), column, rows,
      [&](const char* bytes, std::size_t count) { parent.send(bytes, count); });
  }
}

std::string crashIn(const std::string& path, const std::string& part)
{
  return text(path, ": The HDF5 library has failed on ", part,
    ". The file is damaged. Copy or write it again.");
}

/// The library runs only in child processes.
class Hdf5SnapshotReader : public SnapshotReader
{
public:
  using SnapshotReader::SnapshotReader;

private:
  Snapshot layOut(const std::string& path) const override
  {
    const ChildProcess child([&](const Channel& parent) { parent.sendValue(snapshotOf(path)); });
    return child.converse(crashIn(path, "the structure of this snapshot"),
      [](const Channel& library) { return library.receiveValue<Snapshot>(); });
  }

  ReadRows rowReader() const override
  {
    return [readPlain = plainRows(), child = std::shared_ptr<ChildProcess>()](
             const Run& run, const Column& column, PointRange rows, char* to) mutable
    {
      if (column.offset != 0)
      {
        readPlain(run, column, rows, to);
        return;
      }
      child = child ? child : std::make_shared<ChildProcess>(serveRows);
      child->converse(crashIn(run.path, "the dataset " + datasetOf(run, column)),
        [&](const Channel& library)
        {
          library.sendValue(run);
          library.sendValue(column);
          library.sendValue(rows);
          library.receive(to, rows.size() * column.rowBytes());
        });
    };
  }
};

#endif

std::unique_ptr<FormatReader> open(const std::string& path)
{
#ifdef SPINDRIFT_HAS_HDF5
  return openWith<Hdf5SnapshotReader>(path);
#else
  throw Error(path +
    " needs the library HDF5, which this build lacks. Install libhdf5-dev, and "
    "build Spindrift again.");
#endif
}

} // namespace

const Format kHdf5Snapshot{ FileFormat::Hdf5Snapshot, "Gadget or SWIFT HDF5", isHdf5, open };

} // namespace spindrift::io::binary
