<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="WaterGauges" class="vtkWaterGaugesFilter" label="Water Gauges">
      <Documentation short_help="Measure water heights and probe values over time." long_help="Measure the water's height along lines, and its arrays at points, in all time steps.">
        The first output is a table. For each height gauge, H1, H2 and so on are the length of its line
        that is under water, and Level1, Level2 and so on are the elevation of the water's top. For
        each probe and array, a column such as "Probe1 Press" has the kernel-weighted mean, or 0 while
        the probe is dry. The other outputs draw the gauges and their names.
      </Documentation>

      @input@
      <InputProperty name="GaugePoints" command="SetInputConnection" port_index="1" null_on_empty="1">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <Documentation>
          A dataset whose points are further height gauges. Choose it with Change Input.
        </Documentation>
        <Hints>
          <Optional/>
        </Hints>
      </InputProperty>

      <InputProperty name="ProbePoints" command="SetInputConnection" port_index="2" null_on_empty="1">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <Documentation>
          A dataset whose points are further probes. Choose it with Change Input.
        </Documentation>
        <Hints>
          <Optional/>
        </Hints>
      </InputProperty>

      <OutputPort name="Table" index="0"/>
      <OutputPort name="Gauges" index="1"/>
      <OutputPort name="Names" index="2"/>

      <DoubleVectorProperty name="HeightGauges" command="AppendToHeightGauges" clean_command="ClearHeightGauges" repeat_command="1" number_of_elements_per_command="1" number_of_elements="0">
        <Documentation>
          x, y and z of each height gauge. A gauge is the whole line through its point along Up.
          While the line is dry, its level is that of the point, so put the point on the bed.
        </Documentation>
        <Hints>
          <StartOnFloor/>
        </Hints>
      </DoubleVectorProperty>
      <StringVectorProperty name="GaugeNames" command="AddGaugeName" clean_command="ClearGaugeNames" repeat_command="1" number_of_elements_per_command="1" number_of_elements="0">
        <Documentation>
          The names of the first height gauges, in order. A name is drawn, and follows the names of its
          columns, as in "Level1 (crest)". In the panel, type it after x, y and z.
        </Documentation>
      </StringVectorProperty>
      <PropertyGroup label="Height Gauges" panel_widget="spindrift_places">
        <Property function="Places" name="HeightGauges"/>
        <Property function="Names" name="GaugeNames"/>
        <Hints>
          <PropertyWidgetDecorator type="spindrift_unit" unit="length" si="m"/>
        </Hints>
      </PropertyGroup>

      <DoubleVectorProperty name="Probes" command="AppendToProbes" clean_command="ClearProbes" repeat_command="1" number_of_elements_per_command="1" number_of_elements="0">
        <Documentation>
          x, y and z of each probe.
        </Documentation>
      </DoubleVectorProperty>
      <StringVectorProperty name="ProbeNames" command="AddProbeName" clean_command="ClearProbeNames" repeat_command="1" number_of_elements_per_command="1" number_of_elements="0">
        <Documentation>
          The names of the first probes, in order. A name is drawn, and follows the names of its
          columns, as in "Probe1 Press (toe)". In the panel, type it after x, y and z.
        </Documentation>
      </StringVectorProperty>
      <PropertyGroup label="Probes" panel_widget="spindrift_places">
        <Property function="Places" name="Probes"/>
        <Property function="Names" name="ProbeNames"/>
        <Hints>
          <PropertyWidgetDecorator type="spindrift_unit" unit="length" si="m"/>
        </Hints>
      </PropertyGroup>

      <DoubleVectorProperty name="Up" command="SetUp" number_of_elements="3" default_values="0 0 0">
        <Documentation>
          The direction of the height gauges. 0, 0, 0 is automatic: z, or y for a run in the x-y plane.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="AllTimeSteps" command="SetAllTimeSteps" number_of_elements="1" default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>Measure all time steps, each read once, or only the current one.</Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="NumberOfTimeSteps" command="GetNumberOfTimeSteps" information_only="1" number_of_elements="1" default_values="0" panel_visibility="default" panel_widget="spindrift_time_table">
        <Documentation>The number of time steps that the last update measured.</Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="LevelFill" command="SetLevelFill" number_of_elements="1" default_values="0" panel_visibility="advanced">
        <Documentation>
          The level is the highest place where the fill, which is 1 under water, falls through this
          value. 0 is automatic: 0.5 in 3-D and 0.4 in 2-D, as in DualSPHysics's MeasureTool.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="MinimumFill" command="SetMinimumFill" number_of_elements="1" default_values="0.5" panel_visibility="advanced">
        <Documentation>
          A probe is dry below this fill. The fill is 1 under water, and at most 0.5 on a wall, so a
          probe on a wall needs about 0.2.
        </Documentation>
      </DoubleVectorProperty>

      <StringVectorProperty name="PointArrays" command="AddPointArray" clean_command="ClearPointArrays" repeat_command="1" number_of_elements_per_command="1" number_of_elements="0" panel_visibility="advanced">
        <ArrayListDomain name="array_list" input_domain_name="point_arrays">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>
          The arrays that the probes read. If none is chosen, they read all arrays of floats or doubles.
        </Documentation>
        <Hints>
          <NoDefault/>
        </Hints>
      </StringVectorProperty>

      <StringVectorProperty name="DensityArray" command="SetInputArrayToProcess" number_of_elements="5" element_types="0 0 0 0 2" default_values_delimiter=";" default_values="2;0;0;0;None" panel_visibility="advanced">
        <ArrayListDomain name="array_list" input_domain_name="point_scalars" none_string="None">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>
          The solver's densities. A particle's volume is its mass divided by its density. With None,
          the described array, or else the one named Density, Rhop, density or rho.
        </Documentation>
      </StringVectorProperty>

      @sph_properties@
      @search_properties@
      @device@

      <Hints>
        <ShowInMenu category="Particles" icon=":/Spindrift/WaterGauges.svg"/>
        <Visibility replace_input="0"/>
        <View port="0" type="XYChartView"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
