vtk_module_add_module(Spindrift::Filters
  CLASSES
    vtkDamBreakSource
    vtkNeighborPairsFilter
    vtkSPHDensityFilter
    vtkSpindriftFilter
    vtkSpindriftSPHFilter
  SOURCES
    arrays.cpp
    dam_break_outputs.cpp
    field_data.cpp
    memory.cpp
    pair_lines.cpp
    particle_set.cpp
    update.cpp)
vtk_module_link(Spindrift::Filters PRIVATE Spindrift::Core)
spindrift_set_compile_options(Filters)
