<IntVectorProperty name="FailedUpdates" command="GetFailedUpdates" information_only="1" number_of_elements="1" default_values="0" panel_visibility="never">
  <Documentation>
    How many updates have failed or been aborted since the filter was made. A script can check it.
  </Documentation>
</IntVectorProperty>
