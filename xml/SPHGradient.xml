<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="SPHGradient" class="vtkSPHGradientFilter" label="SPH Gradient">
      <Documentation short_help="Differentiate a point array." long_help="Compute the gradient, divergence, vorticity and Q criterion on the particles.">
        Computes the SPH gradient with the first-order correction, which is exact for a linear
        field, even at a free surface. Where the neighbors lie in a plane or on a line, the gradient
        has no component perpendicular to it. The array GradientRank gives the number of directions
        that were resolved.
      </Documentation>

      @input@

      <StringVectorProperty name="ScalarArray" command="SetInputArrayToProcess" number_of_elements="5" element_types="0 0 0 0 2" default_values_delimiter=";" default_values="2;0;0;0;None">
        <ArrayListDomain name="array_list" input_domain_name="point_arrays" attribute_type="Vectors" data_type="VTK_FLOAT VTK_DOUBLE">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>
          The point array to differentiate. It may have any number of components.
        </Documentation>
      </StringVectorProperty>

      <IntVectorProperty name="ComputeGradient" command="SetComputeGradient" number_of_elements="1" default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>
          Add the gradient: the derivatives along x, y and z of each component in turn.
        </Documentation>
      </IntVectorProperty>

      <StringVectorProperty name="ResultArrayName" command="SetResultArrayName" number_of_elements="1" default_values="Gradient" panel_visibility="advanced">
        <Documentation>
          The name of the gradient array. An input array of this name is replaced in the output.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="ComputeGradient" value="1"/>
        </Hints>
      </StringVectorProperty>

      <IntVectorProperty name="ComputeDivergence" command="SetComputeDivergence" number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Add the divergence of an array of three components.
        </Documentation>
      </IntVectorProperty>

      <StringVectorProperty name="DivergenceArrayName" command="SetDivergenceArrayName" number_of_elements="1" default_values="Divergence" panel_visibility="advanced">
        <Documentation>
          The name of the divergence array. An input array of this name is replaced in the output.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="ComputeDivergence" value="1"/>
        </Hints>
      </StringVectorProperty>

      <IntVectorProperty name="ComputeVorticity" command="SetComputeVorticity" number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Add the curl of an array of three components.
        </Documentation>
      </IntVectorProperty>

      <StringVectorProperty name="VorticityArrayName" command="SetVorticityArrayName" number_of_elements="1" default_values="Vorticity" panel_visibility="advanced">
        <Documentation>
          The name of the vorticity array. An input array of this name is replaced in the output.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="ComputeVorticity" value="1"/>
        </Hints>
      </StringVectorProperty>

      <IntVectorProperty name="ComputeQCriterion" command="SetComputeQCriterion" number_of_elements="1" default_values="0" label="Compute QCriterion">
        <BooleanDomain name="bool"/>
        <Documentation>
          Add the Q criterion of an array of three components. It is positive where rotation outweighs
          strain.
        </Documentation>
      </IntVectorProperty>

      <StringVectorProperty name="QCriterionArrayName" command="SetQCriterionArrayName" number_of_elements="1" default_values="QCriterion" panel_visibility="advanced" label="QCriterion Array Name">
        <Documentation>
          The name of the Q criterion array. An input array of this name is replaced in the output.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="ComputeQCriterion" value="1"/>
        </Hints>
      </StringVectorProperty>

      @sph_properties@
      @search_properties@
      @device@

      <Hints>
        <ShowInMenu category="Particles" icon=":/Spindrift/SPHGradient.svg"/>
        <RepresentationType port="0" view="RenderView" type="Point Gaussian"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
