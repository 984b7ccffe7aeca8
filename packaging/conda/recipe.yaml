# Builds spindrift-vtk or spindrift-paraview, as the variant file vtk.yaml or paraview.yaml says.
context:
  version: "0.2.0"

package:
  name: spindrift-${{ application }}
  version: ${{ version }}

source:
  path: ../..

build:
  number: 0
  script:
    file: build.sh
    env:
      BUILD_PLUGIN: ${{ "ON" if application == "paraview" else "OFF" }}

requirements:
  build:
    - ${{ compiler("c") }}
    - ${{ compiler("cxx") }}
    - ${{ stdlib("c") }}
    - cmake >=3.25
    - ninja
    - if: application == "paraview"
      # ParaView 5.11 takes OpenGL from the system, and its libxcb is too old for libgl-devel.
      then: mesa-libgl-devel-conda-x86_64
  host:
    - python
    - tbb-devel
    - libhwy
    - libiconv
    - zlib
    - bzip2
    - liblzma-devel
    - zstd
    - hdf5
    - laszip
    - if: application == "paraview"
      then:
        - paraview
        # ParaView's CMake files look for these, and its package does not bring them.
        - boost-cpp 1.78.*
        - cli11
        - eigen
        - nlohmann_json
      # VTK's CMake files need more than vtk-base holds.
      else: vtk
  run:
    - python
    - numpy
    # Its package does not add itself, as the other libraries' do.
    - ${{ pin_compatible("laszip") }}
    - if: application == "paraview"
      # The plugin's widgets need a ParaView with Qt.
      then: paraview * *_qt
  run_constraints:
    # The two packages hold the same files, built against different VTKs.
    - spindrift-${{ "vtk" if application == "paraview" else "paraview" }} <0a0

tests:
  - script:
      - python "$PREFIX/share/spindrift/examples/python/plain_vtk.py"
      - if: application == "paraview"
        then: pvpython -c "from paraview.simple import SPHDensity"

about:
  summary: Exact particle neighbors and SPH, for ParaView and VTK
  license: BSD-3-Clause
  license_file: LICENSE
