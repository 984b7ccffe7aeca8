// What an analysis is: a struct that declares its arrays and says what to do with each neighbor.
// docs/extending.md shows how to write one.
#pragma once

#include "analysis_arrays.h"
#include "detail/pair_rule.h"
#include "fields.h"
#include "neighbor.h"
#include "require.h"

#include <memory>

namespace spindrift
{

/// A set of criteria, with one bit for each.
using Criteria = unsigned;

template <class... Each>
constexpr Criteria criteriaOf(Each... criteria)
{
  return ((1U << static_cast<unsigned>(criteria)) | ...);
}

/// The criteria under which a query's neighbors are the sources in a ball around it.
constexpr Criteria kBallCriteria =
  criteriaOf(Criterion::Radius, Criterion::Support, Criterion::Nearest);
constexpr Criteria kAllCriteria = kBallCriteria | criteriaOf(Criterion::Contact);

/// What the engine prepares before it walks the neighbors. Volumes need a support radius.
enum class Needs
{
  Nothing,
  Masses,
  Volumes
};

/// Masses divided by a common unit, so that they fit a float at any scale.
struct RelativeMasses
{
  /// Empty if every point's mass equals `unit`.
  RealReader values;
  double unit = 1;

  SPINDRIFT_HD double operator[](PointId id) const { return values ? values[id] / unit : 1; }
};

/// What the engine gives an analysis for a run. Its pointers are into the back end's memory.
struct AnalysisContext
{
  CloudView cloud;
  PairRule rule;
  Kernel kernel = Kernel::WendlandC2;
  /// The dimension of the whole cloud, unless the caller has given another.
  int dimension = 3;
  /// Set under Needs::Masses. `massRatio` is the largest mass divided by the smallest.
  RelativeMasses masses;
  double massRatio = 1;
  /// Set under Needs::Volumes.
  const double* volumes = nullptr;
  double largestVolume = 0;
  /// The current sweep, from 0 to sweeps() - 1.
  int sweep = 0;
};

/// The base of every analysis. A derived struct must have
///
///   static constexpr const char* kName;
///   static constexpr Criteria kCriteria;
///
/// its arrays, as Input, Output, Histogram and Sums members, and its operation, as const members
/// that are marked SPINDRIFT_HD:
///
///   State begin(PointId query);
///   template <class Real> void add(State&, const Neighbor<Real>&);   once for each neighbor
///   void finish(State&, PointId query);
///
/// The analysis and its State are copied to the GPU byte by byte.
///
/// An analysis that prepares data for each pass, or chooses among operations, has `template <class
/// Walk> void walk(const Walk&) const` instead of these three members. See core/analyses/walk.h.
struct Analysis : ArrayOwner
{
  // A derived struct may redefine the next six members.

  static constexpr Needs kNeeds = Needs::Nothing;

  /// The number of registers that a GPU thread is allowed at least. With fewer, more threads run at
  /// once, but a long add() spills to memory.
  static constexpr int kRegisters = 128;

  /// Throws an Error if the analysis's own parameters are bad.
  void check(const SearchParameters& /*search*/) const {}

  /// How many times each query goes through begin(), add() and finish().
  int sweeps() const { return 1; }

  /// Whether neighbors may be given in float, if the points are floats.
  bool allowsFloat(bool arraysAreFloats) const { return arraysAreFloats; }

  /// Called at least once per 128 neighbors, and before finish(). This is the place to move a
  /// partial sum from a float into a double.
  template <class State>
  SPINDRIFT_HD static void fold(State& /*state*/)
  {
  }

  // Helpers for begin(), add() and finish().

  SPINDRIFT_HD Position positionOf(PointId id) const { return context.cloud.position(id); }

  /// The radius of a query's ball or, under Contact, of its sphere.
  SPINDRIFT_HD double radiusOf(PointId id) const { return context.rule.radiusOf(id); }

  /// Whether a query belongs to its own neighborhood. A particle does, and a pure query does not.
  SPINDRIFT_HD bool isSource(PointId query) const
  {
    return isAmong(context.cloud.givenRole(query), kSourcesAndTheirCopies);
  }

  /// A source's mass under Needs::Masses, and otherwise NaN.
  SPINDRIFT_HD double massOf(PointId id) const
  {
    return context.masses.values ? context.masses.values[id] : context.masses.unit;
  }

  /// A source's volume under Needs::Volumes, and otherwise NaN.
  SPINDRIFT_HD double volumeOf(PointId id) const
  {
    return context.volumes != nullptr ? context.volumes[id] : kNaN;
  }

  /// The squared distance as the pair rule computes it, with the same bits on every back end.
  SPINDRIFT_HD double exactSquaredDistance(PointId query, PointId neighbor) const
  {
    return squaredLength(context.rule.periods.separation(positionOf(query), positionOf(neighbor)));
  }

  AnalysisContext context;
};

/// An analysis or an operation with the member type `TakesImages` runs in a short box too. It then
/// gets each image as a neighbor in double, a query's own images included.
template <class A, class = void>
inline constexpr bool kTakesImages = false;

template <class A>
inline constexpr bool kTakesImages<A, typename A::TakesImages> = true;

namespace cpu
{
class Device;
}
namespace cuda
{
class Device;
}

template <class Device>
struct AnalysisPass;

// The CMake function spindrift_add_analysis() instantiates these two for an analysis. If the linker
// reports them as undefined, that call is missing.
template <class A>
void walkOnCpu(const A& analysis, const AnalysisPass<cpu::Device>& pass);
template <class A>
void walkOnGpu(const A& analysis, const AnalysisPass<cuda::Device>& pass);

/// An analysis with its bound arrays, in the one form that every layer of the engine takes.
class AnalysisJob
{
public:
  /// `sphParameters` gives the kernel, the dimension, and the masses and densities if the analysis
  /// needs them.
  template <class A, class = std::enable_if_t<std::is_base_of_v<Analysis, A>>>
  AnalysisJob(A analysis, VolumeParameters sphParameters = VolumeParameters())
    : name(A::kName)
    , criteria(A::kCriteria)
    , needs(A::kNeeds)
    , takesImages(kTakesImages<A>)
    , sweeps(analysis.sweeps())
    , weights(std::move(sphParameters))
    , code_(std::make_shared<CodeOf<A>>(analysis))
  {
    static_assert(std::is_trivially_copyable_v<A>,
      "An analysis is copied to the GPU, so it cannot hold a std::vector, a std::string or the "
      "like. Declare such data as an Input, or hold it in a std::array.");
    static_assert(
      sizeof(A) <= A::kMostBytes, "An analysis must fit the arguments of a GPU kernel.");
    static_assert(A::kCriteria != 0 && (A::kCriteria & ~kAllCriteria) == 0,
      "kCriteria must be made with criteriaOf().");
    static_assert(A::kNeeds != Needs::Volumes || (A::kCriteria & ~kBallCriteria) == 0,
      "Contact gives no support radius, so an analysis that needs volumes cannot allow it.");
    for (const AnalysisArray* array : analysis.arrays())
    {
      arrays.push_back(*array);
    }
  }

  /// The type-erased functions of an analysis. Each takes the arrays as they are bound for a run.
  struct Code
  {
    using Arrays = std::vector<AnalysisArray>;

    virtual ~Code() = default;
    virtual void check(const Arrays&, const SearchParameters&) const = 0;
    virtual bool allowsFloat(const Arrays&, const AnalysisContext&, bool arraysAreFloats) const = 0;
    virtual void walkOnCpu(
      const Arrays&, const AnalysisContext&, const AnalysisPass<cpu::Device>&) const = 0;
    virtual void walkOnGpu(
      const Arrays&, const AnalysisContext&, const AnalysisPass<cuda::Device>&) const = 0;
  };

  const Code& code() const { return *code_; }

  const char* name;
  Criteria criteria;
  Needs needs;
  bool takesImages;
  int sweeps;
  VolumeParameters weights;
  /// In the order of their declaration.
  std::vector<AnalysisArray> arrays;

private:
  template <class A>
  class CodeOf final : public Code
  {
  public:
    explicit CodeOf(const A& analysis)
      : analysis_(analysis)
    {
    }

    void check(const Arrays& bound, const SearchParameters& search) const override
    {
      with(bound, {}).check(search);
    }

    bool allowsFloat(
      const Arrays& bound, const AnalysisContext& context, bool floats) const override
    {
      return with(bound, context).allowsFloat(floats);
    }

    void walkOnCpu(const Arrays& bound, const AnalysisContext& context,
      const AnalysisPass<cpu::Device>& pass) const override
    {
      spindrift::walkOnCpu(with(bound, context), pass);
    }

    void walkOnGpu(const Arrays& bound, const AnalysisContext& context,
      const AnalysisPass<cuda::Device>& pass) const override
    {
      spindrift::walkOnGpu(with(bound, context), pass);
    }

  private:
    A with(const Arrays& bound, const AnalysisContext& context) const
    {
      A analysis = analysis_;
      analysis.context = context;
      auto next = bound.begin();
      for (AnalysisArray* array : analysis.arrays())
      {
        *array = *next++;
      }
      return analysis;
    }

    A analysis_;
  };

  std::shared_ptr<const Code> code_;
};

} // namespace spindrift
