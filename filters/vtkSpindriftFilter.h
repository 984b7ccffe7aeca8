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
struct Placement;
struct SearchParameters;
namespace filters
{
class Description;
struct Forecast;
class ParticleSet;
class RankSearch;
class SeriesLayout;
class SteadyArrays;
class Communicator;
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
   * 9. By default there is none.
   */
  void SetTypeArray(const char* name);
  const char* GetTypeArray();
  ///@}

  ///@{
  /**
   * The types of the points that get results. The others get those of a hidden point. The default,
   * an empty list, takes all.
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
   * xmin, xmax, ymin, ymax, zmin, zmax. A periodic axis must be longer than twice the radius.
   */
  vtkSetVector6Macro(PeriodicBox, double);
  vtkGetVector6Macro(PeriodicBox, double);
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
   * The number of the GPU. With -1, the default, the ranks of a machine take its GPUs in turn, and
   * a process alone takes its thread's current one: GPU 0, until another is chosen.
   */
  vtkSetMacro(Device, int);
  vtkGetMacro(Device, int);
  ///@}

  ///@{
  /**
   * The GPU memory, in GiB, that an update may hold. With 0, the default, it is what is free. A
   * larger job runs in spatial pieces.
   */
  vtkSetMacro(DeviceMemoryLimit, double);
  vtkGetMacro(DeviceMemoryLimit, double);
  ///@}

  ///@{
  /**
   * The ranks that hold the cloud. With none, the default, they are those of the global controller
   * if the update asks for as many pieces, as ParaView's do. Otherwise each process works alone.
   */
  void SetController(vtkMultiProcessController* controller);
  vtkMultiProcessController* GetController();
  ///@}

  ///@{
  /**
   * Of this rank, in the last update: the copies of other ranks' particles, and all that it sent.
   */
  vtkGetMacro(NumberOfHaloPoints, vtkIdType);
  vtkIdType GetNumberOfBytesSent();
  ///@}

  /**
   * Where the last update ran, how long it took, and why not on the GPU. Empty if it failed.
   */
  vtkGetCharFromStdStringMacro(RunReport);

  /**
   * How many of its updates have failed or been aborted. ParaView raises no exception for those.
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
   * In a dry run an update only samples the input, and leaves the outputs empty. FORECAST says what
   * the properties would give, and AUTOMATIC_RADIUS what a radius of 0 stands for.
   */
  vtkSetMacro(DryRun, int);
  vtkGetMacro(DryRun, int);
  ///@}

  ///@{
  /**
   * Of the last dry run: the radius, and of a forecast the expected neighbors, pairs and memory in
   * words. The warning says what is unreasonable, or what an update would refuse.
   */
  vtkGetMacro(ForecastRadius, double);
  vtkGetCharFromStdStringMacro(ForecastText);
  vtkGetCharFromStdStringMacro(ForecastWarning);
  ///@}

  /**
   * The usual executive gives way to a subclass that makes all ranks fail together.
   */
  void SetExecutive(vtkExecutive* executive) override;

  vtkSpindriftFilter(const vtkSpindriftFilter&) = delete;
  void operator=(const vtkSpindriftFilter&) = delete;

protected:
  vtkSpindriftFilter();
  ~vtkSpindriftFilter() override;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int RequestDataObject(vtkInformation* request, vtkInformationVector** inputVector,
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
   * For this filter's criterion and outputs. Fails by throwing.
   */
  virtual spindrift::filters::Forecast MakeForecast(
    const spindrift::filters::ParticleSet& particles);

  /**
   * The ranks of the update under way.
   */
  const spindrift::filters::Communicator& GetCommunicator() const { return *this->Comm; }

  /**
   * This rank's share of the machine's.
   */
  double GetFreeMemoryGiB() const;

  /**
   * Once for all ranks, when the update has succeeded. It says nothing if the message is empty.
   */
  void Warn(const std::string& message);

  /**
   * Those of the update under way.
   */
  const std::vector<std::string>& GetWarnings() const { return this->Warnings; }

  /**
   * The particles of the first input. The output, if there is one, becomes a copy of them.
   */
  spindrift::filters::ParticleSet ReadParticles(vtkDataObject* output);

  /**
   * What ReadParticles() applies. Throws if types are listed and TypeArray is not chosen.
   */
  virtual spindrift::filters::TypeSelection GetTypeSelection();

  /**
   * The source of the automatic values, which warns through this filter.
   */
  spindrift::filters::Description Describe(const spindrift::filters::ParticleSet& particles);

  /**
   * Finds the ranks, and runs the work as the result of RequestData.
   */
  int RunUpdate(
    vtkInformation* request, vtkInformationVector* outputVector, const std::function<void()>& work);

  /**
   * Throws if the property's value cannot name a new array.
   */
  static void CheckResultName(const char* property, const std::string& name);

  /**
   * The box and the limit, for a criterion that is still to be set.
   */
  spindrift::SearchParameters GetSearchParameters() const;

  /**
   * The same with one radius. For 0, that is the source's, of the coarsest block, or an estimate.
   */
  spindrift::SearchParameters GetSearchParameters(
    const spindrift::filters::ParticleSet& particles, double radius, const char* property) const;

  /**
   * The same. But where the radius is 0 and the blocks' differ, each point has its own: under
   * Contact if `symmetric`, and otherwise under Support.
   */
  spindrift::filters::SearchSetup GetSearchSetup(spindrift::filters::Description& description,
    double radius, const char* property, bool symmetric) const;

  /**
   * The search in which each point's radius is the distance to its k-th neighbor.
   */
  spindrift::filters::SearchSetup GetNearestSetup(int neighbors) const;

  /**
   * How many times as long as the radius a periodic axis must be.
   */
  virtual double GetRadiiInBox() const { return 2; }

  /**
   * Whether the first output is the input with more arrays. Otherwise it has the type of its port.
   */
  virtual bool PassesInput() const { return true; }

  spindrift::Execution GetExecution();

  /**
   * The stretch of the progress bar that the next call of the search fills.
   */
  void SetStage(double start, double end);

  /**
   * Warns if these counts would take the place of those that an input's neighbor table needs.
   */
  void WarnOfStaleTable(const spindrift::filters::ParticleSet& particles, vtkDataArray* counts);

  /**
   * Records the search in the field data, and warns of what it met.
   */
  void Report(
    const spindrift::filters::ParticleSet& particles, const spindrift::filters::RankSearch& search);

  ///@{
  /**
   * The point array chosen through SetInputArrayToProcess. Null, empty and "None" choose none.
   */
  void SetArrayName(int index, const char* name);
  const char* GetArrayName(int index);
  ///@}

  /**
   * The name, or "(none)".
   */
  const char* DescribeArray(int index);

  /**
   * What messages call the chosen array. Throws if it is not chosen among the point arrays.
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
  double MaximumMeanNeighbors = 20000;
  int Device = -1;
  double DeviceMemoryLimit = 0;
  vtkSmartPointer<vtkMultiProcessController> Controller;

  std::unique_ptr<spindrift::filters::Communicator> Comm;
  int LocalRank = 0;
  std::unique_ptr<spindrift::filters::SeriesLayout> Layouts;
  std::vector<spindrift::filters::SteadyArrays> ArraysOfOutputs;
  vtkIdType NumberOfHaloPoints = 0;

  std::unique_ptr<spindrift::Placement> Placement;
  std::string RunReport;
  std::vector<std::string> Warnings;
  double ForecastRadius = 0;
  std::string ForecastText;
  std::string ForecastWarning;

  double StageStart = 0;
  double StageEnd = 1;
  std::unique_ptr<spindrift::Workspace> Workspace;
};

#endif
