target_sources(spindrift_file_tests PRIVATE
  bgeo_test.cpp
  dualsphysics_test.cpp
  gadget2_test.cpp
  gsd_test.cpp
  hdf5_snapshot_test.cpp
  las_test.cpp
  samples.cpp)
if(NOT WIN32)
  # The library does not export it.
  target_sources(spindrift_file_tests PRIVATE
    "${PROJECT_SOURCE_DIR}/platform/linux/child_process.cpp" child_process_test.cpp)
endif()

# The tests have these libraries write their files.
foreach(name IN ITEMS HDF5 LASZIP)
  if(SPINDRIFT_${name}_INCLUDE_DIR AND SPINDRIFT_${name}_LIBRARY)
    target_include_directories(spindrift_file_tests SYSTEM PRIVATE "${SPINDRIFT_${name}_INCLUDE_DIR}")
    target_link_libraries(spindrift_file_tests PRIVATE "${SPINDRIFT_${name}_LIBRARY}")
    target_compile_definitions(spindrift_file_tests PRIVATE SPINDRIFT_HAS_${name})
  endif()
endforeach()
