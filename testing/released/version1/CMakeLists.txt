cmake_minimum_required(VERSION 3.25)
project(SpindriftVersion1Names LANGUAGES C CXX)

find_package(Spindrift REQUIRED COMPONENTS Core Filters)

add_executable(engine_names engine_names.cpp)
target_link_libraries(engine_names PRIVATE Spindrift::Core)
add_executable(filter_names filter_names.cpp)
target_link_libraries(filter_names PRIVATE Spindrift::Filters)
