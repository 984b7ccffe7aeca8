find_package(TBB REQUIRED)
find_package(Iconv REQUIRED)
find_package(ZLIB REQUIRED)

# It does not link the engine, and so has its own copy of how threads and pages are used.
add_library(SpindriftFiles SHARED
  ../cpu/buffer.cpp
  ../cpu/threads.cpp
  formats.cpp
  frame_parts.cpp
  input_file.cpp
  particle_file.cpp
  text/cells.cpp
  text/columns.cpp
  text/frame_builder.cpp
  text/lammps_dump.cpp
  text/lines.cpp
  text/ply.cpp
  text/rows.cpp
  text/table.cpp
  text/table_shape.cpp
  text/trajectory.cpp
  text/xyz.cpp
  time_line.cpp
  type_numbers.cpp
  unpacker.cpp)
add_library(Spindrift::Files ALIAS SpindriftFiles)
spindrift_add_platform(SpindriftFiles)
spindrift_set_compile_options(SpindriftFiles)
target_compile_features(SpindriftFiles PUBLIC cxx_std_17)
target_include_directories(SpindriftFiles PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
set_target_properties(SpindriftFiles PROPERTIES EXPORT_NAME Files
  VERSION "${PROJECT_VERSION}" SOVERSION "${spindrift_soversion}")
target_link_libraries(SpindriftFiles PRIVATE Iconv::Iconv TBB::tbb ZLIB::ZLIB)

# Links a library if it is found, and then defines SPINDRIFT_HAS_<name>.
function(spindrift_use_if_found name header library)
  find_path(SPINDRIFT_${name}_INCLUDE_DIR ${header})
  find_library(SPINDRIFT_${name}_LIBRARY ${library})
  mark_as_advanced(SPINDRIFT_${name}_INCLUDE_DIR SPINDRIFT_${name}_LIBRARY)
  if(SPINDRIFT_${name}_INCLUDE_DIR AND SPINDRIFT_${name}_LIBRARY)
    target_include_directories(SpindriftFiles SYSTEM PRIVATE "${SPINDRIFT_${name}_INCLUDE_DIR}")
    target_link_libraries(SpindriftFiles PRIVATE "${SPINDRIFT_${name}_LIBRARY}")
    target_compile_definitions(SpindriftFiles PRIVATE SPINDRIFT_HAS_${name})
  else()
    message(STATUS "lib${library} is missing, so files that need it will be refused.")
  endif()
endfunction()

spindrift_use_if_found(BZIP2 bzlib.h bz2)
spindrift_use_if_found(XZ lzma.h lzma)
spindrift_use_if_found(ZSTD zstd.h zstd)
add_subdirectory(binary)
