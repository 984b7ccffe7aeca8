<StringVectorProperty name="AutomaticValues" command="GetAutomaticValues" information_only="1" number_of_elements="1" default_values="" panel_visibility="default" panel_widget="spindrift_automatic_values">
  <Documentation>
    The values that the filter chose, one on each line, with where each came from: described by the
    data, estimated from the points, or a default.
  </Documentation>
</StringVectorProperty>
