# A fragment xml/shared/name.xml stands in the proxies as @name@.
set(xml_dir "${PROJECT_SOURCE_DIR}/xml")
foreach(fragment IN ITEMS input search_properties sph_properties)
  file(READ "${xml_dir}/shared/${fragment}.xml" ${fragment})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${xml_dir}/shared/${fragment}.xml")
endforeach()

set(proxy_files)
foreach(proxy IN ITEMS NeighborPairs SPHDensity)
  configure_file("${xml_dir}/${proxy}.xml" "${proxy}.xml" @ONLY)
  list(APPEND proxy_files "${CMAKE_CURRENT_BINARY_DIR}/${proxy}.xml")
endforeach()

paraview_add_plugin(Spindrift
  VERSION "${PROJECT_VERSION}"
  REQUIRED_ON_CLIENT
  REQUIRED_ON_SERVER
  MODULES Spindrift::Filters
  SERVER_MANAGER_XML ${proxy_files})
