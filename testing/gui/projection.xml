<pqevents>
  &startTrace;
  <pqevent object="&tools;/ParticleFileReader" command="activate" arguments=""/>
  <pqevent object="&window;/FileOpenDialog" command="filesSelected" arguments="$PARAVIEW_DATA_ROOT/samples/snapshot_015"/>
  &apply;
  <pqevent object="&tools;/SPHProjection" command="activate" arguments=""/>
  <pqevent object="&panel;/Direction/DoubleLineEdit0" command="set_string" arguments="1"/>
  <pqevent object="&panel;/Resolution/Types" command="set_string" arguments="80, 60"/>
  &apply;
  &saveTrace;
  &save;
  <pqevent object="&window;/FileSaveServerStateDialog" command="filesSelected" arguments="$PARAVIEW_TEST_ROOT/saved.pvsm"/>
</pqevents>
