# All that VTK's and ParaView's functions do not install by themselves.
include(CMakePackageConfigHelpers)

install(TARGETS SpindriftCore EXPORT SpindriftCore
  FILE_SET HEADERS DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT SpindriftCore NAMESPACE Spindrift::
  FILE SpindriftCore-targets.cmake DESTINATION "${spindrift_cmake_dir}")
# VTK exports the filters from the build tree too, and they link the engine.
export(EXPORT SpindriftCore NAMESPACE Spindrift::
  FILE "${PROJECT_BINARY_DIR}/${spindrift_cmake_dir}/SpindriftCore-targets.cmake")

set(spindrift_config "${PROJECT_BINARY_DIR}/${spindrift_cmake_dir}/SpindriftConfig")
configure_file("${CMAKE_CURRENT_LIST_DIR}/SpindriftConfig.cmake.in" "${spindrift_config}.cmake" @ONLY)
write_basic_package_version_file("${spindrift_config}Version.cmake" COMPATIBILITY AnyNewerVersion)
install(FILES "${spindrift_config}.cmake" "${spindrift_config}Version.cmake"
  DESTINATION "${spindrift_cmake_dir}")

install(DIRECTORY data docs examples DESTINATION "${spindrift_data_dir}"
  PATTERN __pycache__ EXCLUDE)
install(FILES LICENSE README.md DESTINATION "${spindrift_data_dir}")
