# Release 0.1 had its public headers in core/ and engine/. Each of those paths forwards to the header
# in spindrift/ that has its names now.
set(released_headers
  core/error.h=errors.h
  core/fields.h=fields.h
  core/flow/results.h=dam_break_results.h
  core/flow/setup.h=dam_break_setup.h
  core/parameters.h=parameters.h
  core/portability.h=portability.h
  core/span.h=span.h
  engine/all_gather.h=all_gather.h
  engine/backend_choice.h=execution.h
  engine/dam_break.h=dam_break.h
  engine/dam_break_plan.h=dam_break_plan.h
  engine/host_tools.h=host_tools.h
  engine/neighbor_search.h=neighbor_search.h
  engine/radius_estimate.h=radius_estimate.h
  engine/spindrift.h=spindrift.h
  engine/workspace.h=workspace.h)

set(for_build "${PROJECT_BINARY_DIR}/released_headers/build")
set(for_install "${PROJECT_BINARY_DIR}/released_headers/install")
foreach(entry IN LISTS released_headers)
  string(REGEX MATCH "(.*)=(.*)" entry "${entry}")
  set(released "${CMAKE_MATCH_1}")
  set(current "${CMAKE_MATCH_2}")
  file(CONFIGURE OUTPUT "${for_build}/${released}" CONTENT "#include <spindrift/${current}>\n")
  # A relative path needs no include folder that release 0.1 did not.
  cmake_path(GET released PARENT_PATH folder)
  file(RELATIVE_PATH current "/spindrift/${folder}" "/spindrift/${current}")
  file(CONFIGURE OUTPUT "${for_install}/${released}" CONTENT "#include \"${current}\"\n")
endforeach()

install(DIRECTORY "${for_install}/" DESTINATION "${spindrift_include_dir}")
foreach(folder IN ITEMS "" /engine)
  target_include_directories(SpindriftCore INTERFACE
    "$<BUILD_INTERFACE:${for_build}${folder}>" "$<INSTALL_INTERFACE:${spindrift_include_dir}${folder}>")
endforeach()
