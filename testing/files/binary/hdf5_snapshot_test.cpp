#include "testing/files/binary/samples.h"

#ifdef SPINDRIFT_HAS_HDF5
#include <hdf5.h>
#endif

#include <cmath>
#include <map>
#include <numeric>

namespace spindrift::test
{
namespace
{

#ifdef SPINDRIFT_HAS_HDF5

/// The file is closed, with all its objects, when the writer goes.
class Hdf5Writer
{
public:
  explicit Hdf5Writer(const std::string& path)
    : file_(own(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT)))
  {
  }

  Hdf5Writer(const Hdf5Writer&) = delete;
  Hdf5Writer& operator=(const Hdf5Writer&) = delete;
  ~Hdf5Writer() { std::for_each(owned_.rbegin(), owned_.rend(), H5Idec_ref); }

  Hdf5Writer& numbers(const char* group, const char* name, const std::vector<double>& values)
  {
    return attribute(group, name, H5T_NATIVE_DOUBLE, values.size(), values.data());
  }

  Hdf5Writer& text(const char* group, const char* name, const char* value)
  {
    const hid_t type = own(H5Tcopy(H5T_C_S1));
    H5Tset_size(type, H5T_VARIABLE);
    return attribute(group, name, type, 1, static_cast<const void*>(&value));
  }

  /// Without values, the dataset is declared but never written.
  Hdf5Writer& dataset(const char* group, const char* name, const std::vector<hsize_t>& extent,
    const std::vector<double>& values, hid_t type = H5T_IEEE_F32BE)
  {
    const hid_t creation = own(H5Pcreate(H5P_DATASET_CREATE));
    if (extent.size() == 2)
    {
      H5Pset_chunk(creation, 2,
        std::array<hsize_t, 2>{ std::min<hsize_t>(1 + extent[0] / 50, 2000), extent[1] }.data());
      H5Pset_deflate(creation, 1);
    }
    const hid_t stored = create(group, name, extent, type, creation);
    if (!values.empty())
    {
      H5Dwrite(stored, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data());
    }
    return *this;
  }

  Hdf5Writer& gas()
  {
    return dataset("PartType0", "Coordinates", { 2, 3 }, { 1, 2, 3, 4, 5, 6 })
      .dataset("PartType0", "SmoothingLength", { 2 }, { 0.5, 0.25 })
      .numbers("Header", "BoxSize", { 10 });
  }

  Hdf5Writer& link(const char* group, const char* name, const char* file, const char* target)
  {
    H5Lcreate_external(file, target, groupNamed(group), name, H5P_DEFAULT, H5P_DEFAULT);
    return *this;
  }

  void virtualGas(const char* source)
  {
    const hid_t creation = own(H5Pcreate(H5P_DATASET_CREATE));
    const hid_t all = space({ 2, 3 });
    H5Pset_virtual(creation, all, source, "PartType0/Coordinates", all);
    create("PartType0", "Coordinates", { 2, 3 }, H5T_NATIVE_FLOAT, creation);
  }

private:
  hid_t own(hid_t id) { return owned_.emplace_back(id); }

  hid_t space(const std::vector<hsize_t>& extent)
  {
    return own(H5Screate_simple(extent.size(), extent.data(), nullptr));
  }

  hid_t groupNamed(const char* name)
  {
    return own(H5Lexists(file_, name, H5P_DEFAULT) > 0
        ? H5Gopen2(file_, name, H5P_DEFAULT)
        : H5Gcreate2(file_, name, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
  }

  hid_t create(const char* group, const char* name, const std::vector<hsize_t>& extent, hid_t type,
    hid_t creation)
  {
    return own(
      H5Dcreate2(groupNamed(group), name, type, space(extent), H5P_DEFAULT, creation, H5P_DEFAULT));
  }

  Hdf5Writer& attribute(
    const char* group, const char* name, hid_t type, hsize_t count, const void* values)
  {
    H5Awrite(
      own(H5Acreate2(groupNamed(group), name, type, space({ count }), H5P_DEFAULT, H5P_DEFAULT)),
      type, values);
    return *this;
  }

  std::vector<hid_t> owned_;
  hid_t file_;
};

class Hdf5Snapshot : public testing::Test
{
protected:
  ScratchFolder folder;
  std::string path = folder.pathOf("snap.0.hdf5");
};

TEST_F(Hdf5Snapshot, RefusesAVirtualDatasetWhoseSourceLacksItsRows)
{
  const std::string whole = folder.pathOf("whole.hdf5");
  Hdf5Writer(whole).numbers("Header", "Time", { 1 }).virtualGas("snap.0.hdf5");
  Hdf5Writer(path).numbers("Header", "Time", { 1 });
  EXPECT_THAT(problemWith(whole), HasSubstr("which the file does not hold"));
  Hdf5Writer(path).dataset("PartType0", "Coordinates", { 1, 3 }, { 1, 2, 3 });
  EXPECT_THAT(problemWith(whole), HasSubstr("which the file does not hold"));
}

TEST_F(Hdf5Snapshot, WarnsIfTheFilesDoNotAddUpToTheTotal)
{
  for (const double total : { 4, 6 })
  {
    for (const std::string& part : { path, folder.pathOf("snap.1.hdf5") })
    {
      Hdf5Writer(part)
        .gas()
        .numbers("Header", "NumFilesPerSnapshot", { 2 })
        .numbers("Header", "NumPart_Total", { total });
    }
    EXPECT_EQ(
      testing::Value(frameIn(path).warnings, testing::Contains(HasSubstr("over all files"))),
      total != 4);
  }
}

TEST_F(Hdf5Snapshot, NamesCoordinatesThatCannotBeOpened)
{
  Hdf5Writer(path).numbers("Header", "Time", { 1 }).link("PartType0", "Coordinates", "gone", "x");
  EXPECT_THAT(problemWith(path), HasSubstr("Coordinates cannot be opened"));
}

TEST_F(Hdf5Snapshot, JoinsTheTypesAndTheFiles)
{
  const std::string second = folder.pathOf("snap.1.hdf5");
  Hdf5Writer(path)
    .gas()
    .numbers("Header", "Time", { 2.5 })
    .numbers("Header", "NumFilesPerSnapshot", { 2 })
    .dataset("PartType0", "Masses", { 2 }, { 1, 2 })
    .dataset("PartType0", "Flag", { 2 }, { 7, 8 }, H5T_STD_I16LE)
    .dataset("PartType0", "Parent", { 2 }, { 7, 8 }, H5T_STD_I64LE)
    .dataset("PartType0", "Metals", { 2, 2 }, { 1, 2, 3, 4 })
    .dataset("PartType0", "ParticleIDs", { 2 }, { 1, 2 }, H5T_STD_U32LE);
  EXPECT_THAT(problemWith(path), HasSubstr("snap.1.hdf5 is missing"));
  Hdf5Writer(second)
    .numbers("Header", "Time", { 2.5 })
    .numbers("Header", "MassTable", { 0, 0.5 })
    .dataset("PartType1", "Coordinates", { 1, 3 }, { 0.1, 8, 9 }, H5T_IEEE_F64LE)
    .dataset("PartType1", "Metals", { 1 }, { 5 })
    .dataset("PartType1", "ParticleIDs", { 1 }, { 1e15 }, H5T_STD_U64LE);

  EXPECT_THAT(ParticleFile({ path, second }).times(), ElementsAre(2.5));
  const ParticleFrame frame = frameIn(path);
  const ParticleDescription& said = frame.description;
  EXPECT_THAT(coordinatesOf(frame), ElementsAre(1, 2, 3, 4, 5, 6, 0.1, 8, 9));
  EXPECT_THAT(numbersOf(frame, said.typeArray), ElementsAre(0, 0, 1));
  EXPECT_THAT(numbersOf(frame, said.massArray), ElementsAre(1, 2, 0.5));
  EXPECT_THAT(numbersOf(frame, said.supportArray), ElementsAre(0.5, 0.25, IsNan()));
  EXPECT_THAT(numbersOf(frame, "ParticleIDs"), ElementsAre(1, 2, 1e15));
  EXPECT_THAT(numbersOf(frame, "Flag"), ElementsAre(7, 8, IsNan()));
  EXPECT_THAT(numbersOf(frame, "Parent"), ElementsAre(7, 8, -1));
  EXPECT_THAT(numbersOf(frame, "PartType1/Metals"), ElementsAre(IsNan(), IsNan(), 5));
  EXPECT_THAT(said.fluidTypes, ElementsAre(0));
  EXPECT_EQ(said.supportScale, 1);
  EXPECT_EQ(said.box, (PeriodicBox{ { true, true, true }, { 0, 10, 0, 10, 0, 10 } }));
  EXPECT_THAT(frame.warnings, IsEmpty());
  expectPartsAgree(path);
}

TEST_F(Hdf5Snapshot, KnowsEachCodesKernelAndBox)
{
  Hdf5Writer(path)
    .gas()
    .numbers("Header", "Dimension", { 2 })
    .text("HydroScheme", "Kernel function", "Wendland C2");
  ParticleDescription said = frameIn(path).description;
  EXPECT_EQ(said.kernel, Kernel::WendlandC2);
  EXPECT_EQ(said.supportScale, 1.897367);
  EXPECT_EQ(said.box, (PeriodicBox{ { true, true, false }, { 0, 10, 0, 10, 0, 0 } }));

  Hdf5Writer(path)
    .gas()
    .numbers("HydroScheme", "Kernel gamma", { 2.25 })
    .text("Parameters", "InitialConditions:periodic", "0");
  said = frameIn(path).description;
  EXPECT_EQ(said.supportScale, 2.25);
  EXPECT_FALSE(said.box);

  Hdf5Writer(path)
    .gas()
    .text("Config", "WENDLAND_C6_KERNEL", "")
    .text("Config", "PERIODIC", "")
    .numbers("Config", "LONG_Y_BITS", { 1 });
  said = frameIn(path).description;
  EXPECT_EQ(said.kernel, Kernel::WendlandC6);
  EXPECT_EQ(said.supportScale, 1);
  EXPECT_EQ(said.box, (PeriodicBox{ { true, true, true }, { 0, 10, 0, 5, 0, 10 } }));

  Hdf5Writer(path).gas().numbers("Header", "Kernel_Function_ID", { 5 });
  EXPECT_EQ(frameIn(path).description.kernel, Kernel::QuinticSpline);
  Hdf5Writer(path).gas().numbers("Header", "Kernel_Function_ID", { 2 });
  EXPECT_THAT(frameIn(path).warnings, ElementsAre(HasSubstr("number 2")));
}

TEST_F(Hdf5Snapshot, KnowsAreposBoxes)
{
  const auto boxWith = [&](const std::map<const char*, double>& options, double gas = 2)
  {
    {
      Hdf5Writer writer(path);
      writer.gas().numbers("Header", "NumPart_Total", { gas });
      double hasPeriodicGravity = 1;
      for (const auto& [name, value] : options)
      {
        // An option without a value is stored as an empty text.
        value != 0 ? writer.numbers("Config", name, { value }) : writer.text("Config", name, "");
        hasPeriodicGravity = std::string(name) == "GRAVITY_NOT_PERIODIC" ? 0 : hasPeriodicGravity;
      }
      writer.numbers("Parameters", "PeriodicBoundariesOn", { hasPeriodicGravity });
    }
    return frameIn(path).description.box;
  };
  EXPECT_EQ(boxWith({ { "LONG_X", 4 }, { "LONG_Z", 0.75 } }),
    (PeriodicBox{ { true, true, true }, { 0, 40, 0, 10, 0, 7.5 } }));
  EXPECT_EQ(boxWith({ { "REFLECTIVE_Y", 1 } }),
    (PeriodicBox{ { true, false, true }, { 0, 10, 0, 0, 0, 10 } }));
  EXPECT_EQ(
    boxWith({ { "TWODIMS", 0 }, { "REFLECTIVE_X", 2 }, { "REFLECTIVE_Y", 2 } }), std::nullopt);
  EXPECT_EQ(
    boxWith({ { "ONEDIMS", 0 } }), (PeriodicBox{ { true, false, false }, { 0, 10, 0, 0, 0, 0 } }));
  EXPECT_EQ(boxWith({ { "GRAVITY_NOT_PERIODIC", 0 } }),
    (PeriodicBox{ { true, true, true }, { 0, 10, 0, 10, 0, 10 } }));
  EXPECT_EQ(boxWith({ { "GRAVITY_NOT_PERIODIC", 0 } }, 0), std::nullopt);
  EXPECT_EQ(boxWith({ { "GRAVITY_NOT_PERIODIC", 0 }, { "LONG_Z", 0.1 } }), std::nullopt);
}

TEST_F(Hdf5Snapshot, ReadsLongDatasetsHoweverTheyAreStored)
{
  constexpr hsize_t kPoints = 100'000;
  std::vector<double> values(3 * kPoints);
  std::iota(values.begin(), values.end(), 0);
  const std::vector<double> column(values.begin(), values.begin() + kPoints);
  Hdf5Writer(folder.pathOf("other.hdf5"))
    .dataset("Data", "Linked", { kPoints }, column, H5T_NATIVE_FLOAT);
  Hdf5Writer(path)
    .numbers("Header", "Time", { 0 })
    .dataset("PartType0", "Coordinates", { kPoints, 3 }, values, H5T_NATIVE_DOUBLE)
    .dataset("PartType0", "Plain", { kPoints }, column, H5T_NATIVE_INT32)
    .dataset("PartType0", "Swapped", { kPoints }, column, H5T_IEEE_F64BE)
    .link("PartType0", "Linked", "other.hdf5", "Data/Linked");
  const ParticleFrame frame = frameIn(path);
  EXPECT_TRUE(coordinatesOf(frame) == values);
  for (const char* name : { "Plain", "Swapped", "Linked" })
  {
    EXPECT_TRUE(numbersOf(frame, name) == column) << name;
  }
  const ParticleFrame half = ParticleFile({ path }).read(0, { {}, 1, 2, {} });
  EXPECT_TRUE(coordinatesOf(half) == std::vector(values.begin() + 3 * kPoints / 2, values.end()));
}

TEST_F(Hdf5Snapshot, SurvivesFuzzing)
{
  Hdf5Writer(path)
    .gas()
    .numbers("Header", "NumPart_ThisFile", { 2 })
    .text("HydroScheme", "Kernel function", "Wendland C2")
    .dataset("PartType0", "Masses", { 2 }, { 1, 2 }, H5T_NATIVE_FLOAT);
  fuzz(bytesOf(path), FileFormat::Hdf5Snapshot, "snap.hdf5");
}

TEST_F(Hdf5Snapshot, MakesUpNoValues)
{
  Hdf5Writer(path).gas().dataset("PartType1", "Coordinates", { 1ULL << 40, 3 }, {});
  EXPECT_THAT(problemWith(path), HasSubstr("which the file does not hold"));
  Hdf5Writer(path).gas().numbers("Header", "NumPart_ThisFile", { 3 });
  EXPECT_THAT(problemWith(path), HasSubstr("have 2 rows"));
  Hdf5Writer(path).gas().numbers("Header", "NumPart_ThisFile", { 2, 1 });
  EXPECT_THAT(problemWith(path), HasSubstr("PartType1, which is missing"));
  Hdf5Writer(path).gas().dataset("PartType0", "Density", { 2 }, {});
  EXPECT_THAT(frameIn(path).warnings, ElementsAre(HasSubstr("Density is left out")));

  const std::string whole = folder.pathOf("snap.hdf5");
  Hdf5Writer(whole).numbers("Header", "Time", { 0 }).virtualGas("snap.0.hdf5");
  expectPoints(frameIn(whole), 2, { 1, 2, 3 });
  std::remove(path.c_str());
  EXPECT_THAT(problemWith(whole), HasSubstr("snap.0.hdf5 cannot be read"));
}

TEST_F(Hdf5Snapshot, FailsQuietlyAndLeavesTheLibraryAsItWas)
{
  Hdf5Writer(path).gas();
  const std::string bytes = bytesOf(path);
  const auto printer = []
  {
    H5E_auto2_t function = nullptr;
    H5Eget_auto2(H5E_DEFAULT, &function, nullptr);
    return function;
  };
  const H5E_auto2_t before = printer();
  testing::internal::CaptureStderr();
  EXPECT_EQ(problemWith(path), "");
  for (std::size_t length = 8; length < bytes.size(); length += 97)
  {
    EXPECT_THAT(problemIn(bytes.substr(0, length), FileFormat::Auto), HasSubstr("cut off"));
  }
  EXPECT_THAT(problemIn(gzipped(bytes), FileFormat::Auto), HasSubstr("Unpack it first"));
  Hdf5Writer(path).numbers("Mesh", "Time", { 0 });
  EXPECT_THAT(problemWith(path), HasSubstr("no group Header"));
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(printer(), before);
  EXPECT_EQ(H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_ALL), 0);
}

TEST_F(Hdf5Snapshot, SurvivesAnyNumberInItsHeader)
{
  for (const char* name :
    { "NumPart_ThisFile", "NumFilesPerSnapshot", "MassTable", "Dimension", "Time" })
  {
    for (const double value : { -1.0, 0.5, 4e9, 1e300, HUGE_VAL, std::nan("") })
    {
      Hdf5Writer(path).gas().numbers("Header", name, { value });
      EXPECT_THAT(problemWith(path), testing::AnyOf("", HasSubstr(path))) << name << value;
    }
  }
}

TEST_F(Hdf5Snapshot, DescribesARealFileOfSwift)
{
  SPINDRIFT_REFERENCE_FILE(glass, "formats/glassCube_16.hdf5");
  const ParticleFrame frame = frameIn(glass);
  const ParticleDescription& said = frame.description;
  expectPoints(frame, 4096, { 0.0285884086, 0.0663528723, 0.1351179363 });
  EXPECT_EQ(said.kernel, Kernel::CubicSpline);
  EXPECT_EQ(said.supportArray, "SmoothingLength");
  EXPECT_EQ(said.supportScale, 1.825742);
  EXPECT_EQ(said.massArray, "Masses");
  EXPECT_EQ(said.densityArray, "Density");
  EXPECT_EQ(said.box, (PeriodicBox{ { true, true, true }, { 0, 1, 0, 1, 0, 1 } }));
}

TEST_F(Hdf5Snapshot, SurvivesDamageThatCrashesTheLibrary)
{
  SPINDRIFT_REFERENCE_FILE(glass, "formats/glassCube_16.hdf5");
  // Version 1.10 crashes on this file. A later one may refuse it, or pass over the damage.
  folder.write("snap.0.hdf5",
    patched<std::uint8_t>(patched<std::uint8_t>(bytesOf(glass), 2863, 232), 7528, 74));
  EXPECT_THAT(problemWith(path), testing::AnyOf("", HasSubstr(path)));
}

#else

TEST(Hdf5Snapshot, NamesTheMissingLibrary)
{
  EXPECT_THAT(problemIn("\x89HDF\r\n\x1a\n", FileFormat::Auto), HasSubstr("the library HDF5"));
}

#endif

} // namespace
} // namespace spindrift::test
