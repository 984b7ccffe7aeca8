<InputProperty name="Input" command="SetInputConnection">
  <ProxyGroupDomain name="groups">
    <Group name="sources"/>
    <Group name="filters"/>
  </ProxyGroupDomain>
  <DataTypeDomain name="input_type">
    <DataType value="vtkDataSet"/>
  </DataTypeDomain>
  <InputArrayDomain name="point_scalars" attribute_type="point" number_of_components="1" optional="1"/>
  <InputArrayDomain name="point_vectors" attribute_type="point" number_of_components="3" optional="1"/>
  <InputArrayDomain name="point_arrays" attribute_type="point" optional="1"/>
  <Documentation>
    Any dataset, with or without cells. The blocks of a composite dataset are searched together.
  </Documentation>
</InputProperty>
