/**
 * @class   vtkSpindriftSliceSource
 * @brief   a grid of square cells on a plane, which covers a box
 *
 * It is the plane that vtkSPHResampleFilter offers in ParaView. A box that is flat along an axis is
 * covered in its own plane, whatever Origin and Normal are.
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
   * By default the plane z = 0.5, over the unit cube.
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
   * The cells along the longer side, from 1 to 16384. The default is 400.
   */
  vtkSetMacro(Resolution, int);
  vtkGetMacro(Resolution, int);
  ///@}

  vtkSpindriftSliceSource(const vtkSpindriftSliceSource&) = delete;
  void operator=(const vtkSpindriftSliceSource&) = delete;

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
};

#endif
