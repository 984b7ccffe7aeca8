<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="DamBreak" class="vtkDamBreakSource" label="Dam Break">
      <Documentation short_help="Simulate a dam break." long_help="Simulate a dam break with weakly compressible SPH, as the animation plays.">
        A block of water is released in a tank. Press Apply and then Play. Each frame is computed
        when it is first needed, and going back gives exactly the same frames. The outputs are the
        fluid, the tank with its obstacles, and a table of the gauge readings up to the current
        time. Units are SI. Up is y in 2-D and z in 3-D.
      </Documentation>

      <OutputPort index="0" name="Fluid"/>
      <OutputPort index="1" name="Tank"/>
      <OutputPort index="2" name="Gauges"/>

      <IntVectorProperty name="Case" command="SetCase" number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Column 2D"/>
          <Entry value="1" text="Lobovsky 2D"/>
          <Entry value="2" text="Kleefsman 3D"/>
          <Entry value="3" text="Custom"/>
        </EnumerationDomain>
        <Documentation>
          One of three laboratory experiments, or a tank of your own. Column 2D is the square column of
          Martin and Moyce, Lobovsky 2D has pressure sensors on the far wall, and Kleefsman 3D has a box
          in the water's way.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Dimension" command="SetDimension" number_of_elements="1" default_values="2">
        <EnumerationDomain name="enum">
          <Entry value="2" text="2"/>
          <Entry value="3" text="3"/>
        </EnumerationDomain>
        <Documentation>
          The dimension of the custom tank. In 2-D, y is up and z is ignored. In 3-D, z is up.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Case" value="3"/>
        </Hints>
      </IntVectorProperty>

      <DoubleVectorProperty name="TankSize" command="SetTankSize" number_of_elements="3" default_values="3 1 1">
        <Documentation>
          The tank's size in x, y and z, in metres. The tank has no lid, and its walls act as if
          they continued above this height.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Case" value="3"/>
          <PropertyWidgetDecorator type="spindrift_unit" unit="m"/>
        </Hints>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="WaterSize" command="SetWaterSize" number_of_elements="3" default_values="1 0.5 0.5">
        <Documentation>
          The initial size of the block of water in x, y and z, in metres. The block stands in the
          tank's corner at the origin.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Case" value="3"/>
          <PropertyWidgetDecorator type="spindrift_unit" unit="m"/>
        </Hints>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="Obstacles" command="AppendToObstacles" clean_command="ClearObstacles" repeat_command="1" number_of_elements_per_command="1" number_of_elements="0" panel_widget="spindrift_entry_list">
        <Documentation>
          Fixed boxes, with xmin, xmax, ymin, ymax, zmin and zmax for each. They may overlap each
          other and the water.
        </Documentation>
        <Hints>
          <ShowComponentLabels>
            <ComponentLabel component="0" label="xmin (m)"/>
            <ComponentLabel component="1" label="xmax (m)"/>
            <ComponentLabel component="2" label="ymin (m)"/>
            <ComponentLabel component="3" label="ymax (m)"/>
            <ComponentLabel component="4" label="zmin (m)"/>
            <ComponentLabel component="5" label="zmax (m)"/>
          </ShowComponentLabels>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Case" value="3"/>
        </Hints>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="HeightGauges" command="AppendToHeightGauges" clean_command="ClearHeightGauges" repeat_command="1" number_of_elements_per_command="1" number_of_elements="0" panel_widget="spindrift_entry_list">
        <Documentation>
          Vertical lines along which the water's height is measured, with x and y for each; y is
          ignored in 2-D. The columns H1, H2 and so on of the Gauges output give the length of each
          line that is under water.
        </Documentation>
        <Hints>
          <ShowComponentLabels>
            <ComponentLabel component="0" label="x (m)"/>
            <ComponentLabel component="1" label="y (m)"/>
          </ShowComponentLabels>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Case" value="3"/>
        </Hints>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="PressureGauges" command="AppendToPressureGauges" clean_command="ClearPressureGauges" repeat_command="1" number_of_elements_per_command="1" number_of_elements="0" panel_widget="spindrift_entry_list">
        <Documentation>
          Points at which the pressure is measured, inside the tank or on a wall, with x, y and z
          for each. The columns P1, P2 and so on of the Gauges output give the pressures, which are
          0 while a gauge is dry.
        </Documentation>
        <Hints>
          <ShowComponentLabels>
            <ComponentLabel component="0" label="x (m)"/>
            <ComponentLabel component="1" label="y (m)"/>
            <ComponentLabel component="2" label="z (m)"/>
          </ShowComponentLabels>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Case" value="3"/>
        </Hints>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="Spacing" command="SetSpacing" number_of_elements="1" default_values="0">
        <Documentation>
          The distance between particles, in metres. 0 uses the chosen case's default. Halving the
          spacing makes the run take 8 times as long in 2-D, and 16 times as long in 3-D.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="spindrift_unit" unit="m"/>
        </Hints>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="EndTime" command="SetEndTime" number_of_elements="1" default_values="0">
        <Documentation>
          The time at which the simulation ends, in seconds. 0 uses the chosen case's default.
          Changing it keeps the frames that have been computed.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="spindrift_unit" unit="s"/>
        </Hints>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="FrameInterval" command="SetFrameInterval" number_of_elements="1" default_values="0">
        <Documentation>
          The simulated time between frames, in seconds. 0 uses the chosen case's default.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="spindrift_unit" unit="s"/>
        </Hints>
      </DoubleVectorProperty>

      @solver_properties@

      <IdTypeVectorProperty name="ParticleCount" command="GetParticleCount" information_only="1" number_of_elements="1" default_values="0" panel_visibility="default" panel_widget="spindrift_run_size">
        <SimpleIdTypeInformationHelper/>
        <Documentation>
          The number of fluid particles that the current properties give.
        </Documentation>
      </IdTypeVectorProperty>

      <DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
        <TimeStepsInformationHelper/>
        <Documentation>The frames' times, in simulated seconds.</Documentation>
      </DoubleVectorProperty>

      <Hints>
        <ShowInMenu category="Particles" icon=":/Spindrift/DamBreak.svg"/>
        <RepresentationType view="RenderView" port="0" type="Point Gaussian"/>
        <RepresentationType view="RenderView" port="1" type="Wireframe"/>
        <View port="2" type="XYChartView"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
