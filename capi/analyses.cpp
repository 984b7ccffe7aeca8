// Runs any registered analysis from the descriptions of its arrays.
#include "capi/functions.h"
#include "registered_analyses.h"

namespace spindrift::capi
{
namespace
{

/// An analysis is constructed from nothing, or from one whole number such as its number of bins.
template <class A>
AnalysisJob jobOf(const char* name, const int* parameter)
{
  if constexpr (std::is_constructible_v<A, int>)
  {
    if (parameter != nullptr)
    {
      return A(*parameter);
    }
  }
  if constexpr (std::is_default_constructible_v<A>)
  {
    if (parameter == nullptr)
    {
      return A();
    }
  }
  throw Error(text(name, parameter != nullptr ? " takes no parameter." : " needs a parameter."));
}

AnalysisJob readJob(Call& call)
{
  const std::string wanted = call.word("name");
  const int value = call.whole("parameter", 0);
  const int* parameter = call.has("parameter") ? &value : nullptr;
  std::optional<AnalysisJob> job;
  std::string names;
  forEachAnalysis(
    [&](const char* name, auto* type)
    {
      names.append(names.empty() ? "" : ", ").append(name);
      if (wanted == name)
      {
        job = jobOf<std::remove_pointer_t<decltype(type)>>(name, parameter);
      }
    });
  if (!job)
  {
    throw Error(text("There is no analysis \"", wanted, "\". There are ", names, "."));
  }
  return *job;
}

bool holdsReals(const AnalysisArray& array)
{
  return array.type == AnalysisArray::Type::Float || array.type == AnalysisArray::Type::Double;
}

void bindInput(Call& call, const std::string& name, AnalysisArray& array)
{
  if (!call.has(name))
  {
    throw Error(text("The analysis needs the input \"", array.name, "\"."));
  }
  const auto bind = [&](const auto& span) { array.rebind(span); };
  if (holdsReals(array))
  {
    std::visit(bind, call.reals(name, array.components));
    return;
  }
  array.visit([&](const auto& span)
    { bind(call.array<std::remove_pointer_t<decltype(span.data)>>(name, array.components)); });
}

void bindResult(const Call& call, AnalysisArray& array, std::size_t points, const Form& form)
{
  const auto components = static_cast<std::size_t>(array.components);
  const std::size_t rows = array.isReduction() ? components : points;
  const std::size_t columns = array.isReduction() || components == 1 ? 0 : components;
  const auto bind = [&](const auto& span) { array.rebind(span); };
  if (holdsReals(array) && !array.isReduction())
  {
    std::visit(bind, call.makeReals(array.name, rows, columns, form));
    return;
  }
  const Memory memory = array.isReduction() ? Memory::Host : form.memory;
  array.visit(
    [&](const auto& span)
    {
      bind(
        call.make<std::remove_pointer_t<decltype(span.data)>>(array.name, rows, columns, memory));
    });
}

} // namespace

void listAnalyses(Call& call)
{
  call.checkAllRead();
  std::vector<std::string> names;
  forEachAnalysis(
    [&](const char* name, auto* type)
    {
      using A = std::remove_pointer_t<decltype(type)>;
      constexpr bool takesParameter = std::is_constructible_v<A, int>;
      const int one = 1;
      const int* parameter = std::is_default_constructible_v<A> ? nullptr : &one;
      std::vector<std::string> inputs;
      std::vector<std::string> outputs;
      for (const AnalysisArray& array : jobOf<A>(name, parameter).arrays)
      {
        (array.use == AnalysisArray::Use::Input ? inputs : outputs).emplace_back(array.name);
      }
      names.emplace_back(name);
      call.giveTexts(text(name, " inputs"), inputs);
      call.giveTexts(text(name, " outputs"), outputs);
      call.giveNumber(text(name, " takes_parameter"), takesParameter ? 1 : 0);
    });
  call.giveTexts("names", names);
}

void runAnalysis(Call& call, NeighborSearch& search, std::size_t points, const Form& form)
{
  AnalysisJob job = readJob(call);
  job.weights = readVolumes(call, points);
  const bool wantsAll = !call.has("outputs");
  std::vector<std::string> wanted = call.words("outputs");
  std::vector<AnalysisArray*> results;
  int inputs = 0;
  for (AnalysisArray& array : job.arrays)
  {
    if (array.use == AnalysisArray::Use::Input)
    {
      bindInput(call, text("input", inputs++), array);
    }
    else if (const auto end = std::remove(wanted.begin(), wanted.end(), array.name);
             wantsAll || end != wanted.end())
    {
      wanted.erase(end, wanted.end());
      results.push_back(&array);
    }
  }
  if (!wanted.empty())
  {
    throw Error(text(job.name, " has no output \"", wanted[0], "\"."));
  }
  call.checkAllRead();
  for (AnalysisArray* array : results)
  {
    bindResult(call, *array, points, form);
  }
  search.run(job);
  if (const std::int64_t count = search.summary().zeroRadii;
      count > 0 && job.needs != Needs::Nothing)
  {
    call.warn(text("Points with a support radius of 0: ", count,
      ". Their results are NaN. Merge coincident points, or give a larger support."));
  }
}

void radialDistribution(Call& call, NeighborSearch& search, const PeriodicBox& box)
{
  RadialDistribution analysis(call.whole("number_of_bins", 100));
  CloudSummary cloud = search.summary();
  const int dimension = call.whole("dimension", 0);
  require(dimension >= 0 && dimension <= 3, "dimension", dimension, "1, 2 or 3, or 0 to detect it");
  cloud.dimension = dimension != 0 ? dimension : cloud.dimension;
  const double volume = call.number("volume", 0);
  require(
    volume >= 0 && volume < kInfinity, "volume", volume, "positive and finite, or 0 for automatic");
  call.checkAllRead();

  const Span<std::int64_t> pairs = call.make<std::int64_t>("Count", analysis.pairs.components);
  std::int64_t queries = 0;
  analysis.pairs.bind(pairs);
  analysis.queries.bind(hostSpan(&queries, 1));
  search.run(analysis);
  const FilledRegion region = volume > 0 ? FilledRegion{ volume } : regionOf(cloud, box);
  const RadialCurves curves(pairs, queries, cloud, region.volume);
  call.giveArray("r", curves.r);
  call.giveArray("g", curves.g);
  call.giveArray("Coordination", curves.coordination);
  call.giveNumber("queries", static_cast<double>(queries));
  call.giveNumber("source_density", static_cast<double>(cloud.sources) / region.volume);
  if (curves.coordination.back() > 0 &&
    (region.pairsKept < 0.9 || (region.covered < 0.9 && curves.meanG > 1.1)))
  {
    call.warn("g will not level off at 1, since the points do not fill a periodic box. Give the "
              "simulation's box, or the volume that the points fill.");
  }
}

} // namespace spindrift::capi
