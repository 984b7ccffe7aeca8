<pqevents>
  &startTrace;

  <pqcheck object="&tools;/SPHDensity" property="enabled" arguments="false"/>
  <pqevent object="&tools;/DamBreak" command="activate" arguments=""/>
  <pqevent object="&panel;/Spacing/DoubleLineEdit0" command="set_string" arguments="0.05"/>
  <pqevent object="&panel;/EndTime/DoubleLineEdit0" command="set_string" arguments="0.2"/>
  <pqevent object="&panel;/FrameInterval/DoubleLineEdit0" command="set_string" arguments="0.1"/>
  &wait;
  <pqcheck object="&panel;/ParticleCount/RunSize" property="text" arguments="400 particles, 0.05 m apart, in about 1 MiB. 3 frames of 232 steps, to 0.2 s."/>
  <pqcheck object="&tools;/SPHDensity" property="enabled" arguments="false"/>
  &apply;
  <pqcheck object="&panel;/RunReport/Report" property="visible" arguments="true"/>

  <pqevent object="&window;/pipelineBrowserDock/pipelineBrowser" command="currentChanged" arguments="/0/0/0|0"/>
  <pqevent object="&tools;/SPHDensity" command="activate" arguments=""/>
  &wait;
  <pqcheck object="&panel;/ForecastText/Forecast" property="text" arguments="The automatic radius is 0.2. Expect about 39.1 neighbors per point, 7,810 pairs, and 0.016 MiB of memory."/>
  <pqcheck object="&panel;/RunReport/Report" property="visible" arguments="false"/>
  <pqevent object="&panel;/SupportRadius/Estimate" command="activate" arguments=""/>
  &wait;
  <pqcheck object="&panel;/SupportRadius/Radius" property="text" arguments="0.2"/>
  <pqcheck object="&panel;/SupportRadius/SmoothingLength/Length" property="text" arguments="0.1"/>

  <!-- An h that was typed stays, and H follows the code and the kernel. -->
  <pqevent object="&panel;/SupportRadius/SmoothingLength/Length" command="set_string" arguments="0.03"/>
  <pqevent object="&panel;/SupportRadius/SmoothingLength/Code" command="activated" arguments="SWIFT 2-D"/>
  <pqcheck object="&panel;/SupportRadius/Radius" property="text" arguments="0.05692101"/>
  <pqevent object="&panel;/SupportRadius/SmoothingLength/Code" command="activated" arguments="SWIFT 3-D"/>
  <pqcheck object="&panel;/SupportRadius/Radius" property="text" arguments="0.05809476"/>
  &wait;
  <pqcheck object="&panel;/ForecastText/Warning" property="text" arguments="That is too few neighbors for a useful result."/>
  <pqevent object="&panel;/Kernel/ComboBox" command="activated" arguments="Cubic Spline"/>
  <pqcheck object="&panel;/SupportRadius/Radius" property="text" arguments="0.05477226"/>
  <pqevent object="&panel;/SupportRadius/SmoothingLength/Code" command="activated" arguments="PySPH"/>
  <pqevent object="&panel;/SupportRadius/SmoothingLength/Length" command="set_string" arguments="0.08"/>
  <pqcheck object="&panel;/SupportRadius/SmoothingLength/Rule" property="text" arguments="H = 2 h"/>
  <pqcheck object="&panel;/SupportRadius/Radius" property="text" arguments="0.16"/>
  &apply;
  <pqcheck object="&panel;/ForecastText/Warning" property="visible" arguments="false"/>
  <pqcheck object="&panel;/RunReport/Report" property="visible" arguments="true"/>
  <pqcheck object="&buttons;/Accept" property="enabled" arguments="false"/>

  <pqevent object="&window;/VCRToolbar/actionVCRPlay" command="activate" arguments=""/>
  &wait;
  &saveTrace;

  &save;
  <pqevent object="&window;/FileSaveServerStateDialog" command="filesSelected" arguments="$PARAVIEW_TEST_ROOT/saved.pvsm"/>
</pqevents>
