# spindrift_add_analysis(<target> <header> <class>)
#
# Compiles the analysis <class>, which <header> defines, into <target>: for the CPU, and also for the
# GPU if the project has enabled the language CUDA and Spindrift was built with it.
function(spindrift_add_analysis target header class)
  cmake_path(ABSOLUTE_PATH header NORMALIZE)
  get_target_property(internal_headers Spindrift::Core SPINDRIFT_INTERNAL_HEADERS)
  get_target_property(has_cuda Spindrift::Core SPINDRIFT_HAS_CUDA)
  set(has_gpu_code 0)
  if(has_cuda AND CMAKE_CUDA_COMPILER_LOADED)
    set(has_gpu_code 1)
  endif()

  # The pair rule forbids fused multiply-add, and NaN coordinates must be seen, whatever flags the
  # project adds.
  set(host_options -ffp-contract=off -fno-fast-math -fno-math-errno -fno-trapping-math)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC packs pairs of cell numbers into vectors, and then stalls on reading them back.
    list(APPEND host_options -fno-tree-slp-vectorize)
  endif()

  string(MAKE_C_IDENTIFIER "${class}" name)
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/${target}_analyses/${name}")
  _spindrift_add_generated(AnalysisOnCpu.cpp.in "${stem}_cpu.cpp" ${host_options})
  if(has_gpu_code)
    _spindrift_add_generated(AnalysisOnGpu.cu.in "${stem}_gpu.cu" --expt-relaxed-constexpr)
  endif()
endfunction()

# Uses the variables of spindrift_add_analysis(). Further arguments are compile options.
function(_spindrift_add_generated template source)
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${template}" "${source}" @ONLY)
  target_sources(${target} PRIVATE "${source}")
  set_source_files_properties("${source}" TARGET_DIRECTORY ${target} PROPERTIES
    INCLUDE_DIRECTORIES "${internal_headers}" COMPILE_OPTIONS "${ARGN}")
endfunction()
