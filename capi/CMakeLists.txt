add_library(SpindriftC SHARED analyses.cpp api.cpp call.cpp clusters.cpp file.cpp search.cpp solvers.cpp water.cpp)
add_library(Spindrift::C ALIAS SpindriftC)
spindrift_set_compile_options(SpindriftC)
target_include_directories(SpindriftC PRIVATE "${CMAKE_CURRENT_BINARY_DIR}" INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(SpindriftC PRIVATE SpindriftCore SpindriftFiles)
# Unlike the C++ libraries, it keeps its binary interface from one version to the next.
set_target_properties(SpindriftC PROPERTIES EXPORT_NAME C SOVERSION 1)
set_source_files_properties(api.cpp PROPERTIES
  COMPILE_DEFINITIONS SPINDRIFT_VERSION="${PROJECT_VERSION}")

set(analyses ${spindrift_analyses})
set(analysis_includes)
set(analysis_visits)
while(analyses)
  list(POP_FRONT analyses header struct)
  string(APPEND analysis_includes "#include \"spindrift/analyses/${header}\"\n")
  string(APPEND analysis_visits
    "  visit(\"${struct}\", static_cast<spindrift::${struct}*>(nullptr));\n")
endwhile()
configure_file(registered_analyses.h.in registered_analyses.h @ONLY)
