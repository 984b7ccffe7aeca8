#include "portable/vtk/arrays.h"

#include "spindrift/errors.h"

#include <dlfcn.h>

using namespace spindrift::portable;

void vtkDataArray::setFreeFunction(const std::string& templateName, void (*free)(void*))
{
  // The one method that is called without Python, which does not wrap it. A buffer that belonged to
  // the wrapper would be freed while shallow copies of the array still used it.
  static void* const library =
    dlopen(callPlugin("core_library").string().c_str(), RTLD_LAZY | RTLD_NOLOAD);
  void* method = dlsym(library, ("_ZN" + templateName + "20SetArrayFreeFunctionEPFvPvE").c_str());
  if (method == nullptr)
  {
    throw spindrift::Error("This ParaView's arrays cannot take over memory from the portable "
                           "plugin. Use the native plugin.");
  }
  void* real = call("__getattribute__", "__this__");
  reinterpret_cast<void (*)(void*, void (*)(void*))>(method)(real, free);
}

vtkAbstractArray* vtkDataSetAttributes::GetAbstractAttribute(int role)
{
  static const int known = call("__getattribute__", "NUM_ATTRIBUTES");
  if (role >= known)
  {
    return nullptr;
  }
  return call(__func__, role);
}
