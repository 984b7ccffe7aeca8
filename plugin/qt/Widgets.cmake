# Sets qt_interfaces, qt_sources and qt_icons, for paraview_add_plugin.

# Each registered proxy gets an icon and a toolbar button, with the group and label from its XML.
# A reader's XML name starts with z (see xml/ParticleFileReader.xml).
set(icons)
set(buttons)
foreach(proxy IN LISTS spindrift_proxies)
  file(READ "${xml_dir}/${proxy}.xml" text)
  if(NOT text MATCHES "<ProxyGroup name=\"([a-z]+)\">[ \n]*<SourceProxy name=\"(z?${proxy})\"[^>]* label=\"([^\"]+)\"")
    message(FATAL_ERROR "xml/${proxy}.xml must define the proxy ${proxy}, with a label, first in its group.")
  endif()
  string(APPEND buttons "{ \"${CMAKE_MATCH_1}\", \"${proxy}\", \"${CMAKE_MATCH_2}\", \"${CMAKE_MATCH_3}\" },\n")
  string(APPEND icons "<file alias=\"${proxy}.svg\">${CMAKE_CURRENT_LIST_DIR}/icons/${proxy}.svg</file>\n")
endforeach()
file(CONFIGURE OUTPUT pqSpindriftButtons.inc CONTENT "${buttons}")
set(qt_icons "${CMAKE_CURRENT_BINARY_DIR}/Spindrift.qrc")
file(CONFIGURE OUTPUT "${qt_icons}" CONTENT "<RCC><qresource prefix=\"/Spindrift\">\n${icons}</qresource></RCC>\n")

paraview_plugin_add_toolbar(CLASS_NAME pqSpindriftToolBar
  INTERFACES qt_interfaces SOURCES qt_sources)

foreach(name IN ITEMS
    Colors Displays DryRun NoteWidget ParticleViews SmoothingLength SolverViews ToolBar)
  list(APPEND qt_sources qt/pqSpindrift${name}.cxx qt/pqSpindrift${name}.h)
endforeach()

# `type` is the value of the attribute that selects this class in the XML. A third argument gives
# another kind of class than WIDGET.
function(spindrift_add_property_widget class type)
  set(kinds ${ARGN} WIDGET)
  list(GET kinds 0 kind)
  paraview_plugin_add_property_widget(KIND ${kind} TYPE ${type} CLASS_NAME ${class}
    INTERFACES interfaces SOURCES sources)
  set(qt_interfaces ${qt_interfaces} ${interfaces} PARENT_SCOPE)
  set(qt_sources ${qt_sources} ${sources} qt/${class}.cxx qt/${class}.h PARENT_SCOPE)
endfunction()

spindrift_add_property_widget(pqSpindriftAutomaticValuesWidget spindrift_automatic_values)
spindrift_add_property_widget(pqSpindriftAxesWidget spindrift_axes)
spindrift_add_property_widget(pqSpindriftEntryListWidget spindrift_entry_list)
spindrift_add_property_widget(pqSpindriftFileSummaryWidget spindrift_file_summary)
spindrift_add_property_widget(pqSpindriftForecastWidget spindrift_forecast)
spindrift_add_property_widget(pqSpindriftPlacesWidget spindrift_places GROUP_WIDGET)
spindrift_add_property_widget(pqSpindriftProjectionWidget spindrift_projection)
spindrift_add_property_widget(pqSpindriftRadiusWidget spindrift_radius)
spindrift_add_property_widget(pqSpindriftRunReportWidget spindrift_run_report)
spindrift_add_property_widget(pqSpindriftRunSizeWidget spindrift_run_size)
spindrift_add_property_widget(pqSpindriftSlicePlaneWidget spindrift_slice_plane GROUP_WIDGET)
spindrift_add_property_widget(pqSpindriftTimeTableWidget spindrift_time_table)
spindrift_add_property_widget(pqSpindriftTypeListWidget spindrift_type_list)
spindrift_add_property_widget(pqSpindriftUnitDecorator spindrift_unit WIDGET_DECORATOR)
spindrift_add_property_widget(pqSpindriftWaterCaseWidget spindrift_water_case)
