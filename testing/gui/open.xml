<pqevents>
  <pqevent object="&menu;/menu_File" command="activate" arguments="actionFileOpen"/>
  <pqevent object="&window;/FileOpenDialog" command="filesSelected" arguments="$PARAVIEW_DATA_ROOT/samples/Part_0006.bi4"/>
  &apply;
  <pqcheck object="&panel;/FormatFound/Summary" property="text" arguments="Read as DualSPHysics."/>
  <pqcheck object="&panel;/XColumn" property="visible" arguments="false"/>

  <pqevent object="&tools;/ParticleFileReader" command="activate" arguments=""/>
  <pqevent object="&window;/FileOpenDialog" command="filesSelected" arguments="$PARAVIEW_DATA_ROOT/samples/dump.1500"/>
  &apply;

  <pqevent object="&menu;/menu_File" command="activate" arguments="actionFileOpen"/>
  <pqevent object="&window;/FileOpenDialog" command="filesSelected" arguments="$PARAVIEW_DATA_ROOT/samples/copper.xyz"/>
  <pqevent object="&window;/pqSelectReaderDialog/listWidget" command="currentChangedbyItemName" arguments="Particle File Reader"/>
  <pqevent object="&window;/pqSelectReaderDialog/okButton" command="activate" arguments=""/>
  &apply;
  <pqcheck object="&panel;/FormatFound/Summary" property="text" arguments="Read as XYZ."/>
  &save;
  <pqevent object="&window;/FileSaveServerStateDialog" command="filesSelected" arguments="$PARAVIEW_TEST_ROOT/saved.pvsm"/>
</pqevents>
