# The libraries of the Python wheel, which lie in its package. pyproject.toml has the rest.
set(libraries SpindriftC SpindriftCore SpindriftFiles)

# A wheel cannot hold links, so each library gets one file name. The names differ from those of an
# installed Spindrift, whose libraries may be loaded into the same process.
set_property(TARGET ${libraries} PROPERTY VERSION)
set_property(TARGET ${libraries} PROPERTY SOVERSION)
set_target_properties(SpindriftCore PROPERTIES OUTPUT_NAME SpindriftWheelCore)
set_target_properties(SpindriftFiles PROPERTIES OUTPUT_NAME SpindriftWheelFiles)
install(TARGETS ${libraries} LIBRARY DESTINATION spindrift COMPONENT wheel
  FILE_SET HEADERS EXCLUDE_FROM_ALL)
