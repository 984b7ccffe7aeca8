#include "portable/vtk/arrays.h"

#include "spindrift/errors.h"

#include <algorithm>
#include <dlfcn.h>

using namespace spindrift::portable;

vtkDataArray::FreeFunctionSetter vtkDataArray::freeFunctionSetterOf(const std::string& templateName)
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
  return reinterpret_cast<FreeFunctionSetter>(method);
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

bool vtkFieldData::lacks(const char* name) const
{
  // Beyond this many arrays, listing them would take longer than it saves.
  constexpr int kMostListed = 12;
  const InterpreterLock lock;
  if (const std::uint64_t now = changeCount(); listedAt_ != now)
  {
    const int count = GetNumberOfArrays();
    if (count > kMostListed)
    {
      return false;
    }
    std::vector<std::string> names(count);
    for (int index = 0; index < count; ++index)
    {
      names[index] = call("GetArrayName", index).string();
    }
    names_ = std::move(names);
    listedAt_ = now;
  }
  return name != nullptr && std::find(names_.begin(), names_.end(), name) == names_.end();
}

vtkTypeBool vtkFieldData::HasArray(const char* name) const
{
  return lacks(name) ? 0 : call(__func__, name);
}

vtkDataArray* vtkFieldData::GetArray(const char* name)
{
  return lacks(name) ? nullptr : static_cast<vtkDataArray*>(call(__func__, name));
}

vtkAbstractArray* vtkFieldData::GetAbstractArray(const char* name)
{
  return lacks(name) ? nullptr : static_cast<vtkAbstractArray*>(call(__func__, name));
}
