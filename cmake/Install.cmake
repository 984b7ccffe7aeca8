# All that VTK's and ParaView's functions do not install by themselves.
include(CMakePackageConfigHelpers)

install(TARGETS SpindriftCore EXPORT SpindriftCore
  FILE_SET HEADERS DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(TARGETS SpindriftFiles SpindriftC EXPORT SpindriftCore)
install(EXPORT SpindriftCore NAMESPACE Spindrift::
  FILE SpindriftCore-targets.cmake DESTINATION "${spindrift_cmake_dir}")
# VTK exports the filters from the build tree too, and they link the engine.
export(EXPORT SpindriftCore NAMESPACE Spindrift::
  FILE "${PROJECT_BINARY_DIR}/${spindrift_cmake_dir}/SpindriftCore-targets.cmake")

# What spindrift_add_analysis() compiles an outside analysis with. These headers are not an interface.
install(DIRECTORY core/base core/search core/analyses DESTINATION "${spindrift_internal_dir}/core"
  FILES_MATCHING PATTERN *.h PATTERN mesh EXCLUDE PATTERN nearest EXCLUDE)
install(DIRECTORY cpu cuda DESTINATION "${spindrift_internal_dir}"
  FILES_MATCHING PATTERN *.h PATTERN *.cuh)
install(FILES cmake/AnalysisOnCpu.cpp.in cmake/AnalysisOnGpu.cu.in cmake/SpindriftAnalysis.cmake
  DESTINATION "${spindrift_cmake_dir}")
file(RELATIVE_PATH spindrift_to_internal_dir "/${spindrift_cmake_dir}" "/${spindrift_internal_dir}")

set(spindrift_config "${PROJECT_BINARY_DIR}/${spindrift_cmake_dir}/SpindriftConfig")
configure_file("${CMAKE_CURRENT_LIST_DIR}/SpindriftConfig.cmake.in" "${spindrift_config}.cmake" @ONLY)
write_basic_package_version_file("${spindrift_config}Version.cmake" COMPATIBILITY AnyNewerVersion)
install(FILES "${spindrift_config}.cmake" "${spindrift_config}Version.cmake"
  DESTINATION "${spindrift_cmake_dir}")

install(DIRECTORY data docs examples DESTINATION "${spindrift_data_dir}"
  PATTERN __pycache__ EXCLUDE)
install(FILES LICENSE README.md DESTINATION "${spindrift_data_dir}")
