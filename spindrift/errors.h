#pragma once

#include "portability.h"

#include <stdexcept>

namespace spindrift
{

/// A refusal or a failure. The text names the cause and the remedy.
class SPINDRIFT_EXPORT Error : public std::runtime_error
{
public:
  using std::runtime_error::runtime_error;
};

/// The GPU is unusable, out of memory or has failed. The same job can run on the CPU.
class SPINDRIFT_EXPORT DeviceError : public Error
{
public:
  using Error::Error;
};

/// The GPU's memory, or the share of it that the job may take, is too small.
class SPINDRIFT_EXPORT OutOfDeviceMemory : public DeviceError
{
public:
  using DeviceError::DeviceError;
};

/// The progress callback asked to stop.
class SPINDRIFT_EXPORT Aborted : public Error
{
public:
  Aborted()
    : Error("The work was aborted.")
  {
  }
};

} // namespace spindrift
