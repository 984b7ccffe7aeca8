find_package(TBB REQUIRED)
find_package(hwy REQUIRED)

add_library(SpindriftCore SHARED
  ../core/cell_grid.cpp
  ../core/crowding.cpp
  ../core/flatness.cpp
  ../core/flow/gauges.cpp
  ../core/flow/layout.cpp
  ../core/free_surface.cpp
  ../core/levels.cpp
  ../core/mesh/cell_cases.cpp
  ../core/mesh/lattice.cpp
  ../core/value_checks.cpp
  ../cpu/backend.cpp
  ../cpu/buffer.cpp
  ../cpu/cell_sort.cpp
  ../cpu/control_groups.cpp
  ../cpu/mesher.cpp
  ../cpu/nearest.cpp
  ../cpu/pages.cpp
  ../cpu/process_limits.cpp
  ../cpu/sift.cpp
  ../cpu/solver.cpp
  ../cpu/splat.cpp
  ../cpu/threads.cpp
  argument_checks.cpp
  backend_choice.cpp
  checkpoints.cpp
  dam_break.cpp
  dam_break_cases.cpp
  dam_break_plan.cpp
  free_memory.cpp
  gpu_search.cpp
  host_tools.cpp
  neighbor_search.cpp
  page_faults.cpp
  pieces/divided_cloud.cpp
  pieces/excerpt.cpp
  pieces/partition.cpp
  pieces/piecewise_lists.cpp
  pieces/piecewise_mesh.cpp
  pieces/piecewise_searcher.cpp
  space.cpp
  spacing.cpp
  whole_cloud.cpp
  workspace.cpp)
add_library(Spindrift::Core ALIAS SpindriftCore)
spindrift_set_compile_options(SpindriftCore)
# Otherwise GCC leaves the clipping in a kernel as a branch, and vectorizes nothing.
set_source_files_properties(../cpu/splat.cpp PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
target_compile_features(SpindriftCore PUBLIC cxx_std_17)
# What <spindrift.h> includes.
target_sources(SpindriftCore PUBLIC FILE_SET HEADERS BASE_DIRS "${PROJECT_SOURCE_DIR}" FILES
  ../core/error.h
  ../core/fields.h
  ../core/flow/results.h
  ../core/flow/setup.h
  ../core/parameters.h
  ../core/portability.h
  ../core/span.h
  all_gather.h
  backend_choice.h
  dam_break.h
  dam_break_plan.h
  host_tools.h
  neighbor_search.h
  radius_estimate.h
  spindrift.h
  workspace.h)
target_include_directories(SpindriftCore PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>"
  "$<INSTALL_INTERFACE:${spindrift_include_dir}/engine>")
set_target_properties(SpindriftCore PROPERTIES EXPORT_NAME Core)
target_link_libraries(SpindriftCore PRIVATE TBB::tbb hwy::hwy)

if(SPINDRIFT_USE_CUDA)
  target_sources(SpindriftCore PRIVATE
    ../cuda/backend.cu
    ../cuda/cell_sort.cu
    ../cuda/check.cpp
    ../cuda/context.cpp
    ../cuda/memory_pool.cpp
    ../cuda/mesher.cu
    ../cuda/nearest.cu
    ../cuda/recording.cpp
    ../cuda/solver.cu
    ../cuda/transfer.cpp)
  target_link_libraries(SpindriftCore PRIVATE CUDA::cudart_static)
  # The host program may have another CUDA runtime, which ours must not meet.
  target_link_options(SpindriftCore PRIVATE "LINKER:--exclude-libs,ALL")
else()
  target_sources(SpindriftCore PRIVATE ../cuda/absent.cpp)
endif()
