<pqevents>
  <pqevent object="&menu;/menu_File" command="activate" arguments="actionFileOpen"/>
  <pqevent object="&window;/FileOpenDialog" command="filesSelected" arguments="$PARAVIEW_DATA_ROOT/packing.vtk"/>
  &apply;
  <pqevent object="&tools;/ParticleSetup" command="activate" arguments=""/>
  <pqevent object="&panel;/Kernel/ComboBox" command="activated" arguments="Poly6"/>
  <pqevent object="&panel;/Mass/DoubleLineEdit0" command="set_string" arguments="0.125"/>
  <pqevent object="&panel;/RadiusArray/ComboBox" command="activated" arguments="radius"/>
  &apply;

  <pqevent object="&tools;/SPHDensity" command="activate" arguments=""/>
  &wait;
  <pqcheck object="&panel;/Mass/DoubleLineEdit0/AutomaticValue" property="text" arguments="0.125 (described)"/>
  <pqcheck object="&panel;/SupportRadius/SmoothingLength/Rule" property="text" arguments="H = h"/>
  <pqevent object="&panel;/Mass/DoubleLineEdit0" command="set_string" arguments="2"/>
  &apply;
  <pqcheck object="&panel;/Mass/DoubleLineEdit0/AutomaticValue" property="text" arguments=""/>

  <pqevent object="&tools;/NeighborPairs" command="activate" arguments=""/>
  <pqevent object="&panel;/Criterion/ComboBox" command="activated" arguments="Contact"/>
  &apply;
  <pqcheck object="&panel;/AutomaticValues/Values" property="text" arguments="Radius Array: &quot;radius&quot; (described)"/>
  &save;
  <pqevent object="&window;/FileSaveServerStateDialog" command="filesSelected" arguments="$PARAVIEW_TEST_ROOT/saved.pvsm"/>
</pqevents>
