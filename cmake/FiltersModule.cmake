# Builds Spindrift::Filters against ParaView's VTK or, without the plugin, against VTK alone.
if(SPINDRIFT_BUILD_PLUGIN)
  find_package(ParaView 5.11 REQUIRED)
else()
  find_package(VTK REQUIRED COMPONENTS
    CommonCore CommonDataModel CommonExecutionModel ParallelCore vtksys
    OPTIONAL_COMPONENTS FiltersCore FiltersPoints FiltersSources Python WrappingPythonCore)
  # ParaView 5.11 has the first VTK whose filters can be aborted, and calls it 9.2.20220823.
  if(VTK_VERSION VERSION_LESS 9.2.20220823)
    message(FATAL_ERROR "Spindrift's filters need VTK 9.3 or later, or that of ParaView 5.11 or "
      "later, and the VTK in ${VTK_DIR} is ${VTK_VERSION}. Set VTK_DIR to another, or build the "
      "engine alone with -DSPINDRIFT_BUILD_FILTERS=OFF.")
  endif()
endif()

set(BUILD_SHARED_LIBS ON)
vtk_module_scan(
  MODULE_FILES "${PROJECT_SOURCE_DIR}/filters/vtk.module"
  REQUEST_MODULES Spindrift::Filters
  PROVIDES_MODULES spindrift_modules
  HIDE_MODULES_FROM_CACHE ON)
vtk_module_build(
  MODULES ${spindrift_modules}
  PACKAGE SpindriftFilters
  VERSION "${PROJECT_VERSION}"
  SOVERSION "${spindrift_soversion}"
  INSTALL_EXPORT SpindriftFilters
  CMAKE_DESTINATION "${spindrift_cmake_dir}"
  HEADERS_DESTINATION "${spindrift_include_dir}/filters"
  HIERARCHY_DESTINATION "${spindrift_cmake_dir}/hierarchy")
