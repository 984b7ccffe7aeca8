<IntVectorProperty name="Device" command="SetDevice" number_of_elements="1" default_values="-1" panel_visibility="advanced">
  <Documentation>
    The number of the GPU to use. With -1, the ranks of a machine take its GPUs in turn, and a single
    process takes the first.
  </Documentation>
</IntVectorProperty>
