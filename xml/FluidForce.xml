<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="FluidForce" class="vtkFluidForceFilter" label="Fluid Force">
      <Documentation short_help="Measure the water's force and moment on a body over time." long_help="Measure the force and the moment of the water on boundary particles or on a surface, in all time steps.">
        The output is a table with Time, Force and Moment, which in a 2-D run are per unit of width. The
        body is the particles of the types in Bodies, or else the Surface, which you choose with Change
        Input. Only the pressure counts, unless Viscous is on or Artificial Viscosity is set.
      </Documentation>

      @input@
      <InputProperty name="Surface" command="SetInputConnection" port_index="1" null_on_empty="1">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <Documentation>
          Polygons of any size, or lines in a 2-D run, to use in place of boundary particles.
        </Documentation>
        <Hints>
          <Optional/>
        </Hints>
      </InputProperty>

      <IntVectorProperty name="Bodies" command="AddBody" clean_command="ClearBodies" repeat_command="1" number_of_elements_per_command="1" panel_widget="spindrift_type_list">
        <Documentation>
          The types of the body's particles, as in "12, 21". They are values of Type Array. While that
          is None, they are the described types, or in a DualSPHysics run, from 4 on, values of Mk. An
          empty list takes all particles that are not fluid.
        </Documentation>
        <Hints>
          <PlaceholderText>All boundary particles</PlaceholderText>
        </Hints>
      </IntVectorProperty>

      <DoubleVectorProperty name="Pivot" command="SetPivot" number_of_elements="3" default_values="0 0 0">
        <Documentation>
          The point that the moment is about.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="spindrift_unit" unit="length" si="m"/>
        </Hints>
      </DoubleVectorProperty>

      <IntVectorProperty name="AllTimeSteps" command="SetAllTimeSteps" number_of_elements="1" default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>Measure all time steps, each read once, or only the current one.</Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="NumberOfTimeSteps" command="GetNumberOfTimeSteps" information_only="1" number_of_elements="1" default_values="0" panel_visibility="default" panel_widget="spindrift_time_table">
        <Documentation>The number of time steps that the last update measured.</Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Viscous" command="SetViscous" number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Add the viscous force on boundary particles, with the artificial viscosity and the speed of
          sound that the data states, or with those that you type below.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="ArtificialViscosity" command="SetArtificialViscosity" number_of_elements="1" default_values="0">
        <Documentation>
          The run's artificial viscosity, alpha. It adds the viscous force on boundary particles as
          DualSPHysics's ComputeForces does. 0 leaves that force out, unless Viscous is on.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="SoundSpeed" command="SetSoundSpeed" number_of_elements="1" default_values="0">
        <Documentation>
          The run's numerical speed of sound, for the viscous force. 0 takes the one that the data states.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="spindrift_unit" unit="speed" si="m/s"/>
        </Hints>
      </DoubleVectorProperty>

      <IntVectorProperty name="BothSides" command="SetBothSides" number_of_elements="1" default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>
          Count the water on both sides of a closed Surface. Otherwise only the water outside counts,
          unless the water is mostly inside. Both sides of an open surface always count.
        </Documentation>
      </IntVectorProperty>

      <StringVectorProperty name="PressureArray" command="SetInputArrayToProcess" number_of_elements="5" element_types="0 0 0 0 2" default_values_delimiter=";" default_values="4;0;0;0;None" panel_visibility="advanced">
        <ArrayListDomain name="array_list" input_domain_name="point_scalars" none_string="None">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>
          With None, the array named Pressure, Press, pressure or p.
        </Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="VelocityArray" command="SetInputArrayToProcess" number_of_elements="5" element_types="0 0 0 0 2" default_values_delimiter=";" default_values="3;0;0;0;None" panel_visibility="advanced">
        <ArrayListDomain name="array_list" input_domain_name="point_vectors" none_string="None">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>
          With None, the described array, or else the one named Velocity, Vel or velocity.
        </Documentation>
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
        <ShowInMenu category="Particles" icon=":/Spindrift/FluidForce.svg"/>
        <View port="0" type="XYChartView"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
