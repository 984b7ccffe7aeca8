# Sets qt_interfaces and qt_sources, for paraview_add_plugin.
set(qt_interfaces)
set(qt_sources qt/pqSpindriftDamBreakViews.cxx)

# `type` is what a property's panel_widget attribute names.
function(spindrift_add_property_widget class type)
  paraview_plugin_add_property_widget(KIND WIDGET TYPE ${type} CLASS_NAME ${class}
    INTERFACES interfaces SOURCES sources)
  set(qt_interfaces ${qt_interfaces} ${interfaces} PARENT_SCOPE)
  set(qt_sources ${qt_sources} ${sources} qt/${class}.cxx qt/${class}.h PARENT_SCOPE)
endfunction()

spindrift_add_property_widget(pqSpindriftEntryListWidget spindrift_entry_list)
spindrift_add_property_widget(pqSpindriftRunSizeWidget spindrift_run_size)
