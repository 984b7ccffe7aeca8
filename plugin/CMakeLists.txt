include("${PROJECT_SOURCE_DIR}/cmake/Proxies.cmake")

set(qt_arguments)
if(SPINDRIFT_USE_QT)
  include(qt/Widgets.cmake)
  set(qt_arguments UI_INTERFACES ${qt_interfaces} SOURCES ${qt_sources}
    UI_RESOURCES "${qt_icons}")
endif()

paraview_add_plugin(Spindrift
  VERSION "${PROJECT_VERSION}"
  REQUIRED_ON_CLIENT
  REQUIRED_ON_SERVER
  MODULES Spindrift::Filters Spindrift::Remoting
  MODULE_FILES remoting/vtk.module
  SERVER_MANAGER_XML ${proxy_files}
  # Without this dependency, the help pages are not rebuilt when the XML changes.
  DOCUMENTATION_DEPENDENCIES ${proxy_files}
  ${qt_arguments})

if(SPINDRIFT_USE_QT)
  target_include_directories(Spindrift PRIVATE qt "${CMAKE_CURRENT_BINARY_DIR}")
  target_link_libraries(Spindrift PRIVATE
    Spindrift::Filters ParaView::pqApplicationComponents ParaView::pqComponents)
endif()
