include(CheckLanguage)
include(CMakeDependentOption)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()

set(spindrift_oldest_cuda 12.8)
set(spindrift_has_nvcc OFF)
if(NOT DEFINED SPINDRIFT_USE_CUDA)
  check_language(CUDA)
  if(CMAKE_CUDA_COMPILER)
    execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" --version OUTPUT_VARIABLE spindrift_nvcc_text)
    string(REGEX MATCH "release ([0-9.]+)" spindrift_nvcc_release "${spindrift_nvcc_text}")
    if(CMAKE_MATCH_1 VERSION_GREATER_EQUAL spindrift_oldest_cuda)
      set(spindrift_has_nvcc ON)
    else()
      message(WARNING "nvcc is ${spindrift_nvcc_release}, and the GPU back end needs "
        "${spindrift_oldest_cuda} or later. Building for the CPU only.")
    endif()
  endif()
endif()

option(SPINDRIFT_USE_CUDA "Build the GPU back end" ${spindrift_has_nvcc})
option(SPINDRIFT_BUILD_FILTERS "Build the VTK module" ON)
# A parent project that has found a VTK of its own does not want ParaView's too.
set(spindrift_wants_plugin ON)
if(TARGET VTK::CommonCore AND NOT TARGET ParaView::RemotingCore)
  set(spindrift_wants_plugin OFF)
endif()
cmake_dependent_option(SPINDRIFT_BUILD_PLUGIN "Build the ParaView plugin" ${spindrift_wants_plugin}
  SPINDRIFT_BUILD_FILTERS OFF)
option(SPINDRIFT_BUILD_TESTING "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
set(spindrift_wants_portable_plugin OFF)
if(SKBUILD OR (SPINDRIFT_BUILD_PLUGIN AND SPINDRIFT_BUILD_TESTING))
  set(spindrift_wants_portable_plugin ${LINUX})
endif()
option(SPINDRIFT_BUILD_PORTABLE_PLUGIN "Build the plugin for any ParaView with Python"
  ${spindrift_wants_portable_plugin})
option(SPINDRIFT_WARNINGS_AS_ERRORS "Fail on compiler warnings and register spills" OFF)
set(SPINDRIFT_REFERENCE_DATA "" CACHE PATH
  "The folder that holds clouds/, formats/ and experiments/, for tests on real data")

if(SPINDRIFT_USE_CUDA)
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    # Machine code for Hopper, and PTX that the driver compiles for any GPU from Turing on.
    set(CMAKE_CUDA_ARCHITECTURES "75-virtual;90-real" CACHE STRING "The GPUs to compile for")
  endif()
  enable_language(CUDA)
  find_package(CUDAToolkit ${spindrift_oldest_cuda} REQUIRED)
endif()
