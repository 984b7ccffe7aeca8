<pqevents>
  <pqevent object="&tools;/DamBreak" command="activate" arguments=""/>
  <pqevent object="&panel;/Case/ComboBox" command="activated" arguments="Lobovsky 2D"/>
  <pqevent object="&panel;/Spacing/DoubleLineEdit0" command="set_string" arguments="0.02"/>
  <pqevent object="&panel;/EndTime/DoubleLineEdit0" command="set_string" arguments="0.4"/>
  <pqevent object="&panel;/FrameInterval/DoubleLineEdit0" command="set_string" arguments="0.1"/>
  &apply;
  <pqevent object="&window;/pipelineBrowserDock/pipelineBrowser" command="currentChanged" arguments="/0/0/0|0"/>
  <pqevent object="&tools;/WaterGauges" command="activate" arguments=""/>
  <pqevent object="&panel;/spindrift_places/Places" command="set_string" arguments="0.5 0 0&#10;1,5 0 0"/>
  <pqcheck object="&panel;/spindrift_places/Note" property="text" arguments="Line 2 is not three numbers."/>
  <pqevent object="&panel;/spindrift_places/Places" command="set_string" arguments="0.5&#9;0&#9;0&#10;&#10;1, 0, 0, sea wall"/>
  <pqcheck object="&panel;/spindrift_places/Unit" property="text" arguments="m"/>
  <pqevent object="&panel;/spindrift_places/Add" command="activate" arguments=""/>
  &apply;
  &save;
  <pqevent object="&window;/FileSaveServerStateDialog" command="filesSelected" arguments="$PARAVIEW_TEST_ROOT/saved.pvsm"/>
</pqevents>
