# shellcheck shell=sh
# Takes out Spindrift's folder alone, so that what the user or another package added stays.
PV_PLUGIN_PATH=$(printf '%s\n' "${PV_PLUGIN_PATH:-}" | tr : '\n' |
  { grep -vxF "$CONDA_PREFIX/lib/Spindrift" || true; } | paste -sd : -)
[ -n "$PV_PLUGIN_PATH" ] || unset PV_PLUGIN_PATH
