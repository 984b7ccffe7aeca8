# shellcheck shell=sh
export PV_PLUGIN_PATH="$CONDA_PREFIX/lib/Spindrift${PV_PLUGIN_PATH:+:$PV_PLUGIN_PATH}"
