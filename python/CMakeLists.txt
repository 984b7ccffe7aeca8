cmake_dependent_option(SPINDRIFT_WRAP_PYTHON "Build the Python package" ${PROJECT_IS_TOP_LEVEL}
  "VTK_WRAP_PYTHON;TARGET VTK::WrappingPythonCore" OFF)
if(NOT SPINDRIFT_WRAP_PYTHON)
  return()
endif()

set(site_packages
  "${CMAKE_INSTALL_LIBDIR}/python${Python3_VERSION_MAJOR}.${Python3_VERSION_MINOR}/site-packages")
vtk_module_wrap_python(
  MODULES Spindrift::Filters
  PYTHON_PACKAGE spindrift
  MODULE_DESTINATION "${site_packages}"
  LIBRARY_DESTINATION "${CMAKE_INSTALL_LIBDIR}"
  BUILD_STATIC OFF
  INSTALL_HEADERS OFF)

list(JOIN spindrift_classes ", " class_names)
list(JOIN spindrift_classes "\", \"" quoted_class_names)
set(package "${CMAKE_BINARY_DIR}/${site_packages}/spindrift")
configure_file(__init__.py.in "${package}/__init__.py" @ONLY)

# The wheel's modules. Its __init__.py needs NumPy, so here it is imported only on demand.
file(GLOB modules CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/spindrift" spindrift/*.py)
set(files "${package}/__init__.py" "${package}/libSpindriftC.so.1")
foreach(module IN LISTS modules)
  string(REPLACE __init__ _for_arrays name ${module})
  configure_file(spindrift/${module} "${package}/${name}" COPYONLY)
  list(APPEND files "${package}/${name}")
endforeach()
file(CREATE_LINK ../../../libSpindriftC.so.1 "${package}/libSpindriftC.so.1" SYMBOLIC)
install(FILES ${files} DESTINATION "${site_packages}/spindrift")
set(spindrift_python_path "${CMAKE_BINARY_DIR}/${site_packages}" PARENT_SCOPE)
