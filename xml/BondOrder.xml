<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="BondOrder" class="vtkBondOrderFilter" label="Bond Order">
      <Documentation short_help="Tell crystals from liquids." long_help="Compute Steinhardt's order parameter q from the directions to each point's neighbors.">
        Adds the point array Steinhardt to the input. With Degree 6 it is 0.575 in an fcc crystal,
        0.485 in an hcp crystal, and about 0.35 in a liquid. A point without neighbors gets NaN.
      </Documentation>

      @input@

      <IntVectorProperty name="Degree" command="SetDegree" number_of_elements="1" default_values="6">
        <IntRangeDomain name="range" min="1" max="12"/>
        <Documentation>
          The degree l of the spherical harmonics. 6 tells a crystal from a liquid, and 4 tells one
          crystal from another.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="ComputeAveraged" command="SetComputeAveraged" number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Also add AveragedSteinhardt, for which the harmonics are first averaged over the point and
          its neighbors. It separates the phases much more sharply.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="TargetNeighbors" command="SetTargetNeighbors" number_of_elements="1" default_values="0">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>
          If set to a number k, a point's neighbors are its k nearest points, and Criterion is not
          used. 12 suits fcc and hcp, and 14 suits bcc. 0 turns it off.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Criterion" command="SetCriterion" number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Radius"/>
          <Entry value="1" text="Contact"/>
        </EnumerationDomain>
        <Documentation>
          Radius bonds the points that are at most a fixed distance apart. Contact bonds the spheres
          that touch.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="enabled_state" property="TargetNeighbors" value="0"/>
        </Hints>
      </IntVectorProperty>

      <DoubleVectorProperty name="Radius" command="SetRadius" number_of_elements="1" default_values="0" panel_widget="spindrift_radius">
        <Documentation>
          The length of the longest bond. The first minimum of Radial Distribution's g(r) is the
          usual choice. With 0, a point's neighbors are its 12 nearest points.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Criterion" value="0"/>
          <PropertyWidgetDecorator type="GenericDecorator" mode="enabled_state" property="TargetNeighbors" value="0"/>
          <PropertyWidgetDecorator type="spindrift_unit" unit="length" si="m"/>
        </Hints>
      </DoubleVectorProperty>

      <StringVectorProperty name="RadiusArray" command="SetInputArrayToProcess" number_of_elements="5" element_types="0 0 0 0 2" default_values_delimiter=";" default_values="0;0;0;0;None">
        <ArrayListDomain name="array_list" input_domain_name="point_scalars" none_string="None">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>The point array of the spheres' radii. None takes the described one.</Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Criterion" value="1"/>
        </Hints>
      </StringVectorProperty>

      <DoubleVectorProperty name="Skin" command="SetSkin" number_of_elements="1" default_values="0">
        <Documentation>The widest gap across which two spheres are still bonded.</Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Criterion" value="1"/>
          <PropertyWidgetDecorator type="spindrift_unit" unit="length" si="m"/>
        </Hints>
      </DoubleVectorProperty>

      @forecast@
      @search_properties@
      @device@

      <Hints>
        <ShowInMenu category="Particles" icon=":/Spindrift/BondOrder.svg"/>
        <RepresentationType view="RenderView" type="Point Gaussian"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
