<IntVectorProperty name="Criterion" command="SetCriterion" number_of_elements="1" default_values="0">
  <EnumerationDomain name="enum">
    <Entry value="0" text="Radius"/>
    <Entry value="1" text="Contact"/>
    <Entry value="2" text="Type Pairs"/>
  </EnumerationDomain>
  <Documentation>
    How neighbors are defined. Radius pairs the points that are at most a fixed distance apart.
    Contact pairs the spheres that touch, each with its own radius. Type Pairs has a radius for each
    pair of particle types, as for chemical bonds.
  </Documentation>
</IntVectorProperty>

<DoubleVectorProperty name="Radius" command="SetRadius" number_of_elements="1" default_values="0" panel_widget="spindrift_radius">
  <Documentation>
    The largest distance between neighbors. 0 is automatic: the radius in the input's field data, as
    written by Dam Break, or else a radius that gives about 50 neighbors (20 in a flat cloud). The
    field array SpindriftRadius records the value used.
  </Documentation>
  <Hints>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Criterion" value="0"/>
    <PropertyWidgetDecorator type="spindrift_unit" unit="length" si="m"/>
  </Hints>
</DoubleVectorProperty>

<StringVectorProperty name="RadiusArray" command="SetInputArrayToProcess" number_of_elements="5" element_types="0 0 0 0 2" default_values_delimiter=";" default_values="0;0;0;0;None">
  <ArrayListDomain name="array_list" input_domain_name="point_scalars" none_string="None">
    <RequiredProperties>
      <Property name="Input" function="Input"/>
    </RequiredProperties>
  </ArrayListDomain>
  <Documentation>
    The point array that holds each sphere's radius, not its diameter.
  </Documentation>
  <Hints>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Criterion" value="1"/>
  </Hints>
</StringVectorProperty>

<DoubleVectorProperty name="Skin" command="SetSkin" number_of_elements="1" default_values="0">
  <Documentation>
    The widest gap at which two spheres still count as in contact.
  </Documentation>
  <Hints>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Criterion" value="1"/>
    <PropertyWidgetDecorator type="spindrift_unit" unit="length" si="m"/>
  </Hints>
</DoubleVectorProperty>

<DoubleVectorProperty name="TypeCutoffs" command="AppendToTypeCutoffs" clean_command="ClearTypeCutoffs" repeat_command="1" number_of_elements_per_command="1" number_of_elements="0" panel_widget="spindrift_entry_list">
  <Documentation>
    Two types and a radius, for each pair of types that can be neighbors. The order of the two types
    does not matter. The types are those of Type Array, or else those that the data describes. Chemical
    elements have their atomic numbers.
  </Documentation>
  <Hints>
    <ShowComponentLabels>
      <ComponentLabel component="0" label="Type"/>
      <ComponentLabel component="1" label="Other type"/>
      <ComponentLabel component="2" label="Radius"/>
    </ShowComponentLabels>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Criterion" value="2"/>
  </Hints>
</DoubleVectorProperty>

@forecast@
