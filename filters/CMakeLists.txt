vtk_module_add_module(Spindrift::Filters
  CLASSES
    vtkNeighborPairsFilter
    vtkSPHDensityFilter
    vtkSpindriftFilter
    vtkSpindriftSPHFilter
  SOURCES
    arrays.cpp
    field_data.cpp
    pair_lines.cpp
    particle_set.cpp)
vtk_module_link(Spindrift::Filters PRIVATE Spindrift::Core)
spindrift_set_compile_options(Filters)
