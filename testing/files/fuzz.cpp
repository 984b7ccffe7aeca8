#include "testing/files/fuzz.h"

#include "testing/files/sample_files.h"

#include <random>

namespace spindrift::test
{
namespace
{

using namespace std::string_view_literals;

constexpr std::array kTokens{ "\0\0\0\0"sv, "\xff\xff\xff\xff"sv, "\xff\xff\xff\x7f"sv,
  "\x7f\xff\xff\xff"sv, "\xff\xff\xff\xff\xff\xff\xff\xff"sv, "\0\0\0\0\0\0\0\x40"sv, "\x01"sv,
  "\x80"sv, "\n"sv, "\r"sv, " "sv, "\t"sv, ","sv, ";"sv, R"(")"sv, "#"sv, "="sv, ":"sv, "-"sv,
  "."sv, "0"sv, "nan"sv, "1e999"sv, "4294967296"sv, "18446744073709551615"sv };

void mutate(std::string& bytes, std::mt19937_64& random)
{
  const auto below = [&](std::size_t end) { return random() % std::max<std::size_t>(end, 1); };
  // Half of the changes fall near the start, where the headers are.
  const std::size_t at =
    below(below(2) == 0 ? bytes.size() : std::min<std::size_t>(bytes.size(), 512UL));
  const std::string_view token = kTokens[below(kTokens.size())];
  switch (below(8))
  {
    case 0:
      bytes.resize(below(bytes.size()));
      break;
    case 1:
      bytes.erase(at, 1 + below(16));
      break;
    case 2:
      bytes.insert(at, bytes.substr(below(bytes.size()), 1 + below(64)));
      break;
    case 3:
      bytes.insert(at, token);
      break;
    case 4:
      bytes.replace(at, token.size(), token);
      break;
    case 5:
      bytes.replace(at / 4 * 4, token.size(), token);
      break;
    default:
      bytes.replace(at, 1, 1, static_cast<char>(bytes[at] ^ (1U << below(8))));
  }
}

template <class T>
std::size_t sizeOf(const Numbers<T>& numbers)
{
  return numbers.size;
}

std::size_t sizeOf(const std::vector<std::string>& strings)
{
  return strings.size();
}

void checkWhole(const ParticleFrame& frame)
{
  const auto size = [](const auto& values) { return sizeOf(values); };
  const std::size_t coordinates = std::visit(size, frame.coordinates);
  EXPECT_EQ(coordinates % 3, 0U);
  for (const ParticleArray& array : frame.arrays)
  {
    EXPECT_GT(array.components, 0) << array.name;
    EXPECT_EQ(std::visit(size, array.values), coordinates / 3 * array.components) << array.name;
  }
  const ParticleDescription& said = frame.description;
  for (const std::string& name : { said.supportArray, said.massArray, said.densityArray,
         said.radiusArray, said.velocityArray, said.typeArray })
  {
    EXPECT_TRUE(name.empty() || testing::Value(arrayNamesOf(frame), testing::Contains(name)))
      << name;
  }
}

} // namespace

void fuzz(std::string_view sample, FileFormat format, const std::string& fileName, int rounds)
{
  const ScratchFolder folder;
  ASSERT_EQ(problemWith(folder.write(fileName, sample), format), "");
  if (const char* wanted = std::getenv("SPINDRIFT_FUZZ_ROUNDS"))
  {
    rounds = std::stoi(wanted);
  }
  for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round)
  {
    SCOPED_TRACE("round " + std::to_string(round));
    std::mt19937_64 random(round);
    std::string bytes(sample);
    for (int change = 0; change <= round % 3; ++change)
    {
      mutate(bytes, random);
    }
    ReadOptions options;
    options.shares = 1 + random() % 3;
    options.share = random() % options.shares;
    try
    {
      ParticleFile file(
        { folder.write(fileName, bytes) }, round % 4 == 0 ? FileFormat::Auto : format);
      for (std::size_t frame = 0; frame < file.times().size(); ++frame)
      {
        checkWhole(file.read(frame, options));
      }
    }
    catch (const Error& error)
    {
      EXPECT_THAT(error.what(), testing::HasSubstr(folder.pathOf("")));
    }
  }
}

} // namespace spindrift::test
