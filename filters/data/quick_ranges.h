// After each update, ParaView asks every array for its ranges. ParaView 5.11 finds them on one
// thread, and Debian's build takes many times longer over that than a filter takes to run.
#pragma once

#include <vtkDataArray.h>
#include <vtkSmartPointer.h>

namespace spindrift::filters
{

/// An empty array like that of vtkDataArray::CreateDataArray(), with the same class name, which
/// finds its ranges on the engine's threads.
///
/// A VTK that was built with vtkObjectManager gets its own arrays, since that class cannot
/// serialize any other C++ type.
vtkSmartPointer<vtkDataArray> newArrayWithQuickRanges(int vtkType);

} // namespace spindrift::filters
