<pqevents>
  &startTrace;
  <pqevent object="&tools;/DamBreak" command="activate" arguments=""/>
  <pqevent object="&panel;/Case/ComboBox" command="activated" arguments="Kleefsman 3D"/>
  <pqevent object="&panel;/Spacing/DoubleLineEdit0" command="set_string" arguments="0.08"/>
  <pqcheck object="&panel;/Spacing/Unit" property="text" arguments="m"/>
  &apply;
  <pqevent object="&window;/pipelineBrowserDock/pipelineBrowser" command="currentChanged" arguments="/0/0/0|0"/>
  <pqevent object="&tools;/SPHResample" command="activate" arguments=""/>
  &wait;
  &apply;
  <pqevent object="&window;/pipelineBrowserDock/pipelineBrowser" command="currentChanged" arguments="/0/0/0|0"/>
  <pqevent object="&tools;/FluidSurface" command="activate" arguments=""/>
  &apply;
  <pqevent object="&window;/pipelineBrowserDock/pipelineBrowser" command="currentChanged" arguments="/0/0/0|0"/>
  <pqevent object="&tools;/SPHDensity" command="activate" arguments=""/>
  <pqevent object="&panel;/Periodic/y" command="set_boolean" arguments="true"/>
  <pqcheck object="&panel;/PeriodicBox" property="visible" arguments="true"/>
  <pqevent object="&panel;/PeriodicBox/DoubleLineEdit3" command="set_string" arguments="1"/>
  &apply;
  &saveTrace;
  &save;
  <pqevent object="&window;/FileSaveServerStateDialog" command="filesSelected" arguments="$PARAVIEW_TEST_ROOT/saved.pvsm"/>
</pqevents>
