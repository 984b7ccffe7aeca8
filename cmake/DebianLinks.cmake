# Adds to a .deb the links through which Debian's ParaView and Python find Spindrift by themselves.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

set(prefix "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}")

function(link_from folder target)
  file(MAKE_DIRECTORY "${folder}")
  file(RELATIVE_PATH relative "${folder}" "${target}")
  cmake_path(GET target FILENAME name)
  file(CREATE_LINK "${relative}" "${folder}/${name}" SYMBOLIC)
endfunction()

# The only folder that ParaView searches unasked is the one beside its programs.
link_from("${prefix}/bin/plugins" "${prefix}/${CPACK_SPINDRIFT_LIBDIR}/Spindrift")

file(GLOB package "${prefix}/${CPACK_SPINDRIFT_LIBDIR}/python3*/site-packages/spindrift")
if(package)
  link_from("${prefix}/lib/python3/dist-packages" "${package}")
endif()
