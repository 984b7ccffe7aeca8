<StringVectorProperty name="TypeArray" command="SetInputArrayToProcess" number_of_elements="5" element_types="0 0 0 0 2" default_values_delimiter=";" default_values="9;0;0;0;None">
  <ArrayListDomain name="array_list" input_domain_name="point_scalars" none_string="None">
    <RequiredProperties>
      <Property name="Input" function="Input"/>
    </RequiredProperties>
  </ArrayListDomain>
  <Documentation>
    A point array of whole numbers that tells kinds of particle apart, such as fluid and walls. Query
    Types and Source Types choose among its values. With None, the filters for fluids leave out the
    particles that the data describes as not fluid. To take them all, choose the array and leave
    both lists empty.
  </Documentation>
</StringVectorProperty>

<IntVectorProperty name="QueryTypes" command="AddQueryType" clean_command="ClearQueryTypes" repeat_command="1" number_of_elements_per_command="1" panel_widget="spindrift_type_list">
  <Documentation>
    The types of the points that get results, as in "1, 3". An empty list takes all points. In SPH
    Resample, the list chooses among the target's points. Fluid Surface wraps the particles whose
    type is chosen by both this list and Source Types.
  </Documentation>
  <Hints>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="TypeArray" index="4" value="None" inverse="1"/>
  </Hints>
</IntVectorProperty>

<IntVectorProperty name="SourceTypes" command="AddSourceType" clean_command="ClearSourceTypes" repeat_command="1" number_of_elements_per_command="1" panel_widget="spindrift_type_list">
  <Documentation>
    The types of the points that count as neighbors, as in "1, 3". An empty list takes all points.
  </Documentation>
  <Hints>
    <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="TypeArray" index="4" value="None" inverse="1"/>
  </Hints>
</IntVectorProperty>

<IntVectorProperty name="BoxFromData" command="SetBoxFromData" number_of_elements="1" default_values="1">
  <BooleanDomain name="bool"/>
  <Documentation>
    While Periodic is all 0, take each time step's periodic box from the data, if it describes one.
  </Documentation>
</IntVectorProperty>

@box@

<IntVectorProperty name="Backend" command="SetBackend" number_of_elements="1" default_values="0">
  <EnumerationDomain name="enum">
    <Entry value="0" text="Auto"/>
    <Entry value="1" text="GPU"/>
    <Entry value="2" text="CPU"/>
  </EnumerationDomain>
  <Documentation>
    Where to compute. The GPU and the CPU find the same pairs. Auto takes an NVIDIA GPU when one is
    usable and the cloud is large. The field array SpindriftBackend records the choice.
  </Documentation>
</IntVectorProperty>

<DoubleVectorProperty name="MaximumMeanNeighbors" command="SetMaximumMeanNeighbors" number_of_elements="1" default_values="20000" panel_visibility="advanced">
  <Documentation>
    A radius that gives more neighbors per point than this, on average, is refused. It keeps a
    mistyped radius from running for hours. Particle Clusters needs no such limit with the criterion
    Radius, and ignores it.
  </Documentation>
</DoubleVectorProperty>

<DoubleVectorProperty name="DeviceMemoryLimit" command="SetDeviceMemoryLimit" number_of_elements="1" default_values="0" panel_visibility="advanced">
  <Documentation>
    The GPU memory, in GiB, that an update may hold. 0 allows all that is free. A cloud that needs
    more is searched in spatial pieces, with the same result.
  </Documentation>
  <Hints>
    <PropertyWidgetDecorator type="spindrift_unit" unit="GiB"/>
  </Hints>
</DoubleVectorProperty>
