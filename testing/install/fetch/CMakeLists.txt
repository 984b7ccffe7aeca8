# A user's project that fetches Spindrift from URL, at COMMIT.
cmake_minimum_required(VERSION 3.25)
project(FetchesSpindrift LANGUAGES C CXX)

find_package(VTK REQUIRED COMPONENTS CommonCore)

include(FetchContent)
set(SPINDRIFT_USE_CUDA OFF)
FetchContent_Declare(Spindrift GIT_REPOSITORY "${URL}" GIT_TAG "${COMMIT}")
FetchContent_MakeAvailable(Spindrift)

add_executable(dam_break_density "${spindrift_SOURCE_DIR}/examples/vtk/dam_break_density.cpp")
target_link_libraries(dam_break_density PRIVATE Spindrift::Core Spindrift::Filters)
