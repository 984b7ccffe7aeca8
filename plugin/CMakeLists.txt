# The text of xml/shared/name.xml replaces @name@ in the proxies' XML, and in later fragments.
set(xml_dir "${PROJECT_SOURCE_DIR}/xml")
foreach(fragment IN ITEMS automatic_values box dimension failed_updates forecast kernel
    device field_properties input pair_properties resample_properties search_properties sph_properties)
  file(READ "${xml_dir}/shared/${fragment}.xml" text)
  string(CONFIGURE "${text}" ${fragment} @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${xml_dir}/shared/${fragment}.xml")
endforeach()

set(proxy_files)
foreach(proxy IN LISTS spindrift_proxies)
  configure_file("${xml_dir}/${proxy}.xml" "${proxy}.xml" @ONLY)
  list(APPEND proxy_files "${CMAKE_CURRENT_BINARY_DIR}/${proxy}.xml")
endforeach()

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
