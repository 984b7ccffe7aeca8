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
set(init "${CMAKE_BINARY_DIR}/${site_packages}/spindrift/__init__.py")
configure_file(__init__.py.in "${init}" @ONLY)
install(FILES "${init}" DESTINATION "${site_packages}/spindrift")
set(spindrift_python_path "${CMAKE_BINARY_DIR}/${site_packages}" PARENT_SCOPE)
