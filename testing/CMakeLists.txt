find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
include(GoogleTest)

# Optimizing the tests' own code any further would cost far more time than it saves.
function(spindrift_set_test_options target)
  spindrift_set_compile_options(${target})
  target_compile_options(${target} PRIVATE "$<$<CONFIG:Release>:-O1>")
endfunction()

add_subdirectory(files)

# It leaves the choice of engine to each program, since some link the engine's objects.
add_library(SpindriftTestSupport STATIC
  engine/jobs.cpp engine/search_test.cpp support/oracle.cpp support/random_scene.cpp)
target_include_directories(SpindriftTestSupport PUBLIC
  "$<TARGET_PROPERTY:SpindriftCore,INTERFACE_INCLUDE_DIRECTORIES>")
target_link_libraries(SpindriftTestSupport PUBLIC GTest::gmock_main TBB::tbb hwy::hwy)
spindrift_set_compile_options(SpindriftTestSupport)

# As an outside project has it: with a CUDA runtime of its own, apart from the engine's.
add_library(SpindriftExampleAnalysis STATIC)
target_include_directories(SpindriftExampleAnalysis PRIVATE "${PROJECT_SOURCE_DIR}")
spindrift_add_analysis(SpindriftExampleAnalysis ../examples/analysis/neighbor_mean.h NeighborMean)
spindrift_set_compile_options(SpindriftExampleAnalysis)

function(spindrift_add_gtest name)
  cmake_parse_arguments(arg "" PREFIX LIBRARIES ${ARGN})
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE SpindriftTestSupport ${arg_LIBRARIES})
  spindrift_set_test_options(${name})
  # The GPU tests measure and fill the device's memory, so they take turns.
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES TEST_PREFIX "${arg_PREFIX}"
    PROPERTIES RESOURCE_LOCK gpu)
endfunction()

spindrift_add_gtest(spindrift_engine_tests
  engine/analysis_test.cpp
  engine/boxes_in_pieces_test.cpp
  engine/boxes_test.cpp
  engine/clusters_test.cpp
  engine/dam_break_physics_test.cpp
  engine/dam_break_plan_test.cpp
  engine/dam_break_time_test.cpp
  engine/density_test.cpp
  engine/free_surface_test.cpp
  engine/gradient_test.cpp
  engine/hard_inputs_test.cpp
  engine/local_shape_test.cpp
  engine/mesh_test.cpp
  engine/nearest_test.cpp
  engine/pieces_test.cpp
  engine/piles_test.cpp
  engine/projection_in_pieces_test.cpp
  engine/projection_test.cpp
  engine/radial_distribution_test.cpp
  engine/radius_estimate_test.cpp
  engine/random_clouds_test.cpp
  engine/recycler_test.cpp
  engine/refusals_test.cpp
  engine/reductions_in_pieces_test.cpp
  engine/resample_test.cpp
  engine/roles_test.cpp
  engine/water_body_start_test.cpp
  engine/water_body_test.cpp
  engine/water_contact_test.cpp
  engine/water_gap_test.cpp
  engine/water_ground_test.cpp
  engine/water_physics_test.cpp
  engine/water_scene_test.cpp
  LIBRARIES SpindriftExampleAnalysis Spindrift::Core)

spindrift_add_gtest(spindrift_pretend_gpu_checks
  engine/boxes_in_pieces_test.cpp engine/occupancy_test.cpp engine/pieces_test.cpp engine/reductions_in_pieces_test.cpp
  engine/projection_in_pieces_test.cpp engine/row_batches_test.cpp
  pressure/pretend_gpu.cpp pressure/random_pieces_test.cpp pressure/two_gpus_test.cpp
  "$<FILTER:$<TARGET_OBJECTS:SpindriftCore>,EXCLUDE,/__/cuda/(absent|context|recording|transfer|.*[.]cu)>"
  LIBRARIES SpindriftExampleAnalysis
  PREFIX pretend.)

# These need fork(), Linux's /proc and glibc's allocator.
if(NOT WIN32)
  target_sources(spindrift_engine_tests PRIVATE engine/free_memory_test.cpp pressure/fork_test.cpp)
  spindrift_add_gtest(spindrift_host_fault_tests
    pressure/host_allocator.cpp pressure/host_faults_test.cpp
    LIBRARIES Spindrift::Core)
endif()

add_executable(spindrift_validation validation/runs.cpp)
add_executable(spindrift_water_validation validation/water_runs.cpp)
foreach(program IN ITEMS spindrift_validation spindrift_water_validation)
  target_link_libraries(${program} PRIVATE Spindrift::Core)
  spindrift_set_compile_options(${program})
endforeach()

add_executable(spindrift_benchmarks
  benchmarks/dam_break_benchmark.cpp
  benchmarks/hard_inputs_benchmark.cpp
  benchmarks/real_clouds_benchmark.cpp)
target_link_libraries(spindrift_benchmarks PRIVATE Spindrift::Core benchmark::benchmark_main TBB::tbb)
spindrift_set_compile_options(spindrift_benchmarks)

if(SPINDRIFT_USE_CUDA)
  target_sources(spindrift_engine_tests PRIVATE engine/device_memory_test.cpp)
  target_link_libraries(spindrift_engine_tests PRIVATE CUDA::cudart_static)
  target_sources(spindrift_benchmarks PRIVATE benchmarks/device_benchmark.cpp)
  target_link_libraries(spindrift_benchmarks PRIVATE CUDA::cudart_static)
  target_compile_definitions(spindrift_benchmarks PRIVATE SPINDRIFT_HAS_CUDA)

  spindrift_add_gtest(spindrift_device_fault_tests
    pressure/device_faults_test.cpp "$<TARGET_OBJECTS:SpindriftCore>"
    LIBRARIES CUDA::cudart_static)
  # What nvcc makes of <<<>>>.
  set(launch "$<IF:$<VERSION_LESS:${CUDAToolkit_VERSION},13>,cudaLaunchKernel,__cudaLaunchKernel>")
  target_compile_definitions(spindrift_device_fault_tests PRIVATE
    "SPINDRIFT_REAL_LAUNCH=__real_${launch}" "SPINDRIFT_WRAP_LAUNCH=__wrap_${launch}")
  target_link_options(spindrift_device_fault_tests PRIVATE
    "LINKER:--wrap=cudaMallocFromPoolAsync,--wrap=cudaFreeAsync,--wrap=cudaMallocHost"
    "LINKER:--wrap=cudaDeviceGetAttribute,--wrap=cudaFuncGetAttributes" "-Wl,--wrap=${launch}")

  add_library(spindrift_old_driver MODULE engine/old_driver.cpp)
  set_target_properties(spindrift_old_driver PROPERTIES
    OUTPUT_NAME cuda SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY old_driver)
  add_test(NAME BackendChoice.UnderAnOldDriver
    COMMAND spindrift_engine_tests --gtest_filter=BackendChoice.Follows*)
  set_tests_properties(BackendChoice.UnderAnOldDriver PROPERTIES
    ENVIRONMENT "SPINDRIFT_WHY_NO_GPU=driver is for CUDA 11.4"
    ENVIRONMENT_MODIFICATION "LD_LIBRARY_PATH=path_list_prepend:$<TARGET_FILE_DIR:spindrift_old_driver>")
endif()

if(SPINDRIFT_BUILD_FILTERS)
  spindrift_add_gtest(spindrift_filter_tests
    filters/abort_test.cpp
    filters/analyses_test.cpp
    filters/boxes_test.cpp
    filters/chains_test.cpp
    filters/dam_break_source_test.cpp
    filters/description_test.cpp
    filters/errors_test.cpp
    filters/fluid_surface_filter_test.cpp
    filters/forecast_test.cpp
    filters/inputs_test.cpp
    filters/layouts_test.cpp
    filters/order_and_unwrapping_test.cpp
    filters/particle_setup_test.cpp
    filters/pressure_test.cpp
    filters/properties_test.cpp
    filters/ranges_test.cpp
    filters/repeated_points_test.cpp
    filters/resample_filter_test.cpp
    filters/shape_and_distribution_test.cpp
    filters/types_test.cpp
    LIBRARIES Spindrift::Core Spindrift::Filters VTK::CommonDataModel VTK::FiltersCore
      VTK::FiltersPoints VTK::vtksys)
  target_sources(spindrift_host_fault_tests PRIVATE pressure/filter_faults_test.cpp)
  target_link_libraries(spindrift_host_fault_tests PRIVATE Spindrift::Filters VTK::CommonDataModel)
  target_sources(spindrift_benchmarks PRIVATE
    benchmarks/filter_benchmark.cpp benchmarks/pressure_benchmark.cpp)
  target_link_libraries(spindrift_benchmarks PRIVATE
    Spindrift::Filters VTK::FiltersPoints VTK::FiltersSources)

  # For the linter. install.packages builds them as a user would.
  add_library(spindrift_vtk_example OBJECT EXCLUDE_FROM_ALL ../examples/analysis/main.cpp
    ../examples/vtk/dam_break_density.cpp
    released/version1/engine_names.cpp released/version1/filter_names.cpp)
  target_link_libraries(spindrift_vtk_example PRIVATE Spindrift::Core Spindrift::Filters)
  spindrift_set_compile_options(spindrift_vtk_example)

  foreach(name IN ITEMS time_analysis time_gas time_surface)
    add_executable(spindrift_${name} benchmarks/${name}.cpp)
    target_link_libraries(spindrift_${name} PRIVATE
      Spindrift::Core Spindrift::Filters VTK::CommonDataModel)
    spindrift_set_compile_options(spindrift_${name})
  endforeach()
endif()

if(SPINDRIFT_BUILD_FILTERS AND TARGET VTK::ParallelMPI)
  # VTK::mpi names its target, and is imported in the top folder.
  find_package(MPI REQUIRED COMPONENTS C GLOBAL)
  # Open MPI refuses root, and more ranks than cores, unless told.
  set(mpi_environment OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
    OMPI_MCA_mpi_yield_when_idle=1
    OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe)
  set(mpiexec "${MPIEXEC_EXECUTABLE}" ${MPIEXEC_PREFLAGS} ${MPIEXEC_NUMPROC_FLAG})

  add_executable(spindrift_mpi_checks
    parallel/descriptions_test.cpp parallel/failures_test.cpp parallel/grids_and_order_test.cpp
    parallel/main.cpp parallel/results_test.cpp)
  target_link_libraries(spindrift_mpi_checks PRIVATE
    Spindrift::Core Spindrift::Filters VTK::CommonDataModel VTK::ParallelMPI GTest::gmock TBB::tbb)
  spindrift_set_test_options(spindrift_mpi_checks)
  add_executable(spindrift_ranks_benchmark benchmarks/ranks_benchmark.cpp)
  target_link_libraries(spindrift_ranks_benchmark PRIVATE
    Spindrift::Core Spindrift::Filters VTK::CommonDataModel VTK::ParallelMPI benchmark::benchmark)
  spindrift_set_compile_options(spindrift_ranks_benchmark)

  # Open MPI leaks what it allocates at its start.
  list(APPEND mpi_environment ASAN_OPTIONS=detect_leaks=0)
  foreach(ranks RANGE 1 4)
    add_test(NAME mpi.results.${ranks}
      COMMAND ${mpiexec} ${ranks} $<TARGET_FILE:spindrift_mpi_checks> --gtest_filter=Ranks.*:RankDescriptions.*)
    add_test(NAME mpi.failures.${ranks}
      COMMAND ${mpiexec} ${ranks} $<TARGET_FILE:spindrift_mpi_checks> --gtest_filter=RankFailures.*)
    set_tests_properties(mpi.results.${ranks} mpi.failures.${ranks} PROPERTIES
      ENVIRONMENT "${mpi_environment}" PROCESSORS ${ranks} RESOURCE_LOCK gpu TIMEOUT 600)
    set_tests_properties(mpi.failures.${ranks} PROPERTIES TIMEOUT 120)
  endforeach()
  add_test(NAME mpi.structures
    COMMAND ${mpiexec} 3 $<TARGET_FILE:spindrift_mpi_checks> --gtest_filter=RankStructures.*)
  set_tests_properties(mpi.structures PROPERTIES
    ENVIRONMENT "${mpi_environment}" PROCESSORS 3 RESOURCE_LOCK gpu TIMEOUT 300)
endif()

if(SPINDRIFT_BUILD_FILTERS)
  include(Scripts.cmake)
endif()
