/**
 * @class   vtkParticleClustersFilter
 * @brief   find the groups of particles that are linked through their neighbors
 *
 * Output 0 is the input with the point arrays ClusterId and ClusterSize. Cluster 0 is the largest,
 * and clusters of equal size are ordered by their lowest point id. Output 1 is a vtkTable with a
 * row for each cluster: ClusterId, Count, Mass, Centroid, EquivalentDiameter and, where the input
 * has velocities, MeanVelocity.
 *
 * @sa vtkSpindriftPairFilter
 */

#ifndef vtkParticleClustersFilter_h
#define vtkParticleClustersFilter_h

#include "vtkSpindriftPairFilter.h"

#include <optional>

class vtkTable;

namespace spindrift
{
namespace filters
{
struct PointValues;
}
} // namespace spindrift

class SPINDRIFTFILTERS_EXPORT vtkParticleClustersFilter : public vtkSpindriftPairFilter
{
public:
  static vtkParticleClustersFilter* New();
  vtkTypeMacro(vtkParticleClustersFilter, vtkSpindriftPairFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * Clusters with fewer particles get the ClusterId -1, and no row in the table. The default is 1.
   */
  vtkSetMacro(MinimumSize, int);
  vtkGetMacro(MinimumSize, int);
  ///@}

  ///@{
  /**
   * The mass of every particle. 0, the default, takes the mass from the input's field data, or else
   * 1. MassArray, which is input array 1, overrides Mass with a mass for each particle.
   */
  vtkSetMacro(Mass, double);
  vtkGetMacro(Mass, double);
  void SetMassArray(const char* name);
  const char* GetMassArray();
  ///@}

  ///@{
  /**
   * The point array for MeanVelocity. It is input array 2. By default, the filter uses the
   * described velocities, or else an array of three components called "Velocity" or "velocity", if
   * there is one.
   */
  void SetVelocityArray(const char* name);
  const char* GetVelocityArray();
  ///@}

  ///@{
  /**
   * The volume of every particle under RADIUS, or its area in a flat cloud. 0, the default, derives
   * it from the spacing in the input's field data, or else estimates it roughly. Under CONTACT each
   * particle has the volume of its sphere.
   */
  vtkSetMacro(ParticleVolume, double);
  vtkGetMacro(ParticleVolume, double);
  ///@}

  ///@{
  /**
   * Whether to add the point array UnwrappedPosition, in which each cluster is in one piece around
   * its Centroid, and the column RadiusOfGyration. Off by default.
   */
  vtkSetMacro(Unwrap, bool);
  vtkGetMacro(Unwrap, bool);
  vtkBooleanMacro(Unwrap, bool);
  ///@}

  /**
   * Output 1.
   */
  vtkTable* GetTableOutput();

  vtkParticleClustersFilter(const vtkParticleClustersFilter&) = delete;
  void operator=(const vtkParticleClustersFilter&) = delete;

protected:
  vtkParticleClustersFilter();
  ~vtkParticleClustersFilter() override = default;

  /**
   * Walls are left out, since they would link all drops that touch them.
   */
  spindrift::filters::NonFluidRoles GetNonFluidRoles() override;

  int FillOutputPortInformation(int port, vtkInformation* info) override;
  void Execute(
    const spindrift::filters::ParticleSet& particles, vtkInformationVector* outputVector) override;
  spindrift::filters::Forecast MakeForecast(
    const spindrift::filters::ParticleSet& particles) override;

private:
  spindrift::filters::PointValues GetMasses(
    const spindrift::filters::ParticleSet& particles, spindrift::filters::Description& description);
  vtkSmartPointer<vtkDataArray> GetVelocities(const spindrift::filters::ParticleSet& particles);
  /**
   * None if the volume must be estimated from the neighbors.
   */
  std::optional<spindrift::filters::PointValues> GetVolumes(
    spindrift::filters::Description& description, spindrift::filters::RankSearch& search);

  int MinimumSize = 1;
  double Mass = 0;
  double ParticleVolume = 0;
  bool Unwrap = false;
};

#endif
