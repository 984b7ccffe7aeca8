// A frame of DualSPHysics stores ids, positions, velocities and densities. The rest follows from
// the ids, the run's constants, and the files beside it.
#include "io/binary/bi4_container.h"
#include "io/binary/formats.h"
#include "io/frame_parts.h"

#include <cmath>
#include <filesystem>

namespace spindrift::io::binary
{
namespace
{

namespace fs = std::filesystem;

constexpr std::uint8_t kFluid = 3;
constexpr auto kAllIds = std::numeric_limits<std::uint64_t>::max();

/// The ids from the end of the block before, up to `end`, share a value. The last block of a list
/// ends at kAllIds.
template <class T>
struct IdBlock
{
  std::uint64_t end;
  T value;
};

template <class T>
using IdBlocks = std::vector<IdBlock<T>>;

template <class T>
ParticleArray lookUp(const char* name, const IdBlocks<T>& blocks, const ParticleValues& ids)
{
  const auto valuesOf = [&](const auto& numbers)
  {
    Numbers<T> values(numbers.size);
    std::transform(numbers.begin(), numbers.end(), values.begin(),
      [&](std::uint64_t id)
      {
        return std::partition_point(
          blocks.begin(), blocks.end() - 1, [&](const auto& block) { return block.end <= id; })
          ->value;
      });
    return values;
  };
  const auto* narrow = std::get_if<Numbers<std::uint32_t>>(&ids);
  return { name, 1, narrow ? valuesOf(*narrow) : valuesOf(std::get<Numbers<std::uint64_t>>(ids)) };
}

IdBlocks<std::uint8_t> typesOf(const Bi4Item& run)
{
  const std::uint64_t fixed = run.count("CaseNfixed");
  const std::uint64_t moving = fixed + run.count("CaseNmoving");
  return { { fixed, 0 }, { moving, 1 }, { moving + run.count("CaseNfloat"), 2 },
    { kAllIds, kFluid } };
}

std::optional<Bi4File> fileBeside(const Bi4Item& run, const char* name)
{
  const fs::path path = fs::u8path(run.path).replace_filename(name);
  std::error_code error;
  return fs::exists(path, error) ? std::optional(Bi4File(path.u8string())) : std::nullopt;
}

IdBlocks<std::uint16_t> mksOf(const Bi4Item& run)
{
  const auto head = fileBeside(run, "Part_Head.ibi4");
  if (!head)
  {
    throw Error("Part_Head.ibi4 is not in the folder of " + run.path + ".");
  }
  for (const char* key : { "CaseNfixed", "CaseNmoving", "CaseNfloat", "CaseNfluid" })
  {
    if (head->root.count(key) != run.count(key))
    {
      head->root.fail(std::string("It is from another run: its ") + key + " differs.");
    }
  }
  const Bi4Item* list = findNamed(head->root.children, "MkBlocks");
  if (!list)
  {
    head->root.fail("The item MkBlocks is missing.");
  }
  IdBlocks<std::uint16_t> blocks;
  std::uint64_t end = 0;
  for (const Bi4Item& block : list->children)
  {
    end += block.count("Count");
    blocks.push_back({ end, static_cast<std::uint16_t>(block.count("Mk")) });
  }
  if (end != run.count("CaseNp"))
  {
    list->fail("The Mk blocks do not add up to the run's number of particles.");
  }
  // Particles that came in through an inlet belong to no block.
  blocks.push_back({ kAllIds, 0 });
  return blocks;
}

/// The masses of the particles of each floating body. The first body starts at `begin`.
IdBlocks<float> floatingMassesOf(const Bi4Item& run, std::uint64_t begin)
{
  const auto newer = fileBeside(run, "PartFloatInfo.ibi4");
  const auto file = newer ? newer : fileBeside(run, "PartFloat.fbi4");
  if (!file)
  {
    throw Error(
      "Neither PartFloatInfo.ibi4 nor PartFloat.fbi4 is in the folder of " + run.path + ".");
  }
  const Bi4Item& root = file->root;
  const Bi4Array* counts = findNamed(root.arrays, newer ? "Countp" : "count");
  const Bi4Array* masses = findNamed(root.arrays, newer ? "Massp" : "massp");
  if (!counts || !masses || counts->rows != masses->rows || counts->components != 1 ||
    masses->components != 1 || counts->type != NumberType::UInt32 ||
    masses->type != NumberType::Float32)
  {
    root.fail("It does not list the masses of the bodies' particles.");
  }
  const Run bodies{ root.path, counts->rows, { *counts, *masses }, file->order };
  const auto arrays = gather({ bodies }, bodies.columns, {});
  IdBlocks<float> blocks;
  std::uint64_t end = begin;
  for (std::size_t body = 0; body < bodies.points; ++body)
  {
    end += std::get<Numbers<std::uint32_t>>(arrays[0].values)[body];
    blocks.push_back({ end, std::get<Numbers<float>>(arrays[1].values)[body] });
  }
  if (end - begin != run.count("CaseNfloat"))
  {
    root.fail("It is from another run: its number of floating particles differs.");
  }
  return blocks;
}

IdBlocks<float> massesOf(const Bi4Item& run, std::vector<std::string>& warnings)
{
  const auto types = typesOf(run);
  const std::uint64_t walls = types[1].end;
  const std::uint64_t solids = types[2].end;
  IdBlocks<float> blocks;
  if (walls > 0)
  {
    blocks.push_back({ walls, static_cast<float>(run.positive("MassBound")) });
  }
  if (solids > walls)
  {
    try
    {
      const auto bodies = floatingMassesOf(run, walls);
      blocks.insert(blocks.end(), bodies.begin(), bodies.end());
    }
    catch (const Error& error)
    {
      warnings.push_back(std::string("Floating particles have the mass of a wall particle, which "
                                     "may be wrong. Copy the run's own file of floating bodies "
                                     "beside its frames. ") +
        error.what());
      blocks.push_back({ solids, static_cast<float>(run.positive("MassBound")) });
    }
  }
  blocks.push_back({ kAllIds, static_cast<float>(run.positive("MassFluid")) });
  return blocks;
}

ParticleArray pressuresOf(const Bi4Item& run, const Numbers<float>& densities)
{
  const double stiffness = run.number("B");
  const double restDensity = run.positive("Rhop0");
  const double gamma = run.number("Gamma");
  Numbers<float> pressures(densities.size);
  std::transform(densities.begin(), densities.end(), pressures.begin(),
    [&](double density) { return stiffness * (std::pow(density / restDensity, gamma) - 1); });
  return { "Press", 1, std::move(pressures) };
}

std::optional<PeriodicBox> boxOf(const Bi4Item& run)
{
  constexpr std::uint64_t kAllAxes = 7;
  const std::uint64_t axes = run.count(run.numbers.count("PeriMode") ? "PeriMode" : "PeriActive");
  // A larger value stands for "unknown", in a case that has not been run.
  if (axes == 0 || axes > kAllAxes)
  {
    return {};
  }
  const auto low = run.triple("MapPosMin");
  const auto high = run.triple("MapPosMax");
  std::array<bool, 3> periodic{};
  Edges edges{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    periodic[axis] = (axes >> axis & 1) != 0;
    edges[axis][axis] = high[axis] - low[axis];
    if (periodic[axis])
    {
      // The solver adds this to a particle that leaves through the upper face.
      const auto jump = run.triple(std::array{ "PeriXinc", "PeriYinc", "PeriZinc" }[axis]);
      edges[axis] = { 0 - jump[0], 0 - jump[1], 0 - jump[2] };
    }
  }
  return plainestBox(periodic, low, edges);
}

const Bi4Item& frameItemOf(const Bi4File& file)
{
  if (file.kind != "JPartDataBi4" || file.root.children.empty())
  {
    file.root.fail("This file, a " + file.kind +
      ", is no frame of particles. Open the files Part_0000.bi4 and so on.");
  }
  return file.root.children.front();
}

Run runOf(const Bi4File& file)
{
  const Bi4Item& item = frameItemOf(file);
  Run run{ item.path, item.count("Npok"), {}, file.order };
  const auto require = [&](const char* name, NumberType type, int components)
  {
    const Bi4Array* array = findNamed(item.arrays, name);
    if (!array || array->type != type || array->components != components ||
      array->rows != run.points)
    {
      item.fail("The frame claims " + std::to_string(run.points) +
        " particles, but has no proper array " + name + " for them.");
    }
    run.columns.push_back(*array);
  };
  const auto has = [&](const char* name) { return findNamed(item.arrays, name) != nullptr; };
  has("Posd") ? require("Posd", NumberType::Float64, 3) : require("Pos", NumberType::Float32, 3);
  has("Idpd") ? require("Idpd", NumberType::UInt64, 1) : require("Idp", NumberType::UInt32, 1);
  require("Vel", NumberType::Float32, 3);
  require("Rhop", NumberType::Float32, 1);
  for (const Bi4Array& array : item.arrays)
  {
    if (array.rows == run.points && !findNamed(run.columns, array.name))
    {
      run.columns.push_back(array);
    }
  }
  return run;
}

/// Part_p01_0040.bi4 is piece 1 of frame 40.
std::string pathOfPiece(const Bi4Item& run, std::uint64_t piece)
{
  const auto mark = [](std::uint64_t number)
  { return (number < 10 ? "_p0" : "_p") + std::to_string(number); };
  const std::string own = mark(run.count("Piece"));
  std::string name = fs::u8path(run.path).filename().u8string();
  const std::size_t at = name.rfind(own);
  if (at == std::string::npos)
  {
    run.fail("The frame is in pieces, but the others cannot be found, since this file's name "
             "lacks " +
      own + ". Give the files their first names.");
  }
  return fs::u8path(run.path)
    .replace_filename(fs::u8path(name.replace(at, own.size(), mark(piece))))
    .u8string();
}

std::vector<Run> piecesOf(const Bi4File& file)
{
  std::vector<Run> pieces{ runOf(file) };
  if (const std::uint64_t count = file.root.count("Npiece"); count > 1)
  {
    const Run own = std::move(pieces.front());
    pieces.clear();
    for (std::uint64_t index = 0; index < count; ++index)
    {
      const Bi4File piece(pathOfPiece(file.root, index));
      const Run& run = pieces.emplace_back(runOf(piece));
      if (frameItemOf(piece).number("TimeStep") != frameItemOf(file).number("TimeStep") ||
        run.columns[0].name != own.columns[0].name || run.columns[1].name != own.columns[1].name)
      {
        piece.root.fail("This piece is not of the same frame as " + own.path + ".");
      }
    }
  }
  return pieces;
}

/// What the viscous force needs.
void addSettings(const Bi4Item& run, ParticleFrame& frame)
{
  constexpr std::uint64_t kArtificial = 1;
  try
  {
    frame.settings.emplace_back(
      "SoundSpeed", std::sqrt(run.number("Gamma") * run.number("B") / run.positive("Rhop0")));
    const auto head = fileBeside(run, "Part_Head.ibi4");
    if (head && head->root.count("CaseNp") == run.count("CaseNp") &&
      head->root.count("ViscoType") == kArtificial)
    {
      frame.settings.emplace_back("ArtificialViscosity", head->root.number("ViscoValue"));
    }
  }
  catch (const Error&)
  {
    // Whoever misses a value says so, and mksOf() reports a bad header.
  }
}

void describe(const Bi4Item& run, bool isSplit, ParticleFrame& frame)
{
  ParticleDescription& description = frame.description;
  description.supportArray = nameAmong(frame, { "Hvar" });
  description.supportScale = description.supportArray.empty() ? 1 : 2;
  if (!isSplit)
  {
    description.supportRadius = 2 * run.positive("H");
  }
  // The solver's default. Its files do not state the kernel.
  description.kernel = Kernel::WendlandC2;
  description.dimension = run.number("Data2d") != 0 ? 2 : 3;
  description.spacing = run.positive("Dp");
  description.massArray = description.mass ? "" : nameAmong(frame, { "Mass" });
  description.densityArray = nameAmong(frame, { "Rhop" });
  description.velocityArray = nameAmong(frame, { "Vel" }, 3);
  description.typeArray = nameAmong(frame, { "Type" });
  if (!description.typeArray.empty())
  {
    description.typeNames = { "fixed", "moving", "floating", "fluid" };
    description.fluidTypes = { kFluid };
  }
  description.box = boxOf(run);
}

class DualSphysicsReader : public StatelessReader
{
public:
  using StatelessReader::StatelessReader;

  Contents survey(const ProgressCallback&) override
  {
    const Bi4File file(path_);
    const std::vector<Run> pieces = piecesOf(file);
    const std::vector<Column> columns = unite(pieces);
    Contents contents;
    contents.frames = { { frameItemOf(file).number("TimeStep"), {} } };
    contents.arrayNames = arrayNamesOf(columns);
    for (const char* derived : { "Mass", "Press", "Type", "Mk" })
    {
      if (!findNamed(columns, derived))
      {
        contents.arrayNames.emplace_back(derived);
      }
    }
    for (const Run& piece : pieces)
    {
      contents.companions.push_back(piece.path);
    }
    return contents;
  }

  ParticleFrame read(std::size_t, const ReadOptions& options) override
  {
    const Bi4File file(path_);
    const Bi4Item& run = file.root;
    const std::vector<Run> pieces = piecesOf(file);
    const std::vector<Column> columns = unite(pieces);
    const std::string& idName = columns[1].name;
    const auto derives = [&](const char* name)
    { return isWanted(name, options) && !findNamed(columns, name); };

    std::vector<Column> needed;
    std::copy_if(columns.begin(), columns.end(), std::back_inserter(needed),
      [&](const Column& column)
      {
        return &column == &columns.front() || isWanted(column.name, options) ||
          (column.name == idName && (derives("Mass") || derives("Type") || derives("Mk"))) ||
          (column.name == "Rhop" && derives("Press"));
      });
    ParticleFrame frame = frameOf(gather(pieces, needed, options));
    auto& arrays = frame.arrays;
    const auto addById = [&](const char* name, const auto& blocks)
    {
      if (derives(name))
      {
        arrays.push_back(lookUp(name, blocks, findNamed(arrays, idName)->values));
      }
    };

    if (!findNamed(columns, "Mass"))
    {
      const IdBlocks<float> masses = massesOf(run, frame.warnings);
      addById("Mass", masses);
      if (std::all_of(masses.begin(), masses.end(),
            [&](const auto& block) { return block.value == masses.back().value; }))
      {
        frame.description.mass = run.number("MassFluid");
      }
    }
    if (derives("Press"))
    {
      arrays.push_back(
        pressuresOf(run, std::get<Numbers<float>>(findNamed(arrays, "Rhop")->values)));
    }
    addById("Type", typesOf(run));
    if (derives("Mk"))
    {
      try
      {
        addById("Mk", mksOf(run));
      }
      catch (const Error& error)
      {
        frame.warnings.push_back(
          std::string("The array Mk is missing, so bodies of one Type cannot be told apart. Copy "
                      "the run's own Part_Head.ibi4 beside its frames, or switch Mk off. ") +
          error.what());
      }
    }
    arrays.erase(std::remove_if(arrays.begin(), arrays.end(),
                   [&](const ParticleArray& array) { return !isWanted(array.name, options); }),
      arrays.end());
    describe(run, findNamed(columns, "Hvar") != nullptr, frame);
    addSettings(run, frame);
    return frame;
  }
};

} // namespace

const Format kDualSphysics{ FileFormat::DualSphysics, "DualSPHysics",
  [](std::string_view head) { return startsWith(head, kBi4Signature); },
  openWith<DualSphysicsReader> };

} // namespace spindrift::io::binary
