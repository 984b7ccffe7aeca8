cmake_dependent_option(SPINDRIFT_USE_QT "Build the plugin's Qt widgets" ON PARAVIEW_USE_QT OFF)

paraview_plugin_scan(
  PLUGIN_FILES "${PROJECT_SOURCE_DIR}/plugin/paraview.plugin"
  PROVIDES_PLUGINS spindrift_plugins
  ENABLE_BY_DEFAULT ON
  HIDE_PLUGINS_FROM_CACHE ON)
paraview_plugin_build(
  PLUGINS ${spindrift_plugins}
  LIBRARY_DESTINATION lib)
