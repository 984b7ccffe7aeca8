include(Sources.cmake)
vtk_module_add_module(Spindrift::Filters
  CLASSES ${spindrift_classes}
  SOURCES ${spindrift_filter_sources} ${spindrift_native_sources})
vtk_module_link(Spindrift::Filters PRIVATE Spindrift::Core Spindrift::Files)
get_target_property(library Spindrift::Filters ALIASED_TARGET)
spindrift_set_compile_options(${library})
