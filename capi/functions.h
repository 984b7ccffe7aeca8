// The objects and the free functions of the C interface, and the arguments that they share.
#pragma once

#include "capi/call.h"
#include "spindrift/neighbor_search.h"

namespace spindrift::capi
{

std::unique_ptr<spindrift_object> newSearch();
std::unique_ptr<spindrift_object> newFile();
std::unique_ptr<spindrift_object> newDamBreak();
std::unique_ptr<spindrift_object> newWaterSimulation();

void listAnalyses(Call& call);
void runAnalysis(Call& call, NeighborSearch& search, std::size_t points, const Form& form);
void radialDistribution(Call& call, NeighborSearch& search, const PeriodicBox& box);

void clusterTable(Call& call);
void project(Call& call);
void waterGauges(Call& call);
void fluidForce(Call& call);
void fluidFlux(Call& call);

/// The names of the kernels, in the order of Kernel.
inline const std::initializer_list<const char*> kKernelNames{ "Cubic Spline", "Quartic Spline",
  "Quintic Spline", "Wendland C2", "Wendland C4", "Wendland C6", "Poly6" };

/// `points` and `roles`.
Cloud readCloud(Call& call);

/// `box`, `origin` and `periodic`: no box, one box, or one for each cloud.
std::vector<PeriodicBox> readBoxes(Call& call);
PeriodicBox readBox(Call& call);

/// `maximum_mean_neighbors`, and the arguments of one criterion.
SearchParameters readCriterion(Call& call);

/// One radius, or one for each point.
void readRadius(Call& call, const char* name, SearchParameters& parameters);

/// `kernel`, `dimension`, `mass` and `density`.
VolumeParameters readVolumes(Call& call, std::size_t points);

/// One value or one row for each point.
FieldInput readField(Call& call, const std::string& name, std::size_t points);

/// `backend`, `device` and `stream`. While it exists, the Execution has a workspace, whose memory
/// is then kept for later calls.
class SharedExecution : public Execution
{
public:
  SharedExecution(Call& call, ProgressCallback callback);
  explicit SharedExecution(Call& call);
  SharedExecution(const SharedExecution&) = delete;
  SharedExecution& operator=(const SharedExecution&) = delete;
  ~SharedExecution();

  /// Frees the memory that is kept and not in use.
  static void release();

private:
  Workspace workspace_;
};

void warnOfNonFinite(const Call& call, std::int64_t points);
void warnOfGpuFailure(const Call& call, const std::string& failure);

} // namespace spindrift::capi
