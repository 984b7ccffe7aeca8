/**
 * @class   vtkSpindriftSliceSource
 * @brief   a grid of square cells on a plane, which covers a box
 *
 * This is the default target of vtkSPHResampleFilter in ParaView. If the box is flat along an axis,
 * the grid lies in the box's plane, and Origin and Normal are ignored.
 */

#ifndef vtkSpindriftSliceSource_h
#define vtkSpindriftSliceSource_h

#include "SpindriftFiltersModule.h"

#include <vtkStructuredGridAlgorithm.h>

class SPINDRIFTFILTERS_EXPORT vtkSpindriftSliceSource : public vtkStructuredGridAlgorithm
{
public:
  static vtkSpindriftSliceSource* New();
  vtkTypeMacro(vtkSpindriftSliceSource, vtkStructuredGridAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * The plane, and the box that the grid covers. The default is the plane z = 0.5 and the unit
   * cube.
   */
  vtkSetVector3Macro(Origin, double);
  vtkGetVector3Macro(Origin, double);
  vtkSetVector3Macro(Normal, double);
  vtkGetVector3Macro(Normal, double);
  vtkSetVector6Macro(BoundingBox, double);
  vtkGetVector6Macro(BoundingBox, double);
  ///@}

  ///@{
  /**
   * The number of cells along the longer side, from 1 to 16384. The default is 400.
   */
  vtkSetMacro(Resolution, int);
  vtkGetMacro(Resolution, int);
  ///@}

  ///@{
  /**
   * If on, vtkSPHResampleFilter stretches the grid over its particles at each update, and
   * BoundingBox is ignored. Each side then has Resolution cells. The default is off.
   */
  vtkSetMacro(FollowParticles, bool);
  vtkGetMacro(FollowParticles, bool);
  vtkBooleanMacro(FollowParticles, bool);
  ///@}

  vtkSpindriftSliceSource(const vtkSpindriftSliceSource&) = delete;
  void operator=(const vtkSpindriftSliceSource&) = delete;

  int ComputePipelineMTime(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector, int port, vtkMTimeType* time) override;

protected:
  vtkSpindriftSliceSource();
  ~vtkSpindriftSliceSource() override = default;

  int RequestInformation(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector) override;
  int RequestData(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector) override;

private:
  double Origin[3] = { 0.5, 0.5, 0.5 };
  double Normal[3] = { 0, 0, 1 };
  double BoundingBox[6] = { 0, 1, 0, 1, 0, 1 };
  int Resolution = 400;
  bool FollowParticles = false;
};

#endif
