# Writes each proxy's XML into the current binary folder, and lists the files in proxy_files.
# The text of xml/shared/name.xml replaces @name@ in the proxies' XML, and in later fragments.
set(xml_dir "${PROJECT_SOURCE_DIR}/xml")
foreach(fragment IN ITEMS automatic_values box dimension failed_updates forecast kernel
    device field_properties input pair_properties resample_properties search_properties sph_properties
    solver_properties)
  file(READ "${xml_dir}/shared/${fragment}.xml" text)
  string(CONFIGURE "${text}" ${fragment} @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${xml_dir}/shared/${fragment}.xml")
endforeach()

set(proxy_files)
foreach(proxy IN LISTS spindrift_proxies)
  configure_file("${xml_dir}/${proxy}.xml" "${proxy}.xml" @ONLY)
  list(APPEND proxy_files "${CMAKE_CURRENT_BINARY_DIR}/${proxy}.xml")
endforeach()
