/**
 * @class   vtkParticleFileReader
 * @brief   read the particle files of SPH, DEM, molecular and astrophysics codes, scans and tables
 *
 * The input is one file or a series in one format, and each file may hold several frames. The
 * output has a vertex for each particle, the file's arrays and, in its field data, the description
 * from which Spindrift's filters take their automatic values.
 *
 * A requested time gives the nearest frame. If VTK's piece request asks for several parts, each is
 * a consecutive range of the points.
 *
 * Setters take any value. A bad one makes the update fail, with an error and an empty output. A
 * file that is cut off is reported by one error, and its whole frames are read as usual.
 */

#ifndef vtkParticleFileReader_h
#define vtkParticleFileReader_h

#include "SpindriftFiltersModule.h"

#include <vtkPolyDataAlgorithm.h>

#include <array>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace spindrift
{
namespace filters
{
class Communicator;
class FileFrames;
} // namespace filters
} // namespace spindrift

class SPINDRIFTFILTERS_EXPORT vtkParticleFileReader : public vtkPolyDataAlgorithm
{
public:
  static vtkParticleFileReader* New();
  vtkTypeMacro(vtkParticleFileReader, vtkPolyDataAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Formats
  {
    AUTO = 0,
    TABLE = 1,
    LAMMPS_DUMP = 2,
    XYZ = 3,
    GSD = 4,
    DUALSPHYSICS = 5,
    BGEO = 6,
    HDF5_SNAPSHOT = 7,
    GADGET_2 = 8,
    LAS = 9,
    PLY = 10
  };

  ///@{
  /**
   * The file, or the files of a series. SetFileName() replaces them all.
   */
  void SetFileName(VTK_FILEPATH const char* name);
  void AddFileName(VTK_FILEPATH const char* name);
  void ClearFileNames();
  int GetNumberOfFileNames() const;
  VTK_FILEPATH const char* GetFileName(int index = 0) const;
  ///@}

  ///@{
  /**
   * AUTO, the default, knows the format by the first file's content.
   */
  void SetFormat(int format);
  vtkGetMacro(Format, int);
  ///@}

  ///@{
  /**
   * A table's columns for the coordinates, each by its name or else by its number from 1. If one is
   * empty, that coordinate is 0. If all are, which is the default, the table's header decides.
   */
  void SetXColumn(const char* column) { this->SetColumn(0, column); }
  void SetYColumn(const char* column) { this->SetColumn(1, column); }
  void SetZColumn(const char* column) { this->SetColumn(2, column); }
  const char* GetXColumn() const { return this->Columns[0].c_str(); }
  const char* GetYColumn() const { return this->Columns[1].c_str(); }
  const char* GetZColumn() const { return this->Columns[2].c_str(); }
  ///@}

  ///@{
  /**
   * The arrays in the files, which are known after UpdateInformation(). Those with the status 1 are
   * loaded. That is the default, except for arrays of text if there are several frames:
   * vtkTemporalInterpolator takes every point array for one of numbers, and would crash.
   */
  int GetNumberOfPointArrays() const;
  const char* GetPointArrayName(int index) const;
  int GetPointArrayStatus(const char* name) const;
  void SetPointArrayStatus(const char* name, int status);
  ///@}

  ///@{
  /**
   * If this is on, all ranks of the global controller must update the reader together. They then
   * agree on the time steps, even if a file is growing or one rank cannot open it. It is off by
   * default, and on in ParaView.
   */
  vtkSetMacro(Collective, bool);
  vtkGetMacro(Collective, bool);
  vtkBooleanMacro(Collective, bool);
  ///@}

  /**
   * Looks at the files again at the next update, to find frames that have been added or changed.
   */
  void Reload();

  /**
   * 1 if the file's content is in one of the formats, and otherwise 0. A table also needs a usual
   * extension, such as .csv or .txt.
   */
  int CanReadFile(VTK_FILEPATH const char* name);

  /**
   * The format in which the files are read. AUTO if Format is AUTO and the content is in none.
   */
  int GetFormatFound() const;

  /**
   * The point array with the radii of the last frame's spheres. Empty if there is none.
   */
  vtkGetCharFromStdStringMacro(RadiusArrayFound);

  /**
   * How many updates have failed or been aborted. ParaView raises no exception for either, so a
   * script can check this count.
   */
  int GetFailedUpdates();

  /**
   * Replaces the default executive with a subclass that makes all ranks fail together.
   */
  void SetExecutive(vtkExecutive* executive) override;

  vtkParticleFileReader(const vtkParticleFileReader&) = delete;
  void operator=(const vtkParticleFileReader&) = delete;

  int ComputePipelineMTime(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector, int port, vtkMTimeType* time) override;

protected:
  vtkParticleFileReader();
  ~vtkParticleFileReader() override;

  int RequestInformation(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector) override;
  int RequestData(vtkInformation* request, vtkInformationVector** inputVector,
    vtkInformationVector* outputVector) override;

private:
  /**
   * Collective. Finds the frames unless all ranks know them, and announces their times.
   */
  void Open(const spindrift::filters::Communicator& comm, vtkInformation* output);

  /**
   * The arrays of text that have been switched on in a series of frames.
   */
  std::vector<std::string> GetChosenTextArrays() const;

  void SetColumn(int axis, const char* column);

  std::vector<std::string> FileNames;
  int Format = AUTO;
  std::array<std::string, 3> Columns;
  /// Only those that have been set.
  std::map<std::string, bool> ArrayStatus;
  bool Collective = false;
  /// Whether a Temporal Interpolator may be downstream, which would crash on an array of text.
  bool IsInterpolated = false;
  vtkTimeStamp WarnedAt;

  std::unique_ptr<spindrift::filters::FileFrames> Frames;
  std::string RadiusArrayFound;
};

#endif
