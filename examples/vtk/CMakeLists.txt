cmake_minimum_required(VERSION 3.25)
project(SpindriftVTKExample LANGUAGES C CXX)

find_package(Spindrift REQUIRED COMPONENTS Filters)

add_executable(dam_break_density dam_break_density.cpp)
target_link_libraries(dam_break_density PRIVATE Spindrift::Filters)
