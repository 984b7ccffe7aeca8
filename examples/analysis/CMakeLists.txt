cmake_minimum_required(VERSION 3.25)
project(SpindriftAnalysisExample LANGUAGES CXX)

# Without a CUDA compiler, the analysis runs on the CPU only.
include(CheckLanguage)
check_language(CUDA)
if(CMAKE_CUDA_COMPILER)
  set(CMAKE_CUDA_ARCHITECTURES 75 CACHE STRING "The GPUs to compile for; 75 serves any from Turing on")
  enable_language(CUDA)
endif()
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(Spindrift 0.2 REQUIRED COMPONENTS Core)

add_executable(neighbor_mean main.cpp)
target_link_libraries(neighbor_mean PRIVATE Spindrift::Core)
spindrift_add_analysis(neighbor_mean neighbor_mean.h NeighborMean)
