<pqevents>
  <pqevent object="&menu;/menu_File" command="activate" arguments="actionFileOpen"/>
  <pqevent object="&window;/FileOpenDialog" command="filesSelected" arguments="$PARAVIEW_DATA_ROOT/packing.vtk"/>
  &apply;
  <pqevent object="&tools;/NeighborPairs" command="activate" arguments=""/>
  <pqevent object="&panel;/Radius/Estimate" command="activate" arguments=""/>
  &wait;
  <pqcheck object="&panel;/Radius/Radius" property="text" arguments="5.32"/>
  <pqevent object="&panel;/Radius/Radius" command="set_string" arguments="-1"/>
  &wait;
  <pqcheck object="&panel;/ForecastText/Warning" property="text" arguments="Radius is -1. It must be a finite length that is not negative."/>
  <pqevent object="&panel;/Radius/Radius" command="set_string" arguments="2.5"/>
  &wait;
  <pqcheck object="&panel;/ForecastText/Forecast" property="text" arguments="Expect about 7.02 neighbors per point, 2,110 pairs, and 0.075 MiB of memory."/>

  <pqevent object="&panel;/Criterion/ComboBox" command="activated" arguments="Contact"/>
  <pqevent object="&panel;/RadiusArray/ComboBox" command="activated" arguments="radius"/>
  &wait;
  <pqcheck object="&panel;/ForecastText/Forecast" property="text" arguments="Expect about 5.79 neighbors per point, 1,740 pairs, and 0.081 MiB of memory."/>
  &apply;
  <pqcheck object="&panel;/RunReport/Report" property="visible" arguments="true"/>
  &save;
  <pqevent object="&window;/FileSaveServerStateDialog" command="filesSelected" arguments="$PARAVIEW_TEST_ROOT/saved.pvsm"/>
</pqevents>
