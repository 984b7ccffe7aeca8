<IntVectorProperty name="Normalize" command="SetNormalize" number_of_elements="1" default_values="1">
  <BooleanDomain name="bool"/>
  <Documentation>
    Divide the interpolated values by SPHWeight, which keeps a uniform field uniform up to the
    fluid's surface.
  </Documentation>
</IntVectorProperty>

<DoubleVectorProperty name="MinimumWeight" command="SetMinimumWeight" number_of_elements="1" default_values="0.25">
  <Documentation>
    The lowest SPHWeight that counts as fluid in vtkValidPointMask. The weight is about 1 inside the
    fluid, and 0.5 at its surface. To measure a flow rate or a volume, use 0.6, or 0.5 with a
    Density Array. Lower values include a fringe around the fluid.
  </Documentation>
</DoubleVectorProperty>

<IntVectorProperty name="HideEmptyCells" command="SetHideEmptyCells" number_of_elements="1" default_values="1">
  <BooleanDomain name="bool"/>
  <Documentation>
    Hide the cells that have a point without fluid, so that views and Integrate Variables ignore
    them. A line is cut where the fluid ends.
  </Documentation>
</IntVectorProperty>
