<IntVectorProperty name="Device" command="SetDevice" number_of_elements="1" default_values="-1" panel_visibility="advanced">
  <Documentation>
    The number of the GPU to use. With -1, a single process takes the GPU that it has chosen last, at
    first GPU 0, and under MPI the ranks of a machine take its GPUs in turn. A dam break, and the
    sorted particles of SPH Resample, stay on the GPU where they started.
  </Documentation>
</IntVectorProperty>

<StringVectorProperty name="RunReport" command="GetRunReport" information_only="1" number_of_elements="1" default_values="" panel_visibility="default" panel_widget="spindrift_run_report">
  <Documentation>
    Where the last update ran, how long it took, and why not on the GPU.
  </Documentation>
</StringVectorProperty>

<IntVectorProperty name="FailedUpdates" command="GetFailedUpdates" information_only="1" number_of_elements="1" default_values="0" panel_visibility="never">
  <Documentation>
    How many updates have failed or been aborted since the filter was made. A script can check it.
  </Documentation>
</IntVectorProperty>
