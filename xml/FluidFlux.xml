<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="FluidFlux" class="vtkFluidFluxFilter" label="Fluid Flux">
      <Documentation short_help="Measure the discharge through a plane or a surface over time." long_help="Measure the discharge through a plane or a surface, and the volume beyond it, in all time steps.">
        The output is a table with Time, Discharge and VolumeBeyond, which in a 2-D run are per unit of
        width. Beyond is the side that the normal points to, or the inside of a closed surface. The
        discharge is the rate at which the water goes there.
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
          Polygons of any size, or lines in a 2-D run, to use in place of the plane. Choose it with
          Change Input.
        </Documentation>
        <Hints>
          <Optional/>
        </Hints>
      </InputProperty>

      <!-- ParaView replaces a value that equals the default by the centre, even if a script gave it. -->
      <DoubleVectorProperty name="Origin" command="SetOrigin" number_of_elements="3" default_values="1e-300 0 0">
        <BoundsDomain name="range" mode="normal" default_mode="mid">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </BoundsDomain>
        <Documentation>A point of the plane. It starts at the centre of the particles.</Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="Normal" command="SetNormal" number_of_elements="3" default_values="1 0 0">
        <Documentation>
          The plane's normal, which points to the side that counts as beyond.
        </Documentation>
      </DoubleVectorProperty>

      <PropertyGroup label="Plane" panel_widget="InteractivePlane">
        <Property function="Origin" name="Origin"/>
        <Property function="Normal" name="Normal"/>
        <Property function="Input" name="Input"/>
      </PropertyGroup>

      <IntVectorProperty name="AllTimeSteps" command="SetAllTimeSteps" number_of_elements="1" default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>Measure all time steps, each read once, or only the current one.</Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="NumberOfTimeSteps" command="GetNumberOfTimeSteps" information_only="1" number_of_elements="1" default_values="0" panel_visibility="default" panel_widget="spindrift_time_table">
        <Documentation>The number of time steps that the last update measured.</Documentation>
      </IntVectorProperty>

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

      <DoubleVectorProperty name="Mass" command="SetMass" number_of_elements="1" default_values="0">
        <Documentation>
          The mass of every particle. 0 is the mass that the data describes.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="spindrift_unit" unit="mass"/>
        </Hints>
      </DoubleVectorProperty>

      <StringVectorProperty name="MassArray" command="SetInputArrayToProcess" number_of_elements="5" element_types="0 0 0 0 2" default_values_delimiter=";" default_values="0;0;0;0;None" panel_visibility="advanced">
        <ArrayListDomain name="array_list" input_domain_name="point_scalars" none_string="None">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>
          A point array that gives each particle its own mass, in place of Mass.
        </Documentation>
      </StringVectorProperty>

      @dimension@
      @automatic_values@
      @search_properties@
      @device@

      <Hints>
        <ShowInMenu category="Particles" icon=":/Spindrift/FluidFlux.svg"/>
        <View port="0" type="XYChartView"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
