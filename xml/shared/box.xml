<IntVectorProperty name="Periodic" command="SetPeriodic" number_of_elements="3" default_values="0 0 0" panel_widget="spindrift_axes">
  <IntRangeDomain name="range" min="0 0 0" max="1 1 1"/>
  <Documentation>
    Which of the axes x, y and z are periodic; in a script, 1 or 0 for each. Distances along such an
    axis are measured to the nearest periodic image.
  </Documentation>
</IntVectorProperty>

<DoubleVectorProperty name="PeriodicBox" command="SetPeriodicBox" number_of_elements="6" default_values="0 0 0 0 0 0">
  <Documentation>
    The simulation's box: xmin, xmax, ymin, ymax, zmin, zmax. Points may lie outside the box.
  </Documentation>
  <Hints>
    <ShowComponentLabels>
      <ComponentLabel component="0" label="Min"/>
      <ComponentLabel component="1" label="Max"/>
    </ShowComponentLabels>
    <PropertyWidgetDecorator type="CompositeDecorator">
      <Expression type="or">
        <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Periodic" index="0" value="0" inverse="1"/>
        <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Periodic" index="1" value="0" inverse="1"/>
        <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Periodic" index="2" value="0" inverse="1"/>
      </Expression>
    </PropertyWidgetDecorator>
    <PropertyWidgetDecorator type="spindrift_unit" unit="length" si="m"/>
  </Hints>
</DoubleVectorProperty>

<DoubleVectorProperty name="PeriodicTilt" command="SetPeriodicTilt" number_of_elements="3" default_values="0 0 0">
  <Documentation>
    The shear of the box: xy, xz and yz, as in LAMMPS. The box's edges are then (lx, 0, 0),
    (xy, ly, 0) and (xz, yz, lz), with the lengths of Periodic Box.
  </Documentation>
  <Hints>
    <ShowComponentLabels>
      <ComponentLabel component="0" label="xy"/>
      <ComponentLabel component="1" label="xz"/>
      <ComponentLabel component="2" label="yz"/>
    </ShowComponentLabels>
    <PropertyWidgetDecorator type="CompositeDecorator">
      <Expression type="or">
        <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Periodic" index="0" value="0" inverse="1"/>
        <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Periodic" index="1" value="0" inverse="1"/>
        <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Periodic" index="2" value="0" inverse="1"/>
      </Expression>
    </PropertyWidgetDecorator>
    <PropertyWidgetDecorator type="spindrift_unit" unit="length" si="m"/>
  </Hints>
</DoubleVectorProperty>
