#include "filters/update.h"

#include "core/error.h"

#include <vtkAlgorithm.h>
#include <vtkDataObject.h>

namespace spindrift::filters
{

int runUpdate(vtkAlgorithm* algorithm, vtkInformationVector* outputs, const char* memoryRemedy,
  const std::function<void()>& work)
{
  try
  {
    work();
    return 1;
  }
  catch (const Aborted&)
  {
    // The executive has seen the abort, and empties the outputs.
    return 1;
  }
  catch (const std::bad_alloc&)
  {
    vtkErrorWithObjectMacro(algorithm, "There is not enough memory. " << memoryRemedy);
  }
  catch (const std::exception& error)
  {
    vtkErrorWithObjectMacro(algorithm, << error.what());
  }
  for (int port = 0; port < algorithm->GetNumberOfOutputPorts(); ++port)
  {
    vtkDataObject::GetData(outputs, port)->Initialize();
  }
  return 0;
}

bool reportProgress(vtkAlgorithm* algorithm, double progress)
{
  if (progress >= algorithm->GetProgress() + 0.01)
  {
    algorithm->UpdateProgress(progress);
  }
  return !algorithm->CheckAbort();
}

void warnOfGpuFailure(vtkAlgorithm* algorithm, const std::string& failure)
{
  if (!failure.empty())
  {
    vtkWarningWithObjectMacro(algorithm, << failure << " The CPU was used instead.");
  }
}

} // namespace spindrift::filters
