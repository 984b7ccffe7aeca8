find_package(TBB REQUIRED)
find_package(hwy REQUIRED)

add_library(SpindriftCore SHARED
  ../core/analyses/dense_clusters.cpp
  ../core/analyses/mesh/cell_cases.cpp
  ../core/analyses/mesh/lattice.cpp
  ../core/analyses/projection/profile.cpp
  ../core/analyses/projection/view.cpp
  ../core/base/exact_sum.cpp
  ../core/base/periods.cpp
  ../core/base/space.cpp
  ../core/base/value_checks.cpp
  ../core/flow/contacts.cpp
  ../core/flow/facet_tree.cpp
  ../core/flow/floating_bodies.cpp
  ../core/flow/gauges.cpp
  ../core/flow/wall_shadow.cpp
  ../core/search/cell_grid.cpp
  ../core/search/crowding.cpp
  ../core/search/flatness.cpp
  ../core/search/levels.cpp
  ../core/search/type_cutoffs.cpp
  ../cpu/backend.cpp
  ../cpu/chunks.cpp
  ../cpu/buffer.cpp
  ../cpu/canvas.cpp
  ../cpu/cell_sort.cpp
  ../cpu/free_memory.cpp
  ../cpu/mesher.cpp
  ../cpu/nearest.cpp
  ../cpu/pages.cpp
  ../cpu/projector.cpp
  ../cpu/recycler.cpp
  ../cpu/sift.cpp
  ../cpu/solver.cpp
  ../cpu/splat.cpp
  ../cpu/threads.cpp
  argument_checks.cpp
  cloud/parts.cpp
  cloud/spacing.cpp
  cloud/tilted_region.cpp
  cloud/whole_cloud.cpp
  clusters/particle_volume.cpp
  clusters/table.cpp
  clusters/unwrapped_clusters.cpp
  clusters/unwrapped_positions.cpp
  dam_break/dam_break.cpp
  dam_break/dam_break_cases.cpp
  dam_break/dam_break_plan.cpp
  dam_break/layout.cpp
  flow/balls.cpp
  flow/checkpoints.cpp
  flow/creases.cpp
  flow/ground.cpp
  flow/joints.cpp
  flow/round_axes.cpp
  flow/settling.cpp
  flow/steep_walls.cpp
  flow/tiles.cpp
  flow/time_line.cpp
  flow/timing.cpp
  flow/tree_builder.cpp
  flow/uneven_pieces.cpp
  flow/voxels.cpp
  gpu_search.cpp
  host/abortable.cpp
  host/backend_choice.cpp
  host/background.cpp
  host/host_tools.cpp
  host/memory.cpp
  host/page_faults.cpp
  host/shared_points.cpp
  host/wording.cpp
  host/workspace.cpp
  neighbor_graph.cpp
  neighbor_search.cpp
  pieces/divided_cloud.cpp
  pieces/division.cpp
  pieces/piecewise_lists.cpp
  pieces/piecewise_mesh.cpp
  pieces/piecewise_searcher.cpp
  pieces/sub_cloud.cpp
  projection.cpp
  query_search.cpp
  water/body_force.cpp
  water/facets.cpp
  water/flux.cpp
  water/heights.cpp
  water/line_sums.cpp
  water/neighborhoods.cpp
  water/patches.cpp
  water/probes.cpp
  water/shadow_grid.cpp
  water/surface_force.cpp
  water/water_view.cpp
  water_simulation/basins.cpp
  water_simulation/closed_surfaces.cpp
  water_simulation/filling.cpp
  water_simulation/flood.cpp
  water_simulation/forecast.cpp
  water_simulation/geometry.cpp
  water_simulation/motion_table.cpp
  water_simulation/overlaps.cpp
  water_simulation/run_file.cpp
  water_simulation/water_scene.cpp
  water_simulation/water_simulation.cpp)
add_library(Spindrift::Core ALIAS SpindriftCore)
spindrift_add_platform(SpindriftCore)
spindrift_set_compile_options(SpindriftCore)
target_compile_features(SpindriftCore PUBLIC cxx_std_17)
file(GLOB_RECURSE public_headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/spindrift/*.h")
target_sources(SpindriftCore PUBLIC FILE_SET HEADERS BASE_DIRS "${PROJECT_SOURCE_DIR}"
  FILES ${public_headers})
include(../cmake/ReleasedHeaders.cmake)
set_target_properties(SpindriftCore PROPERTIES EXPORT_NAME Core
  VERSION "${PROJECT_VERSION}" SOVERSION "${spindrift_soversion}"
  # For spindrift_add_analysis().
  SPINDRIFT_HAS_CUDA "${SPINDRIFT_USE_CUDA}" SPINDRIFT_INTERNAL_HEADERS "${PROJECT_SOURCE_DIR}")
target_link_libraries(SpindriftCore PRIVATE TBB::tbb hwy::hwy)

if(SPINDRIFT_USE_CUDA)
  target_sources(SpindriftCore PRIVATE
    ../cuda/backend.cu
    ../cuda/cell_sort.cu
    ../cuda/check.cpp
    ../cuda/context.cpp
    ../cuda/lister.cu
    ../cuda/memory_pool.cpp
    ../cuda/mesher.cu
    ../cuda/nearest.cu
    ../cuda/prober.cu
    ../cuda/projector.cu
    ../cuda/recording.cpp
    ../cuda/solver.cu
    ../cuda/transfer.cpp)
  target_link_libraries(SpindriftCore PRIVATE CUDA::cudart_static)
  # Hides our static CUDA runtime's symbols, since the host program may have another CUDA runtime.
  target_link_options(SpindriftCore PRIVATE "LINKER:--exclude-libs,ALL")
else()
  target_sources(SpindriftCore PRIVATE ../cuda/absent.cpp)
endif()

set(analyses ${spindrift_analyses})
while(analyses)
  list(POP_FRONT analyses header struct)
  spindrift_add_analysis(SpindriftCore "../spindrift/analyses/${header}" spindrift::${struct})
endwhile()
