<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="WaterSimulation" class="vtkWaterSimulationFilter" label="Water Simulation">
      <Documentation short_help="Simulate water in your own geometry." long_help="Simulate water among any walls, gates and floating bodies, as the animation plays.">
        Connect surfaces as the walls, add a point where the water stands, and press Apply and then
        Play. If all inputs lie in one axis plane, the case is 2-D. The outputs are the fluid, the
        solids with the pressure on them, and a table of the gauges and loads up to the current time.
        Units are SI.
      </Documentation>

      <InputProperty name="Input" command="AddInputConnection" clean_command="ClearWalls" port_index="0" multiple_input="1">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <Documentation>
          The fixed walls: surfaces, open or closed, or lines in 2-D. An image with scalars is a
          terrain. Each dataset or block is one solid.
        </Documentation>
        <Hints>
          <Optional/>
        </Hints>
      </InputProperty>

      <InputProperty name="Water" command="AddInputConnection" clean_command="ClearWater" port_index="1" multiple_input="1">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <Documentation>
          Closed surfaces that are filled with water at time 0.
        </Documentation>
        <Hints>
          <Optional/>
        </Hints>
      </InputProperty>

      <InputProperty name="MovingWalls" command="AddInputConnection" clean_command="ClearMovingWalls" port_index="2" multiple_input="1">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <Documentation>
          Walls that move together, as Motion says.
        </Documentation>
        <Hints>
          <Optional/>
        </Hints>
      </InputProperty>

      <InputProperty name="Motion" command="SetInputConnection" port_index="3" null_on_empty="1">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkTable"/>
        </DataTypeDomain>
        <Documentation>
          A table with the column Time, and any of X, Y and Z in metres and RX, RY and RZ in degrees
          about Pivot. The walls move evenly from row to row, and rest after the last.
        </Documentation>
        <Hints>
          <Optional/>
        </Hints>
      </InputProperty>

      <InputProperty name="FloatingBodies" command="AddInputConnection" clean_command="ClearFloatingBodies" port_index="4" multiple_input="1">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <Documentation>
          Closed surfaces. Each connected part is one rigid body.
        </Documentation>
        <Hints>
          <Optional/>
        </Hints>
      </InputProperty>

      <OutputPort index="0" name="Fluid"/>
      <OutputPort index="1" name="Solids"/>
      <OutputPort index="2" name="Gauges"/>

      <DoubleVectorProperty name="WaterLevels" command="AppendToWaterLevels" clean_command="ClearWaterLevels" repeat_command="1" number_of_elements_per_command="1" number_of_elements="0">
        <Documentation>
          x, y and z of a point on each water surface. The basin that holds the point is filled up
          to it.
        </Documentation>
        <Hints>
          <PickOnSurface/>
        </Hints>
      </DoubleVectorProperty>
      <PropertyGroup label="Water Levels" panel_widget="spindrift_places">
        <Property function="Places" name="WaterLevels"/>
        <Hints>
          <PropertyWidgetDecorator type="spindrift_unit" unit="m"/>
        </Hints>
      </PropertyGroup>

      <DoubleVectorProperty name="Spacing" command="SetSpacing" number_of_elements="1" default_values="0">
        <Documentation>
          The distance between particles. 0 gives a few thousand particles. Halving the spacing
          makes the run take 8 times as long in 2-D, and 16 times as long in 3-D.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="spindrift_unit" unit="m"/>
        </Hints>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="EndTime" command="SetEndTime" number_of_elements="1" default_values="0">
        <Documentation>
          The time at which the simulation ends. 0 gives 300 frames. Changing it keeps the frames
          that have been computed.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="spindrift_unit" unit="s"/>
        </Hints>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="FrameInterval" command="SetFrameInterval" number_of_elements="1" default_values="0">
        <Documentation>
          The simulated time between frames. 0 chooses one from the height of the water.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="spindrift_unit" unit="s"/>
        </Hints>
      </DoubleVectorProperty>

      <StringVectorProperty name="ForecastText" command="GetForecastText" information_only="1" number_of_elements="1" default_values="" panel_visibility="default" panel_widget="spindrift_water_case">
        <Documentation>
          The volume, particles, memory and time to expect from the values in the panel.
        </Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="ForecastWarning" command="GetForecastWarning" information_only="1" number_of_elements="1" default_values="" panel_visibility="never">
        <Documentation>Why Apply would fail or warn with these values.</Documentation>
      </StringVectorProperty>

      <IntVectorProperty name="DryRun" command="SetDryRun" number_of_elements="1" default_values="0" is_internal="1" panel_visibility="never">
        <Documentation>
          The panel sets this on a copy of the filter, which then only makes the forecast.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="HeightGauges" command="AppendToHeightGauges" clean_command="ClearHeightGauges" repeat_command="1" number_of_elements_per_command="1" number_of_elements="0">
        <Documentation>
          x, y and z of a point on each vertical line. The columns H1, H2 and so on give the length
          of each line that is under water.
        </Documentation>
        <Hints>
          <PickOnSurface/>
        </Hints>
      </DoubleVectorProperty>
      <PropertyGroup label="Height Gauges" panel_widget="spindrift_places">
        <Property function="Places" name="HeightGauges"/>
        <Hints>
          <PropertyWidgetDecorator type="spindrift_unit" unit="m"/>
        </Hints>
      </PropertyGroup>

      <DoubleVectorProperty name="PressureGauges" command="AppendToPressureGauges" clean_command="ClearPressureGauges" repeat_command="1" number_of_elements_per_command="1" number_of_elements="0">
        <Documentation>
          x, y and z of each gauge, in the water or on a fixed wall. The columns P1, P2 and so on give
          the pressures, which are 0 while a gauge is dry.
        </Documentation>
        <Hints>
          <PickOnSurface/>
        </Hints>
      </DoubleVectorProperty>
      <PropertyGroup label="Pressure Gauges" panel_widget="spindrift_places">
        <Property function="Places" name="PressureGauges"/>
        <Hints>
          <PropertyWidgetDecorator type="spindrift_unit" unit="m"/>
        </Hints>
      </PropertyGroup>

      <DoubleVectorProperty name="BodyDensity" command="AppendToBodyDensity" clean_command="ClearBodyDensity" repeat_command="1" number_of_elements_per_command="1" number_of_elements="1" default_values="500" panel_widget="spindrift_entry_list">
        <Documentation>
          One density for all floating bodies, or one for each.
        </Documentation>
        <Hints>
          <ShowComponentLabels>
            <ComponentLabel component="0" label="density (kg/m³)"/>
          </ShowComponentLabels>
        </Hints>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="Pivot" command="SetPivot" number_of_elements="3" default_values="0 0 0">
        <Documentation>
          The point that the moving walls turn about, and that the walls' moments are about. For the
          moving walls it moves with them.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="spindrift_unit" unit="m"/>
        </Hints>
      </DoubleVectorProperty>

      <IntVectorProperty name="SplitWalls" command="SetSplitWalls" number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Give each connected part of the walls a force of its own, such as each house in one file.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="Gravity" command="SetGravity" number_of_elements="3" default_values="0 0 -9.81">
        <Documentation>
          The acceleration of gravity. For a 2-D case in the x-y plane, gravity along z is taken
          along y.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="spindrift_unit" unit="m/s²"/>
        </Hints>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="Roughness" command="SetRoughness" number_of_elements="1" default_values="0">
        <Documentation>
          Manning's n of all walls, such as 0.013 for concrete or 0.035 for a river's bed. 0 is smooth.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="WaterDensity" command="SetWaterDensity" number_of_elements="1" default_values="1000" panel_visibility="advanced">
        <Documentation>
          The density of the liquid at rest.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="spindrift_unit" unit="kg/m³"/>
        </Hints>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="Viscosity" command="SetViscosity" number_of_elements="1" default_values="1e-06" panel_visibility="advanced">
        <Documentation>
          The kinematic viscosity of the liquid. It adds to the artificial viscosity of the scheme.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="spindrift_unit" unit="m²/s"/>
        </Hints>
      </DoubleVectorProperty>

      <StringVectorProperty name="RunFile" command="SetRunFile" number_of_elements="1" default_values="" panel_visibility="advanced">
        <FileListDomain name="files"/>
        <Documentation>
          A file that the run is saved to as it goes. If it exists, the run is taken up from it.
        </Documentation>
        <Hints>
          <AcceptAnyFile/>
        </Hints>
      </StringVectorProperty>

      <DoubleVectorProperty name="SaveInterval" command="SetSaveInterval" number_of_elements="1" default_values="60" panel_visibility="advanced">
        <Documentation>
          The time of computing between two saves to Run File. The last frame is always saved.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="spindrift_unit" unit="s"/>
        </Hints>
      </DoubleVectorProperty>

      @solver_properties@

      <IdTypeVectorProperty name="ParticleCount" command="GetParticleCount" information_only="1" number_of_elements="1" default_values="0" panel_visibility="scripts">
        <SimpleIdTypeInformationHelper/>
        <Documentation>The number of fluid particles at time 0.</Documentation>
      </IdTypeVectorProperty>

      <DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
        <TimeStepsInformationHelper/>
        <Documentation>The frames' times, in simulated seconds.</Documentation>
      </DoubleVectorProperty>

      <Hints>
        <ShowInMenu category="Particles" icon=":/Spindrift/WaterSimulation.svg"/>
        <RepresentationType view="RenderView" port="0" type="Point Gaussian"/>
        <View port="2" type="XYChartView"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
