cmake_dependent_option(SPINDRIFT_USE_QT "Build the plugin's Qt widgets" ON PARAVIEW_USE_QT OFF)

paraview_plugin_scan(
  PLUGIN_FILES "${PROJECT_SOURCE_DIR}/plugin/paraview.plugin"
  PROVIDES_PLUGINS spindrift_plugins
  ENABLE_BY_DEFAULT ON
  HIDE_PLUGINS_FROM_CACHE ON)
block()
  # ParaView takes the plugin to lie within the top-level project.
  set(CMAKE_SOURCE_DIR "${PROJECT_SOURCE_DIR}")
  set(CMAKE_BINARY_DIR "${PROJECT_BINARY_DIR}")
  paraview_plugin_build(PLUGINS ${spindrift_plugins})
endblock()
