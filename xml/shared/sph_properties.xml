@kernel@

<DoubleVectorProperty name="SupportRadius" command="SetSupportRadius" number_of_elements="1" default_values="0" panel_widget="spindrift_radius">
  <Documentation>
    The support radius H: the distance at which the kernel reaches zero. In terms of the smoothing
    length h, it is 2h for the cubic and Wendland kernels of DualSPHysics and VTK, and h in Gadget
    and SPlisHSPlasH. 0 is automatic: the radius that the data describes, for all particles or for
    each, or else a radius that gives about 50 neighbors (20 in a flat cloud). The field array
    SpindriftRadius records the value used.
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
    A point array that gives each point its own support radius, in place of Support Radius.
  </Documentation>
</StringVectorProperty>

<DoubleVectorProperty name="SupportRadiusScale" command="SetSupportRadiusScale" number_of_elements="1" default_values="0">
  <Documentation>
    The factor that converts the values of Support Radius Array to the support radius H. For
    example, use 2 if the array holds a smoothing length h and the kernel ends at 2h. 0 is
    automatic: the described factor for the described array, and 1 for any other.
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

@forecast@

<DoubleVectorProperty name="Mass" command="SetMass" number_of_elements="1" default_values="0">
  <Documentation>
    The mass of every particle. 0 is automatic: the mass that the data describes, for all particles
    or for each, or else 1. With a mass of 1, the density is the number of particles per volume.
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

@dimension@
