// Chooses the class of stand-in for a real object.
#include "portable/vtk/algorithm.h"

#include <map>
#include <unordered_map>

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
  // An array's wrapper may be of a base class, since Python does not know every template. An
  // algorithm may be a filter.
  static std::unordered_map<PyObject*, const Class*> ofType;
  static std::map<std::string, const Class*> ofName;
  PyObject* type = typeOf(wrapper);
  if (const auto known = ofType.find(type); known != ofType.end())
  {
    return known->second->construct();
  }
  const std::string name = Result(wrapper, "GetClassName", {}).string();
  const bool isPythonAlgorithm = name == "vtkPythonAlgorithm";
  if (Algorithm* filter = isPythonAlgorithm ? Algorithm::of(wrapper) : nullptr)
  {
    return filter;
  }
  const Class*& chosen = ofName[name];
  if (chosen == nullptr)
  {
    chosen = &mostDerivedClassOf(wrapper);
  }
  vtkObjectBase* object = chosen->construct();
  if (!isPythonAlgorithm && vtkAbstractArray::SafeDownCast(object) == nullptr)
  {
    ofType.emplace(shared(type), chosen);
  }
  return object;
}

} // namespace spindrift::portable
