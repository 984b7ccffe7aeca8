#!/usr/bin/env bash
set -euo pipefail

# conda's compilers set CMAKE_ARGS, which keeps CMake from finding the system's libraries.
read -ra conda_arguments <<<"$CMAKE_ARGS"
cmake --preset cpu "${conda_arguments[@]}" \
  -DSPINDRIFT_BUILD_PLUGIN="$BUILD_PLUGIN" \
  -DSPINDRIFT_BUILD_TESTING=OFF \
  -DPython3_EXECUTABLE="$PYTHON"
cmake --build --preset cpu --parallel "$CPU_COUNT"
cmake --install build/cpu --strip

if [[ $BUILD_PLUGIN == ON ]]; then
  for step in activate deactivate; do
    install -D --mode=644 "$RECIPE_DIR/$step.sh" "$PREFIX/etc/conda/$step.d/spindrift.sh"
  done
fi
