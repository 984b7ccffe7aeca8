target_sources(SpindriftFiles PRIVATE
  bgeo.cpp
  bi4_container.cpp
  columns.cpp
  dualsphysics.cpp
  gadget2.cpp
  gsd.cpp
  hdf5_snapshot.cpp
  las.cpp
  las_layout.cpp
  laz.cpp
  records.cpp
  snapshot.cpp)

if(WIN32)
  message(STATUS "HDF5 and LAZ files will be refused, since their libraries need fork().")
  return()
endif()
target_sources(SpindriftFiles PRIVATE ../../platform/linux/child_process.cpp)

# Not find_package(HDF5): its variables and targets are those of ParaView's search, which on Debian
# wants the build for MPI. The serial build has symbol versions of its own, so both can be loaded.
find_path(SPINDRIFT_HDF5_INCLUDE_DIR hdf5.h PATH_SUFFIXES hdf5/serial)
find_library(SPINDRIFT_HDF5_LIBRARY NAMES hdf5 hdf5_serial NAMES_PER_DIR)
spindrift_use_if_found(HDF5 hdf5.h hdf5)
if(SPINDRIFT_HDF5_INCLUDE_DIR AND SPINDRIFT_HDF5_LIBRARY)
  target_sources(SpindriftFiles PRIVATE hdf5_file.cpp)
endif()

# LASzip 3.5's header expects its own folder on the include path.
find_path(SPINDRIFT_LASZIP_INCLUDE_DIR laszip_api.h PATH_SUFFIXES laszip)
spindrift_use_if_found(LASZIP laszip_api.h laszip)
