# The tests that are Python scripts.
if(NOT TARGET Python3::Interpreter)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
endif()
find_program(SPINDRIFT_XVFB_RUN xvfb-run)
set(virtual_display)
if(SPINDRIFT_XVFB_RUN)
  set(virtual_display "${SPINDRIFT_XVFB_RUN}" --auto-servernum
    "--server-args=-screen 0 1600x1200x24 -noreset")
endif()

set(environment
  "PYTHONDONTWRITEBYTECODE=1"
  "SPINDRIFT_BUILD_DIR=${PROJECT_BINARY_DIR}"
  "SPINDRIFT_CMAKE=${CMAKE_COMMAND}"
  "SPINDRIFT_CUDA_COMPILER=$<$<BOOL:${SPINDRIFT_USE_CUDA}>:${CMAKE_CUDA_COMPILER}>"
  "SPINDRIFT_PYTHON_PATH=${spindrift_python_path}"
  "SPINDRIFT_REFERENCE_DATA=${SPINDRIFT_REFERENCE_DATA}"
  "SPINDRIFT_VALIDATION=$<TARGET_FILE:spindrift_validation>"
  "SPINDRIFT_VTK_DIR=${VTK_DIR}"
  "SPINDRIFT_WARNINGS_AS_ERRORS=${SPINDRIFT_WARNINGS_AS_ERRORS}"
  "SPINDRIFT_WATER_VALIDATION=$<TARGET_FILE:spindrift_water_validation>")
if(SPINDRIFT_BUILD_PLUGIN)
  find_program(SPINDRIFT_PVPYTHON pvpython REQUIRED)
  list(JOIN mpiexec " " launcher)
  list(APPEND environment ${mpi_environment}
    "PVPYTHON=${SPINDRIFT_PVPYTHON}"
    "SPINDRIFT_MPIEXEC=${launcher}"
    "SPINDRIFT_PLUGIN=$<TARGET_FILE:Spindrift>")
endif()

# Runs folder/test_name.py, as the test folder.name, with the program that follows.
function(spindrift_add_script folder name)
  add_test(NAME ${folder}.${name}
    COMMAND ${virtual_display} ${ARGN} "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/test_${name}.py")
  set_tests_properties(${folder}.${name} PROPERTIES
    ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77 RESOURCE_LOCK gpu)
endfunction()

spindrift_add_script(install packages "${Python3_EXECUTABLE}")
spindrift_add_script(install git "${Python3_EXECUTABLE}")
set_tests_properties(install.git PROPERTIES TIMEOUT 1800)

if(SPINDRIFT_WRAP_PYTHON)
  spindrift_add_script(python package "${Python3_EXECUTABLE}")
  set_property(TEST python.package APPEND PROPERTY
    ENVIRONMENT_MODIFICATION "PYTHONPATH=path_list_prepend:${spindrift_python_path}")
endif()

if(SPINDRIFT_BUILD_PLUGIN)
  foreach(name IN ITEMS
      analyses dam_break demo in_pipelines projections proxies public_names reader reference_analyses
      reference_clouds reference_files reference_runs states validation water
      water_simulation)
    spindrift_add_script(paraview ${name} "${SPINDRIFT_PVPYTHON}" --disable-registry)
  endforeach()
  spindrift_add_script(paraview descriptions "${SPINDRIFT_PVPYTHON}" --disable-registry)
  spindrift_add_script(released stored "${SPINDRIFT_PVPYTHON}" --disable-registry)
  spindrift_add_script(pipelines random "${Python3_EXECUTABLE}")
  spindrift_add_script(paraview examples "${Python3_EXECUTABLE}")
  spindrift_add_script(paraview manual "${Python3_EXECUTABLE}")
  if(mpiexec)
    spindrift_add_script(paraview parallel "${Python3_EXECUTABLE}")
    spindrift_add_script(paraview reader_on_ranks "${Python3_EXECUTABLE}")
    spindrift_add_script(paraview water_on_ranks "${Python3_EXECUTABLE}")
  endif()
  if(TARGET SpindriftPortable)
    set(portable "$<TARGET_FILE_DIR:SpindriftPortable>/..")
    list(APPEND environment "SPINDRIFT_PORTABLE_PLUGIN=${portable}/Spindrift.py")
    spindrift_add_script(paraview portable "${Python3_EXECUTABLE}")
    # The same scripts, as the tests portable.name.
    foreach(test IN ITEMS paraview/analyses paraview/dam_break paraview/descriptions
        paraview/in_pipelines paraview/projections paraview/proxies paraview/public_names
        paraview/reader paraview/reference_analyses paraview/reference_clouds
        paraview/reference_files paraview/reference_runs paraview/states paraview/water
        paraview/water_simulation released/stored)
      cmake_path(GET test FILENAME name)
      string(REPLACE / /test_ script ${test})
      add_test(NAME portable.${name} COMMAND ${virtual_display} "${SPINDRIFT_PVPYTHON}"
        --disable-registry "${CMAKE_CURRENT_SOURCE_DIR}/${script}.py")
      set_tests_properties(portable.${name} PROPERTIES SKIP_RETURN_CODE 77 RESOURCE_LOCK gpu
        ENVIRONMENT "${environment};SPINDRIFT_PLUGIN=${portable}/Spindrift.py"
        ENVIRONMENT_MODIFICATION "PYTHONPATH=path_list_prepend:${portable}/mend")
    endforeach()
  endif()
  if(SPINDRIFT_USE_QT)
    if(ParaView_VERSION VERSION_LESS 6 AND PARAVIEW_QT_MAJOR_VERSION GREATER 5)
      list(APPEND environment SPINDRIFT_NO_HELP=1)
    endif()
    spindrift_add_script(gui sessions "${Python3_EXECUTABLE}")
  endif()
endif()
