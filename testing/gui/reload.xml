<pqevents>
  <pqevent object="&menu;/menu_File" command="activate" arguments="actionFileLoadServerState"/>
  <pqevent object="&window;/FileLoadServerStateDialog" command="filesSelected" arguments="$PARAVIEW_TEST_ROOT/saved.pvsm"/>
  &wait;
  <pqevent object="&window;/pipelineBrowserDock/pipelineBrowser" command="currentChanged" arguments="/0/0/0/0|0"/>
  &wait;
  <pqcheck object="&panel;/SupportRadius/Radius" property="text" arguments="0.16"/>
  <pqcheck object="&panel;/RunReport/Report" property="visible" arguments="true"/>
  <pqcheck object="&buttons;/Accept" property="enabled" arguments="false"/>
  &save;
  <pqevent object="&window;/FileSaveServerStateDialog" command="filesSelected" arguments="$PARAVIEW_TEST_ROOT/reloaded.pvsm"/>
</pqevents>
