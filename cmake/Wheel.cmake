# The libraries of the Python wheel, which lie in its package. pyproject.toml has the rest.

# A wheel cannot hold links, so these two get one file name each. The names differ from those of an
# installed Spindrift, whose libraries may be loaded into the same process.
set_property(TARGET SpindriftCore SpindriftFiles PROPERTY VERSION)
set_property(TARGET SpindriftCore SpindriftFiles PROPERTY SOVERSION)
set_target_properties(SpindriftCore PROPERTIES OUTPUT_NAME SpindriftWheelCore)
set_target_properties(SpindriftFiles PROPERTIES OUTPUT_NAME SpindriftWheelFiles)
install(TARGETS SpindriftC SpindriftCore SpindriftFiles
  LIBRARY DESTINATION spindrift COMPONENT wheel NAMELINK_COMPONENT links
  FILE_SET HEADERS EXCLUDE_FROM_ALL)
