<pqevents>
  &startTrace;
  <pqevent object="&menu;/menuSources/Alphabetical" command="activate" arguments="CubeSource"/>
  &apply;
  <pqevent object="&tools;/WaterSimulation" command="activate" arguments=""/>
  &wait;
  <pqcheck object="&panel;/ForecastText/Warning" property="visible" arguments="true"/>
  <pqevent object="&panel;/spindrift_places/Add" command="activate" arguments=""/>
  <pqevent object="&panel;/Spacing/DoubleLineEdit0" command="set_string" arguments="0.1"/>
  <pqevent object="&panel;/EndTime/DoubleLineEdit0" command="set_string" arguments="0.2"/>
  &wait;
  <pqcheck object="&panel;/ForecastText/Warning" property="visible" arguments="false"/>
  <pqcheck object="&panel;/ForecastText/Forecast" property="visible" arguments="true"/>
  &apply;
  <pqevent object="&window;/VCRToolbar/actionVCRPlay" command="activate" arguments=""/>
  &wait;
  &saveTrace;
  &save;
  <pqevent object="&window;/FileSaveServerStateDialog" command="filesSelected" arguments="$PARAVIEW_TEST_ROOT/saved.pvsm"/>
</pqevents>
