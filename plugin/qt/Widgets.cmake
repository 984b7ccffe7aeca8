# Sets qt_interfaces and qt_sources, for paraview_add_plugin.
paraview_plugin_add_toolbar(CLASS_NAME pqSpindriftToolBar
  INTERFACES qt_interfaces SOURCES qt_sources)

foreach(name IN ITEMS
    DamBreakViews Displays DryRun NoteWidget ParticleViews SmoothingLength ToolBar)
  list(APPEND qt_sources qt/pqSpindrift${name}.cxx qt/pqSpindrift${name}.h)
endforeach()

# `type` is what a property's panel_widget attribute names.
function(spindrift_add_property_widget class type)
  paraview_plugin_add_property_widget(KIND WIDGET TYPE ${type} CLASS_NAME ${class}
    INTERFACES interfaces SOURCES sources)
  set(qt_interfaces ${qt_interfaces} ${interfaces} PARENT_SCOPE)
  set(qt_sources ${qt_sources} ${sources} qt/${class}.cxx qt/${class}.h PARENT_SCOPE)
endfunction()

spindrift_add_property_widget(pqSpindriftEntryListWidget spindrift_entry_list)
spindrift_add_property_widget(pqSpindriftForecastWidget spindrift_forecast)
spindrift_add_property_widget(pqSpindriftRadiusWidget spindrift_radius)
spindrift_add_property_widget(pqSpindriftRunReportWidget spindrift_run_report)
spindrift_add_property_widget(pqSpindriftRunSizeWidget spindrift_run_size)
