<IntVectorProperty name="Dimension" command="SetDimension" number_of_elements="1" default_values="0">
  <EnumerationDomain name="enum">
    <Entry value="0" text="Auto"/>
    <Entry value="1" text="1"/>
    <Entry value="2" text="2"/>
    <Entry value="3" text="3"/>
  </EnumerationDomain>
  <Documentation>
    Whether the points fill a line, an area or a volume. Auto recognizes a cloud that lies in any
    plane or on any line. The field array SpindriftDimension records the value used.
  </Documentation>
</IntVectorProperty>
