<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="ParticleSetup" class="vtkParticleSetupFilter" label="Particle Setup">
      <Documentation short_help="Describe the particles for later filters." long_help="State the support radius, masses, types and periodic box once, for all later filters.">
        Passes the input on with a description in its field data. Later filters take their automatic
        values from it. Each part comes from its property here, or else from the preset for the
        solver, or else from the description that the input already has.
      </Documentation>

      @input@

      <IntVectorProperty name="Solver" command="SetSolver" number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="None"/>
          <Entry value="1" text="DualSPHysics"/>
          <Entry value="2" text="SPlisHSPlasH"/>
          <Entry value="3" text="LIGGGHTS"/>
        </EnumerationDomain>
        <Documentation>
          The code that wrote the input as a VTK file. Its preset knows the names of its arrays, its
          usual kernel, and how its support radius and mass follow from the spacing.
        </Documentation>
      </IntVectorProperty>

      @automatic_values@

      <DoubleVectorProperty name="Spacing" command="SetSpacing" number_of_elements="1" default_values="0">
        <Documentation>
          The distance between neighboring particles at the start of the run: dp in DualSPHysics,
          and twice the particle radius in SPlisHSPlasH. 0 gives none.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="spindrift_unit" unit="length" si="m"/>
        </Hints>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="RestDensity" command="SetRestDensity" number_of_elements="1" default_values="1000">
        <Documentation>
          The fluid's density at rest, by which the solver's preset relates mass and spacing.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Solver" values="1 2"/>
          <PropertyWidgetDecorator type="spindrift_unit" unit="density" si="kg/m&#179;"/>
        </Hints>
      </DoubleVectorProperty>

      @kernel@

      <DoubleVectorProperty name="SupportRadius" command="SetSupportRadius" number_of_elements="1" default_values="0">
        <Documentation>
          The support radius H of all particles: the distance at which the kernel reaches zero. It is
          2h in DualSPHysics. 0 gives none.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="SupportRadiusArray" index="4" value="None"/>
          <PropertyWidgetDecorator type="spindrift_unit" unit="length" si="m"/>
        </Hints>
      </DoubleVectorProperty>

      <StringVectorProperty name="SupportRadiusArray" command="SetInputArrayToProcess" number_of_elements="5" element_types="0 0 0 0 2" default_values_delimiter=";" default_values="1;0;0;0;None">
        <ArrayListDomain name="array_list" input_domain_name="point_scalars" none_string="None">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>
          A point array that gives each particle its own support radius, in place of Support Radius.
        </Documentation>
      </StringVectorProperty>

      <DoubleVectorProperty name="SupportRadiusScale" command="SetSupportRadiusScale" number_of_elements="1" default_values="0">
        <Documentation>
          The factor that converts the values of Support Radius Array to the support radius H. 0 keeps
          the factor that the input describes for that array, and is otherwise 1.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="CompositeDecorator">
            <Expression type="or">
              <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="SupportRadiusArray" index="4" value="None" inverse="1"/>
              <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="SupportRadiusScale" value="0" inverse="1"/>
            </Expression>
          </PropertyWidgetDecorator>
        </Hints>
      </DoubleVectorProperty>

      <IntVectorProperty name="Dimension" command="SetDimension" number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Auto"/>
          <Entry value="2" text="2"/>
          <Entry value="3" text="3"/>
        </EnumerationDomain>
        <Documentation>
          Whether the simulation was run in two dimensions or in three.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="Mass" command="SetMass" number_of_elements="1" default_values="0">
        <Documentation>
          The mass of every particle. 0 gives none.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="MassArray" index="4" value="None"/>
          <PropertyWidgetDecorator type="spindrift_unit" unit="mass"/>
        </Hints>
      </DoubleVectorProperty>

      <StringVectorProperty name="MassArray" command="SetInputArrayToProcess" number_of_elements="5" element_types="0 0 0 0 2" default_values_delimiter=";" default_values="0;0;0;0;None">
        <ArrayListDomain name="array_list" input_domain_name="point_scalars" none_string="None">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>
          A point array that gives each particle its own mass, in place of Mass.
        </Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="DensityArray" command="SetInputArrayToProcess" number_of_elements="5" element_types="0 0 0 0 2" default_values_delimiter=";" default_values="2;0;0;0;None">
        <ArrayListDomain name="array_list" input_domain_name="point_scalars" none_string="None">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>
          The point array of the solver's densities, from which SPH Resample takes the volumes.
        </Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="RadiusArray" command="SetInputArrayToProcess" number_of_elements="5" element_types="0 0 0 0 2" default_values_delimiter=";" default_values="3;0;0;0;None">
        <ArrayListDomain name="array_list" input_domain_name="point_scalars" none_string="None">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>
          The point array that holds each sphere's radius, for the criterion Contact.
        </Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="VelocityArray" command="SetInputArrayToProcess" number_of_elements="5" element_types="0 0 0 0 2" default_values_delimiter=";" default_values="4;0;0;0;None">
        <ArrayListDomain name="array_list" input_domain_name="point_vectors" none_string="None">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>
          The point array of velocities, for the mean velocity of a cluster.
        </Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="TypeArray" command="SetInputArrayToProcess" number_of_elements="5" element_types="0 0 0 0 2" default_values_delimiter=";" default_values="9;0;0;0;None">
        <ArrayListDomain name="array_list" input_domain_name="point_scalars" none_string="None">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>
          A point array of whole numbers that tells kinds of particle apart, such as fluid and walls.
        </Documentation>
      </StringVectorProperty>

      <IntVectorProperty name="FluidTypes" command="AddFluidType" clean_command="ClearFluidTypes" repeat_command="1" number_of_elements_per_command="1" panel_widget="spindrift_type_list">
        <Documentation>
          The types that are fluid or gas, as in "1, 3". The filters for fluids leave the others out.
        </Documentation>
        <Hints>
          <PlaceholderText>Automatic</PlaceholderText>
        </Hints>
      </IntVectorProperty>

      <StringVectorProperty name="TypeNames" command="AddTypeName" clean_command="ClearTypeNames" repeat_command="1" number_of_elements_per_command="1" number_of_elements="0" panel_visibility="advanced">
        <Documentation>
          The names of type 0, 1, 2 and so on, such as "wall" and "water".
        </Documentation>
      </StringVectorProperty>

      @box@

      <IntVectorProperty name="KeepDescription" command="SetKeepDescription" number_of_elements="1" default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>
          Keep the parts of the input's own description that are not given here. Turn it off to
          start from nothing.
        </Documentation>
      </IntVectorProperty>

      @failed_updates@

      <Hints>
        <ShowInMenu category="Particles" icon=":/Spindrift/ParticleSetup.svg"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
