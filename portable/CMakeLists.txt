# The portable plugin: the sources of filters/, compiled against stand-ins for VTK's classes.
if(NOT TARGET Python3::Module)
  find_package(Python3 3.9 COMPONENTS Interpreter Development.Module)
endif()
if(NOT TARGET Python3::Module OR Python3_SOABI MATCHES "[0-9]t-")
  message(WARNING "The portable plugin is left out. It needs the headers of a Python with a GIL.")
  return()
endif()

include(../filters/Sources.cmake)
include(../cmake/Proxies.cmake)
list(TRANSFORM spindrift_classes APPEND .cxx OUTPUT_VARIABLE filter_sources)
list(APPEND filter_sources ${spindrift_filter_sources})
list(TRANSFORM filter_sources PREPEND ../filters/)

# Each header of VTK's that a filter includes becomes one line, which includes the stand-ins.
file(GLOB_RECURSE scanned ../filters/*.h ../filters/*.cpp ../filters/*.cxx)
set(headers SpindriftFiltersModule.h)
foreach(source IN LISTS scanned)
  file(STRINGS "${source}" lines REGEX "^#include <vtk")
  list(TRANSFORM lines REPLACE ".*<(.*)>.*" "\\1")
  list(APPEND headers ${lines})
endforeach()
list(REMOVE_DUPLICATES headers)
foreach(header IN LISTS headers)
  file(CONFIGURE OUTPUT "include/${header}" CONTENT "#include \"portable/vtk/all.h\"\n")
endforeach()

# Each class gets the commands of its proxies, and those that ParaView calls without being told.
set(commands_of_vtkParticleFileReader
  CanReadFile GetNumberOfPointArrays GetPointArrayName GetPointArrayStatus)
set(classes)
set(all_xml)
foreach(proxy_file IN LISTS proxy_files)
  file(READ "${proxy_file}" xml)
  string(APPEND all_xml "${xml}")
  string(REGEX MATCHALL "[ _](class|command|post_creation)=\"[A-Za-z]+" attributes "${xml}")
  foreach(attribute IN LISTS attributes)
    string(REGEX REPLACE ".*\"" "" name "${attribute}")
    if(attribute MATCHES "class=")
      set(class ${name})
      list(APPEND classes ${name})
    elseif(NOT name MATCHES "^(SetInputArrayToProcess|(Set|Add)InputConnection)$")
      list(APPEND commands_of_${class} ${name})
    endif()
  endforeach()
endforeach()
list(REMOVE_DUPLICATES classes)
foreach(class IN LISTS classes)
  string(APPEND class_includes "#include \"${class}.h\"\n")
  string(APPEND class_entries
    "    { \"${class}\", { []() -> Algorithm* { return ${class}::New(); }, {\n")
  list(REMOVE_DUPLICATES commands_of_${class})
  foreach(name IN LISTS commands_of_${class})
    string(APPEND class_entries "      SPINDRIFT_COMMAND(${class}, ${name}),\n")
  endforeach()
  string(APPEND class_entries "    } } },\n")
endforeach()
configure_file(commands.cpp.in commands.cpp @ONLY)

add_library(SpindriftPortableFilters OBJECT ${filter_sources} "${CMAKE_CURRENT_BINARY_DIR}/commands.cpp")
# The linter sees these sources once, with the real VTK.
set_target_properties(SpindriftPortableFilters PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
spindrift_set_compile_options(SpindriftPortableFilters)
target_include_directories(SpindriftPortableFilters PUBLIC ../filters "${CMAKE_CURRENT_BINARY_DIR}/include")
target_link_libraries(SpindriftPortableFilters PUBLIC SpindriftCore SpindriftFiles)

add_library(SpindriftPortable MODULE module.cpp python.cpp substitutes.cpp
  vtk/algorithm.cpp vtk/arrays.cpp vtk/classes.cpp vtk/object.cpp vtk/utilities.cpp)
spindrift_set_compile_options(SpindriftPortable)
set_source_files_properties(module.cpp python.cpp vtk/algorithm.cpp vtk/object.cpp PROPERTIES
  COMPILE_DEFINITIONS Py_LIMITED_API=0x03090000)
target_link_libraries(SpindriftPortable PRIVATE SpindriftPortableFilters Python3::Module ${CMAKE_DL_LIBS})
target_link_options(SpindriftPortable PRIVATE
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")

# The build tree has the folder as `python -m spindrift paraview` writes it.
set(folder "${CMAKE_CURRENT_BINARY_DIR}/plugin")
set_target_properties(SpindriftPortable PROPERTIES
  PREFIX "" OUTPUT_NAME _filters SUFFIX .abi3.so LIBRARY_OUTPUT_DIRECTORY "${folder}/lib")
file(CONFIGURE OUTPUT "${folder}/lib/proxies.xml"
  CONTENT "<Proxies version=\"@PROJECT_VERSION@\">\n@all_xml@</Proxies>\n" @ONLY)
configure_file(Spindrift.py "${folder}/Spindrift.py" COPYONLY)
configure_file(sitecustomize.py "${folder}/mend/sitecustomize.py" COPYONLY)

if(SKBUILD)
  install(TARGETS SpindriftPortable DESTINATION spindrift COMPONENT wheel)
  install(FILES "${folder}/lib/proxies.xml" Spindrift.py sitecustomize.py
    DESTINATION spindrift/portable COMPONENT wheel)
endif()
