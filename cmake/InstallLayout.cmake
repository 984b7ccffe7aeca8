if(PROJECT_IS_TOP_LEVEL)
  # One layout on every system, and in the build tree too.
  set(CMAKE_INSTALL_LIBDIR lib CACHE STRING "The folder for libraries, under the prefix")
endif()
include(GNUInstallDirs)

set(spindrift_cmake_dir "${CMAKE_INSTALL_LIBDIR}/cmake/Spindrift")
set(spindrift_include_dir "${CMAKE_INSTALL_INCLUDEDIR}/spindrift")
set(spindrift_data_dir "${CMAKE_INSTALL_DATADIR}/spindrift")

set(spindrift_internal_dir "${spindrift_include_dir}/internal")

# Source code keeps working with every later version. Binaries do so within a minor version only.
set(spindrift_soversion "${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}")

# The libraries find each other wherever the tree is moved, and their dependencies where they were.
list(APPEND CMAKE_INSTALL_RPATH "$ORIGIN")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
