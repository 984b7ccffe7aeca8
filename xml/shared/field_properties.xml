<StringVectorProperty name="PointArrays" command="AddPointArray" clean_command="ClearPointArrays" repeat_command="1" number_of_elements_per_command="1" number_of_elements="0">
  <ArrayListDomain name="array_list" input_domain_name="point_arrays">
    <RequiredProperties>
      <Property name="Input" function="Input"/>
    </RequiredProperties>
  </ArrayListDomain>
  <Documentation>
    The point arrays to interpolate. If none is chosen, the filter takes all arrays of floats or
    doubles.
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
    The point array of the solver's densities. A particle's volume is its mass divided by its
    density. With None, SPH Resample takes the densities that the data describes. Otherwise the
    filter computes the SPH density itself, and a mass that all particles share then has no effect
    on the result.
  </Documentation>
</StringVectorProperty>
