<StringVectorProperty name="PointArrays" command="AddPointArray" clean_command="ClearPointArrays" repeat_command="1" number_of_elements_per_command="1" number_of_elements="0">
  <ArrayListDomain name="array_list" input_domain_name="point_arrays">
    <RequiredProperties>
      <Property name="Input" function="Input"/>
    </RequiredProperties>
  </ArrayListDomain>
  <Documentation>
    The arrays to take. With none chosen, it is all that hold floats or doubles.
  </Documentation>
  <Hints>
    <NoDefault/>
  </Hints>
</StringVectorProperty>

<StringVectorProperty name="DensityArray" command="SetInputArrayToProcess" number_of_elements="5" element_types="0 0 0 0 2" default_values_delimiter=";" default_values="2;0;0;0;None">
  <ArrayListDomain name="array_list" input_domain_name="point_scalars" none_string="None">
    <RequiredProperties>
      <Property name="Input" function="Input"/>
    </RequiredProperties>
  </ArrayListDomain>
  <Documentation>
    The solver's densities, for a particle's volume, which is its mass over its density. With
    None the SPH density is summed, and a constant mass then cancels.
  </Documentation>
</StringVectorProperty>
