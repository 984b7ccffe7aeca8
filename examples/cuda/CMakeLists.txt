cmake_minimum_required(VERSION 3.25)
project(SpindriftCUDAExample LANGUAGES CXX CUDA)

find_package(Spindrift REQUIRED COMPONENTS Core)

add_executable(lattice_neighbors lattice_neighbors.cu)
target_link_libraries(lattice_neighbors PRIVATE Spindrift::Core)
