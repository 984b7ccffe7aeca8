<IntVectorProperty name="Device" command="SetDevice" number_of_elements="1" default_values="-1" panel_visibility="advanced">
  <Documentation>
    The index of the GPU to use. With -1, a single process uses its current GPU, which is initially
    GPU 0, and under MPI the ranks on a machine take its GPUs in turn. With -1, a running dam break
    and the particles that SPH Resample keeps between updates stay on the GPU where they started.
  </Documentation>
</IntVectorProperty>

<StringVectorProperty name="RunReport" command="GetRunReport" information_only="1" number_of_elements="1" default_values="" panel_visibility="default" panel_widget="spindrift_run_report">
  <Documentation>
    Where the last update ran, how long it took and, if the GPU was not used, why not.
  </Documentation>
</StringVectorProperty>

@failed_updates@
