/**
 * @class   vtkSpindriftFilter
 * @brief   base class of the filters that search for neighbors
 *
 * The input is any vtkDataSet, or a composite dataset whose leaves are searched together. The first
 * output is a shallow copy of it with new arrays. The field arrays SpindriftBackend and
 * SpindriftRadius record what was used.
 *
 * Under MPI the results are those of the whole cloud. An update is then collective.
 *
 * Setters take any value. A bad one makes the update fail, with an error and empty outputs, also in
 * the filters downstream.
 */

#ifndef vtkSpindriftFilter_h
#define vtkSpindriftFilter_h

#include "SpindriftFiltersModule.h"

#include <vtkPassInputTypeAlgorithm.h>
#include <vtkSmartPointer.h>
#include <vtkWeakPointer.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

class vtkDataArray;
class vtkMultiProcessController;

namespace spindrift
{
class Workspace;
struct Execution;
struct PeriodicBox;
struct Placement;
struct SearchParameters;
namespace filters
{
struct ArrayInUse;
enum class ArrayPart : std::uint8_t;
class AutomaticValues;
class Description;
struct Forecast;
struct NonFluidRoles;
class ParticleSet;
class RankSearch;
class SeriesLayout;
class SharedWork;
class SteadyArrays;
class Communicator;
struct PointValues;
struct SearchSetup;
struct TypeSelection;
} // namespace filters
} // namespace spindrift

class SPINDRIFTFILTERS_EXPORT vtkSpindriftFilter : public vtkPassInputTypeAlgorithm
{
public:
  vtkAbstractTypeMacro(vtkSpindriftFilter, vtkPassInputTypeAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Backends
  {
    AUTO = 0,
    GPU = 1,
    CPU = 2
  };

  ///@{
  /**
   * Where to compute. AUTO, the default, takes the GPU when one is usable and the cloud is large.
   */
  vtkSetMacro(Backend, int);
  vtkGetMacro(Backend, int);
  ///@}

  ///@{
  /**
   * The point array of whole numbers that QueryTypes and SourceTypes choose from. It is input array
   * 9. By default there is none: the lists then choose from the described array of types, and
   * without lists the filters for fluids take the described fluid.
   */
  void SetTypeArray(const char* name);
  const char* GetTypeArray();
  ///@}

  ///@{
  /**
   * The types of the points that get results. Other points get the same values as a hidden point.
   * The default, an empty list, takes all points.
   */
  void SetQueryTypes(const std::vector<int>& types);
  std::vector<int> GetQueryTypes() const { return this->QueryTypes; }
  void AddQueryType(int type);
  void ClearQueryTypes();
  ///@}

  ///@{
  /**
   * The types of the points that count as neighbors. The default, an empty list, takes all.
   */
  void SetSourceTypes(const std::vector<int>& types);
  std::vector<int> GetSourceTypes() const { return this->SourceTypes; }
  void AddSourceType(int type);
  void ClearSourceTypes();
  ///@}

  ///@{
  /**
   * Which of x, y and z wrap around. By default none does.
   */
  vtkSetVector3Macro(Periodic, int);
  vtkGetVector3Macro(Periodic, int);
  ///@}

  ///@{
  /**
   * The periodic box: xmin, xmax, ymin, ymax, zmin, zmax. A periodic axis must be longer than twice
   * the radius.
   */
  vtkSetVector6Macro(PeriodicBox, double);
  vtkGetVector6Macro(PeriodicBox, double);
  ///@}

  ///@{
  /**
   * The shear of PeriodicBox: xy, xz and yz, as in LAMMPS. The default is none.
   */
  vtkSetVector3Macro(PeriodicTilt, double);
  vtkGetVector3Macro(PeriodicTilt, double);
  ///@}

  ///@{
  /**
   * Whether to take each time step's box from the description, while no axis is set as Periodic.
   * On by default.
   */
  vtkSetMacro(BoxFromData, bool);
  vtkGetMacro(BoxFromData, bool);
  vtkBooleanMacro(BoxFromData, bool);
  ///@}

  ///@{
  /**
   * A radius that gives more neighbors per point than this is refused. The default is 20,000.
   */
  vtkSetMacro(MaximumMeanNeighbors, double);
  vtkGetMacro(MaximumMeanNeighbors, double);
  ///@}

  ///@{
  /**
   * The index of the GPU. With -1, the default, the ranks on a machine take its GPUs round-robin,
   * and a serial run takes its thread's current CUDA device, which is initially GPU 0.
   */
  vtkSetMacro(Device, int);
  vtkGetMacro(Device, int);
  ///@}

  ///@{
  /**
   * The GPU memory, in GiB, that an update may hold. 0, the default, allows all that is free. A
   * cloud that needs more is searched in pieces.
   */
  vtkSetMacro(DeviceMemoryLimit, double);
  vtkGetMacro(DeviceMemoryLimit, double);
  ///@}

  ///@{
  /**
   * The controller of the ranks that hold the cloud. By default there is none, and the global
   * controller is used if VTK's piece request asks for one part per rank, as it does in ParaView.
   * Otherwise each process works alone.
   */
  void SetController(vtkMultiProcessController* controller);
  vtkMultiProcessController* GetController();
  ///@}

  ///@{
  /**
   * The number of halo points (copies of other ranks' particles) that this rank held in the last
   * update, and the number of bytes that it sent.
   */
  vtkGetMacro(NumberOfHaloPoints, vtkIdType);
  vtkIdType GetNumberOfBytesSent();
  ///@}

  /**
   * Where the last update ran, how long it took and, if the GPU was not used, why not. Empty if the
   * update failed.
   */
  vtkGetCharFromStdStringMacro(RunReport);

  /**
   * The values that the last update or FORECAST chose, one on each line, with their origin:
   * described, estimated or default. For example "Mass: 0.027 (described)". Empty after a failure.
   */
  vtkGetCharFromStdStringMacro(AutomaticValues);

  /**
   * How many updates have failed or been aborted. ParaView raises no exception for either, so a
   * script can check this count.
   */
  int GetFailedUpdates();

  enum DryRuns
  {
    NO_DRY_RUN = 0,
    FORECAST = 1,
    AUTOMATIC_RADIUS = 2
  };

  ///@{
  /**
   * In a dry run, an update only samples the input, and leaves the outputs empty. FORECAST
   * estimates what a real update would find and need. AUTOMATIC_RADIUS finds the radius that a
   * setting of 0 would use.
   */
  vtkSetMacro(DryRun, int);
  vtkGetMacro(DryRun, int);
  ///@}

  ///@{
  /**
   * The results of the last dry run. ForecastRadius is the radius. After a FORECAST, ForecastText
   * states the expected neighbors, pairs and memory. ForecastWarning says what is unreasonable, or
   * why an update would fail.
   */
  vtkGetMacro(ForecastRadius, double);
  vtkGetCharFromStdStringMacro(ForecastText);
  vtkGetCharFromStdStringMacro(ForecastWarning);
  ///@}

  /**
   * Replaces the default executive with a subclass that makes all ranks fail together.
   */
  void SetExecutive(vtkExecutive* executive) override;

  /**
   * Asks a Spindrift filter that is directly upstream to hand on its search when it has run.
   */
  int ModifyRequest(vtkInformation* request, int when) override;

  vtkSpindriftFilter(const vtkSpindriftFilter&) = delete;
  void operator=(const vtkSpindriftFilter&) = delete;

  int ComputePipelineMTime(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector, int port, vtkMTimeType* time) override;

protected:
  /// The input array index of TypeArray. The lower indices are left to the subclasses.
  static constexpr int TypeArrayIndex = 9;

  vtkSpindriftFilter();
  ~vtkSpindriftFilter() override;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int RequestDataObject(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector) override;
  int RequestInformation(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector) override;
  int RequestUpdateExtent(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector) override;
  int RequestData(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector) override;

  /**
   * Adds the results to the particles and fills any further outputs. Fails by throwing.
   */
  virtual void Execute(
    const spindrift::filters::ParticleSet& particles, vtkInformationVector* outputVector) = 0;

  /**
   * Makes the forecast for this filter's criterion and outputs. Fails by throwing.
   */
  virtual spindrift::filters::Forecast MakeForecast(
    const spindrift::filters::ParticleSet& particles);

  /**
   * Whether an update covers all of the input's time steps. The outputs then have none.
   */
  virtual bool RunsOverTime() const { return false; }

  /**
   * Brings the inputs to each time step in turn, or leaves them at the requested one unless
   * RunsOverTime(), and calls `work` with the step's time. Call it within RunUpdate().
   */
  void ForEachTimeStep(const std::function<void(double time)>& work);

  /**
   * Whether the first input has points on any rank. In a loop over time, ask this before
   * ReadParticles(), which would read other steps to learn an empty step's arrays.
   */
  bool InputHasPoints();

  /**
   * The ranks of the update under way.
   */
  const spindrift::filters::Communicator& GetCommunicator() const { return *this->Comm; }

  /**
   * This rank's share of the machine's free memory.
   */
  double GetFreeMemoryGiB() const;

  /**
   * Queues a warning, which the first rank prints once the update has succeeded. An empty or
   * repeated message is ignored.
   */
  void Warn(const std::string& message);

  /**
   * The warnings that the current update has queued.
   */
  const std::vector<std::string>& GetWarnings() const { return this->Warnings; }

  /**
   * Reads the particles of the first input. `output`, unless it is null, becomes a shallow copy of
   * that input.
   */
  spindrift::filters::ParticleSet ReadParticles(vtkDataObject* output);

  /**
   * The last step of ReadParticles(): finds the box, and which points take part.
   */
  virtual void PrepareSearch(spindrift::filters::ParticleSet& particles);

  /**
   * The selection by type that ReadParticles() applies. Throws if types are listed but there is no
   * array of types.
   */
  virtual spindrift::filters::TypeSelection GetTypeSelection();

  /**
   * Whether the filter serves a periodic box that is shorter than twice the radius.
   */
  virtual bool TakesEveryImage() const { return false; }

  /**
   * What becomes of the particles that are not fluid, unless the user chooses types. By default
   * they take part like all others.
   */
  virtual spindrift::filters::NonFluidRoles GetNonFluidRoles();

  /**
   * The name of TypeArray, or else of the described array of types. Empty if there is neither.
   */
  std::string GetTypeArrayInUse();

  /**
   * The input array `index` if the user chose one, or else the described array `part`. The types,
   * for example, are GetArrayInUse(particles, TypeArrayIndex, "TypeArray", ArrayPart::Types).
   */
  spindrift::filters::ArrayInUse GetArrayInUse(const spindrift::filters::ParticleSet& particles,
    int index, const char* property, spindrift::filters::ArrayPart part);

  /**
   * The notes that make up GetAutomaticValues().
   */
  spindrift::filters::AutomaticValues& GetNotes() const { return *this->Notes; }

  /**
   * Notes the masses that Description::masses() gave.
   */
  void NoteMasses(const spindrift::filters::PointValues& masses) const;

  /**
   * The box that Periodic, PeriodicBox and PeriodicTilt give.
   */
  spindrift::PeriodicBox GetTypedBox() const;

  /**
   * The particles' description, which supplies the automatic values. Its warnings go to Warn().
   */
  spindrift::filters::Description Describe(const spindrift::filters::ParticleSet& particles);

  /**
   * Sets up the communicator, runs `work` as the update, and returns the value for RequestData to
   * return.
   */
  int RunUpdate(
    vtkInformation* request, vtkInformationVector* outputVector, const std::function<void()>& work);

  /**
   * Throws if the property's value cannot name a new array.
   */
  static void CheckResultName(const char* property, const std::string& name);

  /**
   * Search parameters with only MaximumMeanNeighbors and the box set, which is that of the
   * particles that were read last. The caller sets the criterion.
   */
  spindrift::SearchParameters GetSearchParameters() const;

  /**
   * Search parameters with one radius for all points. A radius of 0 stands for the largest radius
   * in the blocks' descriptions, or else for an estimate.
   */
  spindrift::SearchParameters GetSearchParameters(
    const spindrift::filters::ParticleSet& particles, double radius, const char* property) const;

  /**
   * Like GetSearchParameters() with a radius. But if the radius is 0 and the blocks' described
   * radii differ, each point gets its block's radius. The criterion is then Contact if `symmetric`
   * is set, and otherwise Support.
   */
  spindrift::filters::SearchSetup GetSearchSetup(spindrift::filters::Description& description,
    double radius, const char* property, bool symmetric) const;

  /**
   * The search in which each point's radius is the distance to its k-th neighbor.
   */
  spindrift::filters::SearchSetup GetNearestSetup(int neighbors) const;

  /**
   * The minimum length of a periodic axis, in radii.
   */
  virtual double GetRadiiInBox() const { return 2; }

  /**
   * Whether the first output is the input with added arrays. If not, the output has the data type
   * that its port declares, or that of the last input if the port declares only vtkDataObject.
   */
  virtual bool PassesInput() const { return true; }

  spindrift::Execution GetExecution();

  /**
   * Sets the range of the progress bar that the next call to the search fills.
   */
  void SetStage(double start, double end);

  /**
   * Warns if the input has a neighbor table, and `counts` would replace its NeighborCount with
   * different values.
   */
  void WarnOfStaleTable(const spindrift::filters::ParticleSet& particles, vtkDataArray* counts);

  /**
   * Records the radius and the back end in the field data, and warns of problems that the search
   * found.
   */
  void Report(
    const spindrift::filters::ParticleSet& particles, const spindrift::filters::RankSearch& search);

  /**
   * For a filter without a search to Report().
   */
  void ReportPlacement(const spindrift::Placement& placement);

  ///@{
  /**
   * The point array chosen through SetInputArrayToProcess. Null, empty and "None" choose none.
   */
  void SetArrayName(int index, const char* name);
  const char* GetArrayName(int index);
  ///@}

  /**
   * The chosen array's name, or "(none)".
   */
  const char* DescribeArray(int index);

  /**
   * The chosen array's name for messages. Throws if the array was not chosen from the point data.
   */
  std::string GetArrayLabel(int index, const char* property);

private:
  void RunDry();
  void KeepArraysSteady(vtkInformationVector* outputVector);

  int Backend = AUTO;
  int DryRun = NO_DRY_RUN;
  std::vector<int> QueryTypes;
  std::vector<int> SourceTypes;
  int Periodic[3] = { 0, 0, 0 };
  double PeriodicBox[6] = { 0, 0, 0, 0, 0, 0 };
  double PeriodicTilt[3] = { 0, 0, 0 };
  bool BoxFromData = true;
  double MaximumMeanNeighbors = 20000;
  int Device = -1;
  double DeviceMemoryLimit = 0;
  vtkSmartPointer<vtkMultiProcessController> Controller;

  std::unique_ptr<spindrift::filters::Communicator> Comm;
  int LocalRank = 0;
  std::unique_ptr<spindrift::filters::SeriesLayout> Layouts;
  std::vector<spindrift::filters::SteadyArrays> ArraysOfOutputs;
  vtkIdType NumberOfHaloPoints = 0;

  std::unique_ptr<spindrift::PeriodicBox> BoxInUse;
  std::string DescribedTypeArray;
  std::unique_ptr<spindrift::filters::AutomaticValues> Notes;
  std::string AutomaticValues;

  std::unique_ptr<spindrift::Placement> Placement;
  std::string RunReport;
  std::vector<std::string> Warnings;
  double ForecastRadius = 0;
  std::string ForecastText;
  std::string ForecastWarning;

  double StageStart = 0;
  double StageEnd = 1;
  std::unique_ptr<spindrift::Workspace> Workspace;

  /// The filter downstream, while it waits for this one to run.
  vtkWeakPointer<vtkSpindriftFilter> Heir;
  std::shared_ptr<spindrift::filters::SharedWork> InheritedWork;
};

#endif
