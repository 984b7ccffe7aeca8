#include "cuda/check.h"

namespace spindrift::cuda
{
namespace
{

const char* adviceFor(cudaError_t status)
{
  switch (status)
  {
    case cudaErrorDevicesUnavailable:
      return " Another process may have the GPU to itself, or keep it full or busy. Wait "
             "for it, or set Device to another GPU.";
    // After each of these, every later call in the process fails too.
    case cudaErrorAssert:
    case cudaErrorContained:
    case cudaErrorECCUncorrectable:
    case cudaErrorExternalDevice:
    case cudaErrorHardwareStackError:
    case cudaErrorIllegalAddress:
    case cudaErrorIllegalInstruction:
    case cudaErrorInvalidAddressSpace:
    case cudaErrorInvalidPc:
    case cudaErrorLaunchFailure:
    case cudaErrorLaunchTimeout:
    case cudaErrorMisalignedAddress:
    case cudaErrorMpsClientTerminated:
    case cudaErrorTensorMemoryLeak:
      return " This program cannot use the GPU again until it is restarted.";
    default:
      return "";
  }
}

} // namespace

void fail(cudaError_t status, const char* action)
{
  const std::string message =
    text("CUDA could not ", action, ": ", cudaGetErrorString(status), ".", adviceFor(status));
  if (status == cudaErrorMemoryAllocation)
  {
    throw OutOfDeviceMemory(message);
  }
  throw DeviceError(message);
}

} // namespace spindrift::cuda
