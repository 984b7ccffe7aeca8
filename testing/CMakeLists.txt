find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
include(GoogleTest)

add_library(SpindriftOracle STATIC support/oracle.cpp support/random_scene.cpp)
target_link_libraries(SpindriftOracle PUBLIC Spindrift::Core)
spindrift_set_compile_options(SpindriftOracle)

function(spindrift_add_gtest name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE SpindriftOracle GTest::gmock_main)
  spindrift_set_compile_options(${name})
  # The GPU tests measure and fill the device's memory, so they take turns.
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
    PROPERTIES RESOURCE_LOCK gpu)
endfunction()

spindrift_add_gtest(spindrift_engine_tests
  engine/clusters_test.cpp
  engine/dam_break_physics_test.cpp
  engine/dam_break_plan_test.cpp
  engine/dam_break_time_test.cpp
  engine/density_test.cpp
  engine/free_surface_test.cpp
  engine/gradient_test.cpp
  engine/hard_inputs_test.cpp
  engine/mesh_test.cpp
  engine/nearest_test.cpp
  engine/radius_estimate_test.cpp
  engine/random_clouds_test.cpp
  engine/refusals_test.cpp
  engine/resample_test.cpp
  engine/search_test.cpp)
target_link_libraries(spindrift_engine_tests PRIVATE TBB::tbb hwy::hwy)

add_executable(spindrift_validation validation/runs.cpp)
target_link_libraries(spindrift_validation PRIVATE Spindrift::Core)
spindrift_set_compile_options(spindrift_validation)

add_executable(spindrift_benchmarks
  benchmarks/dam_break_benchmark.cpp
  benchmarks/hard_inputs_benchmark.cpp)
target_link_libraries(spindrift_benchmarks PRIVATE Spindrift::Core benchmark::benchmark_main TBB::tbb)
spindrift_set_compile_options(spindrift_benchmarks)

if(SPINDRIFT_USE_CUDA)
  target_sources(spindrift_engine_tests PRIVATE engine/device_memory_test.cpp)
  target_link_libraries(spindrift_engine_tests PRIVATE CUDA::cudart_static)
  target_sources(spindrift_benchmarks PRIVATE benchmarks/device_benchmark.cpp)
  target_link_libraries(spindrift_benchmarks PRIVATE CUDA::cudart_static)
endif()

if(SPINDRIFT_BUILD_FILTERS)
  spindrift_add_gtest(spindrift_filter_tests
    filters/analyses_test.cpp
    filters/dam_break_source_test.cpp
    filters/errors_test.cpp
    filters/fluid_surface_filter_test.cpp
    filters/inputs_test.cpp
    filters/properties_test.cpp
    filters/resample_filter_test.cpp)
  target_link_libraries(spindrift_filter_tests PRIVATE
    Spindrift::Filters VTK::CommonDataModel VTK::FiltersPoints VTK::vtksys)
  target_sources(spindrift_benchmarks PRIVATE benchmarks/filter_benchmark.cpp)
  target_link_libraries(spindrift_benchmarks PRIVATE
    Spindrift::Filters VTK::FiltersPoints VTK::FiltersSources)

  add_executable(spindrift_time_surface benchmarks/time_surface.cpp)
  target_link_libraries(spindrift_time_surface PRIVATE
    Spindrift::Core Spindrift::Filters VTK::CommonDataModel)
  spindrift_set_compile_options(spindrift_time_surface)
endif()

if(SPINDRIFT_BUILD_FILTERS AND TARGET VTK::ParallelMPI)
  find_package(MPI REQUIRED COMPONENTS C)
  # Open MPI refuses root, and more ranks than cores, unless told.
  set(mpi_environment OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
    OMPI_MCA_rmaps_base_oversubscribe=1)
  set(mpiexec "${MPIEXEC_EXECUTABLE}" ${MPIEXEC_PREFLAGS} ${MPIEXEC_NUMPROC_FLAG})

  add_executable(spindrift_mpi_checks parallel/failures_test.cpp parallel/main.cpp parallel/results_test.cpp)
  target_link_libraries(spindrift_mpi_checks PRIVATE
    Spindrift::Core Spindrift::Filters VTK::CommonDataModel VTK::ParallelMPI GTest::gmock TBB::tbb)
  spindrift_set_compile_options(spindrift_mpi_checks)
  add_executable(spindrift_ranks_benchmark benchmarks/ranks_benchmark.cpp)
  target_link_libraries(spindrift_ranks_benchmark PRIVATE
    Spindrift::Core Spindrift::Filters VTK::CommonDataModel VTK::ParallelMPI benchmark::benchmark)
  spindrift_set_compile_options(spindrift_ranks_benchmark)

  foreach(ranks RANGE 1 4)
    add_test(NAME mpi.results.${ranks}
      COMMAND ${mpiexec} ${ranks} $<TARGET_FILE:spindrift_mpi_checks> --gtest_filter=Ranks.*)
    add_test(NAME mpi.failures.${ranks}
      COMMAND ${mpiexec} ${ranks} $<TARGET_FILE:spindrift_mpi_checks> --gtest_filter=RankFailures.*)
    set_tests_properties(mpi.results.${ranks} mpi.failures.${ranks} PROPERTIES
      ENVIRONMENT "${mpi_environment}" PROCESSORS ${ranks} RESOURCE_LOCK gpu TIMEOUT 600)
    set_tests_properties(mpi.failures.${ranks} PROPERTIES TIMEOUT 120)
  endforeach()
endif()

if(SPINDRIFT_BUILD_PLUGIN)
  find_program(SPINDRIFT_PVPYTHON pvpython REQUIRED)
  find_program(SPINDRIFT_XVFB_RUN xvfb-run)
  set(virtual_display)
  if(SPINDRIFT_XVFB_RUN)
    set(virtual_display "${SPINDRIFT_XVFB_RUN}" --auto-servernum
      "--server-args=-screen 0 1280x1024x24 -noreset")
  endif()
  set(environment
    "PVPYTHON=${SPINDRIFT_PVPYTHON}"
    "PYTHONDONTWRITEBYTECODE=1"
    "SPINDRIFT_PLUGIN=$<TARGET_FILE:Spindrift>"
    "SPINDRIFT_REFERENCE_DATA=${SPINDRIFT_REFERENCE_DATA}"
    "SPINDRIFT_VALIDATION=$<TARGET_FILE:spindrift_validation>")
  if(mpiexec)
    find_package(Python3 REQUIRED COMPONENTS Interpreter)
    list(JOIN mpiexec " " launcher)
    add_test(NAME paraview.parallel COMMAND ${virtual_display} "${Python3_EXECUTABLE}"
      "${CMAKE_CURRENT_SOURCE_DIR}/paraview/test_parallel.py")
    set_tests_properties(paraview.parallel PROPERTIES RESOURCE_LOCK gpu TIMEOUT 400
      ENVIRONMENT "${environment};${mpi_environment};SPINDRIFT_MPIEXEC=${launcher}")
  endif()
  foreach(name IN ITEMS analyses dam_break demo proxies reference_clouds validation)
    add_test(NAME paraview.${name} COMMAND ${virtual_display} "${SPINDRIFT_PVPYTHON}"
      --disable-registry "${CMAKE_CURRENT_SOURCE_DIR}/paraview/test_${name}.py")
    set_tests_properties(paraview.${name} PROPERTIES
      ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77 RESOURCE_LOCK gpu)
  endforeach()
endif()
