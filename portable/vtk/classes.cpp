// Chooses the class of stand-in for a real object.
#include "portable/vtk/algorithm.h"

#include <map>

namespace spindrift::portable
{
namespace
{

struct Class
{
  const char* name;
  vtkObjectBase* (*construct)();
};

template <class T>
Class classOf(const char* name = T::kName)
{
  return { name, []() -> vtkObjectBase* { return new T; } };
}

#define SPINDRIFT_PLAIN_ARRAY(Type, ...)                                                           \
  classOf<vtkAOSDataArrayTemplate<Type>>(vtkAOSDataArrayTemplate<Type>::mangledName()),

const Class& mostDerivedClassOf(PyObject* wrapper)
{
  // Each class comes before its bases.
  static const std::vector<Class> classes{ SPINDRIFT_FOR_EACH_NUMBER(SPINDRIFT_PLAIN_ARRAY, )
                                             classOf<vtkDataArray>(),
    classOf<vtkStringArray>(), classOf<vtkAbstractArray>(), classOf<vtkIdList>(),
    classOf<vtkPoints>(), classOf<vtkCellArray>(), classOf<vtkGenericCell>(),
    classOf<vtkPointData>(), classOf<vtkCellData>(), classOf<vtkDataSetAttributes>(),
    classOf<vtkFieldData>(), classOf<vtkPolyData>(), classOf<vtkStructuredGrid>(),
    classOf<vtkUnstructuredGrid>(), classOf<vtkPointSet>(), classOf<vtkImageData>(),
    classOf<vtkDataSet>(), classOf<vtkTable>(), classOf<vtkMultiBlockDataSet>(),
    classOf<vtkPartitionedDataSetCollection>(), classOf<vtkCompositeDataSet>(),
    classOf<vtkDataObject>(), classOf<vtkCompositeDataIterator>(), classOf<vtkInformation>(),
    classOf<vtkInformationVector>(), classOf<vtkStreamingDemandDrivenPipeline>(),
    classOf<vtkDemandDrivenPipeline>(), classOf<vtkExecutive>(), classOf<vtkAlgorithm>(),
    classOf<vtkOutputWindow>(), classOf<vtkObject>(), classOf<vtkObjectBase>("vtkObjectBase") };
  return *std::find_if(classes.begin(), classes.end(),
    [&](const Class& some) -> bool { return Result(wrapper, "IsA", { some.name }); });
}

} // namespace

vtkObjectBase* newStandInFor(PyObject* wrapper)
{
  static std::map<std::string, const Class*> known;
  const std::string name = Result(wrapper, "GetClassName", {}).string();
  if (Algorithm* filter = name == "vtkPythonAlgorithm" ? Algorithm::of(wrapper) : nullptr)
  {
    return filter;
  }
  const Class*& chosen = known[name];
  if (chosen == nullptr)
  {
    chosen = &mostDerivedClassOf(wrapper);
  }
  return chosen->construct();
}

} // namespace spindrift::portable
