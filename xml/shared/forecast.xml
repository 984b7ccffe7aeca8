@automatic_values@

<StringVectorProperty name="ForecastText" command="GetForecastText" information_only="1" number_of_elements="1" default_values="" panel_visibility="default" panel_widget="spindrift_forecast">
  <Documentation>
    The neighbors, pairs and memory to expect from the values in the panel, estimated from a sample
    of the input. The forecast is shown before Apply.
  </Documentation>
</StringVectorProperty>

<StringVectorProperty name="ForecastWarning" command="GetForecastWarning" information_only="1" number_of_elements="1" default_values="" panel_visibility="never">
  <Documentation>
    A warning if the forecast looks unreasonable, or if Apply would fail with these values.
  </Documentation>
</StringVectorProperty>

<DoubleVectorProperty name="ForecastRadius" command="GetForecastRadius" information_only="1" number_of_elements="1" default_values="0" panel_visibility="never">
  <Documentation>
    The radius that the Estimate button fills in.
  </Documentation>
</DoubleVectorProperty>

<IntVectorProperty name="DryRun" command="SetDryRun" number_of_elements="1" default_values="0" is_internal="1" panel_visibility="never">
  <Documentation>
    The panel sets this on a copy of the filter, which then only samples the input.
  </Documentation>
</IntVectorProperty>
