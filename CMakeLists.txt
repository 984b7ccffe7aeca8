cmake_minimum_required(VERSION 3.25)
# ParaView's package looks for MPI and HDF5, which need C.
project(Spindrift VERSION 0.1.0 LANGUAGES C CXX)

include(GNUInstallDirs)
include(cmake/Options.cmake)
include(cmake/CompilerSettings.cmake)

add_subdirectory(engine)
if(SPINDRIFT_BUILD_FILTERS)
  include(cmake/FiltersModule.cmake)
endif()
if(SPINDRIFT_BUILD_PLUGIN)
  include(cmake/Plugin.cmake)
endif()
if(SPINDRIFT_BUILD_TESTING)
  enable_testing()
  add_subdirectory(testing)
endif()
