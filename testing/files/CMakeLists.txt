find_package(ZLIB REQUIRED)

add_executable(spindrift_file_tests
  fuzz.cpp
  lammps_dump_test.cpp
  opening_test.cpp
  ply_test.cpp
  sample_files.cpp
  series_test.cpp
  table_test.cpp
  xyz_test.cpp)
target_link_libraries(spindrift_file_tests PRIVATE Spindrift::Files GTest::gmock_main ZLIB::ZLIB)
target_compile_definitions(spindrift_file_tests PRIVATE
  "SPINDRIFT_REFERENCE_DATA=\"${SPINDRIFT_REFERENCE_DATA}\"")
spindrift_set_test_options(spindrift_file_tests)
gtest_discover_tests(spindrift_file_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES TEST_PREFIX files.)

add_executable(spindrift_summarize_file summarize.cpp)
target_link_libraries(spindrift_summarize_file PRIVATE Spindrift::Files)
spindrift_set_compile_options(spindrift_summarize_file)
add_subdirectory(binary)

add_executable(spindrift_time_reading ../benchmarks/time_reading.cpp)
target_link_libraries(spindrift_time_reading PRIVATE Spindrift::Files)
spindrift_set_compile_options(spindrift_time_reading)
