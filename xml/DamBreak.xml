<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="DamBreak" class="vtkDamBreakSource" label="Dam Break">
      <Documentation short_help="Simulate a dam break." long_help="Simulate a dam break with weakly compressible SPH, as the animation plays.">
        A block of water is let go in a tank. Press Apply and then Play: each frame is computed when it
        is first needed, and going back gives the very same frames. The outputs are the fluid, the tank
        with its obstacles, and a table of the gauges up to the present time. Units are SI. Up is y in
        2-D and z in 3-D.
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
        <Documentation>In 2-D, y is up and z is ignored. In 3-D, z is up.</Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Case" value="3"/>
        </Hints>
      </IntVectorProperty>

      <DoubleVectorProperty name="TankSize" command="SetTankSize" number_of_elements="3" default_values="3 1 1">
        <Documentation>
          The tank's size in x, y and z, in metres. It has no lid, and its sides go on above it.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Case" value="3"/>
        </Hints>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="WaterSize" command="SetWaterSize" number_of_elements="3" default_values="1 0.5 0.5">
        <Documentation>
          The water's size in x, y and z, in metres. It stands in the corner at the origin.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Case" value="3"/>
        </Hints>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="Obstacles" command="AppendToObstacles" clean_command="ClearObstacles" repeat_command="1" number_of_elements_per_command="1" number_of_elements="0" panel_widget="spindrift_entry_list">
        <Documentation>
          Fixed boxes, with xmin, xmax, ymin, ymax, zmin and zmax for each. They may overlap each
          other and the water.
        </Documentation>
        <Hints>
          <ShowComponentLabels>
            <ComponentLabel component="0" label="xmin"/>
            <ComponentLabel component="1" label="xmax"/>
            <ComponentLabel component="2" label="ymin"/>
            <ComponentLabel component="3" label="ymax"/>
            <ComponentLabel component="4" label="zmin"/>
            <ComponentLabel component="5" label="zmax"/>
          </ShowComponentLabels>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Case" value="3"/>
        </Hints>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="HeightGauges" command="AppendToHeightGauges" clean_command="ClearHeightGauges" repeat_command="1" number_of_elements_per_command="1" number_of_elements="0" panel_widget="spindrift_entry_list">
        <Documentation>
          Upright lines, with x and y for each; y is ignored in 2-D. They give the columns H1, H2 and
          so on: the length of each that is under water.
        </Documentation>
        <Hints>
          <ShowComponentLabels>
            <ComponentLabel component="0" label="x"/>
            <ComponentLabel component="1" label="y"/>
          </ShowComponentLabels>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Case" value="3"/>
        </Hints>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="PressureGauges" command="AppendToPressureGauges" clean_command="ClearPressureGauges" repeat_command="1" number_of_elements_per_command="1" number_of_elements="0" panel_widget="spindrift_entry_list">
        <Documentation>
          Points in the open or on a wall, with x, y and z for each. They give the columns P1, P2 and
          so on, which are 0 while a gauge is dry.
        </Documentation>
        <Hints>
          <ShowComponentLabels>
            <ComponentLabel component="0" label="x"/>
            <ComponentLabel component="1" label="y"/>
            <ComponentLabel component="2" label="z"/>
          </ShowComponentLabels>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Case" value="3"/>
        </Hints>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="Spacing" command="SetSpacing" number_of_elements="1" default_values="0">
        <Documentation>
          The distance between particles, in metres; 0 is the case's own. Halving it takes 8 times as
          long in 2-D, and 16 times in 3-D.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="EndTime" command="SetEndTime" number_of_elements="1" default_values="0">
        <Documentation>
          The last simulated time, in seconds; 0 is the case's own. Changing it keeps what has been
          computed.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="FrameInterval" command="SetFrameInterval" number_of_elements="1" default_values="0">
        <Documentation>
          The simulated seconds between frames; 0 is the case's own.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="SmoothingRatio" command="SetSmoothingRatio" number_of_elements="1" default_values="0" panel_visibility="advanced">
        <Documentation>
          The smoothing length h in spacings, from 1 to 4. The support radius is 2 h. 0 gives 2 in 2-D
          and 1.5 in 3-D.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="SoundSpeed" command="SetSoundSpeed" number_of_elements="1" default_values="0" panel_visibility="advanced">
        <Documentation>
          The artificial speed of sound, in m/s. The time step shrinks in proportion. 0 gives 20 times
          the root of gravity times depth, which keeps the density within about 1 %.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="Backend" command="SetBackend" number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Auto"/>
          <Entry value="1" text="GPU"/>
          <Entry value="2" text="CPU"/>
        </EnumerationDomain>
        <Documentation>
          Where to compute. Auto takes an NVIDIA GPU when one is usable. The two round differently, so
          their splashes differ in detail. The field array SpindriftBackend records the choice.
        </Documentation>
      </IntVectorProperty>

      @device@

      <DoubleVectorProperty name="CheckpointMemory" command="SetCheckpointMemory" number_of_elements="1" default_values="1" panel_visibility="advanced">
        <Documentation>
          The GiB of memory for states to replay from. With more, going back is quicker; the frames
          are the same.
        </Documentation>
      </DoubleVectorProperty>

      <IdTypeVectorProperty name="ParticleCount" command="GetParticleCount" information_only="1" number_of_elements="1" default_values="0" panel_visibility="default" panel_widget="spindrift_run_size">
        <SimpleIdTypeInformationHelper/>
        <Documentation>The fluid particles that these properties give.</Documentation>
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
