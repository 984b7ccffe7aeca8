<pqevents>
  <pqevent object="&tools;/DamBreak" command="activate" arguments=""/>
  &apply;
  <pqevent object="&tools;/RadialDistribution" command="activate" arguments=""/>
  <pqevent object="&panel;/Volume/DoubleLineEdit0" command="set_string" arguments="2"/>
  <pqevent object="&panel;/TypeArray/ComboBox" command="activated" arguments="Id"/>
  <pqevent object="&panel;/QueryTypes/Types" command="set_string" arguments="700, 701 900"/>
  &apply;
  &save;
  <pqevent object="&window;/FileSaveServerStateDialog" command="filesSelected" arguments="$PARAVIEW_TEST_ROOT/saved.pvsm"/>
</pqevents>
