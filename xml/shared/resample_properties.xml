<IntVectorProperty name="Normalize" command="SetNormalize" number_of_elements="1" default_values="1">
  <BooleanDomain name="bool"/>
  <Documentation>
    Divide by SPHWeight, which keeps a uniform field uniform up to the surface.
  </Documentation>
</IntVectorProperty>

<DoubleVectorProperty name="MinimumWeight" command="SetMinimumWeight" number_of_elements="1" default_values="0.25">
  <Documentation>
    The least SPHWeight that counts as fluid in vtkValidPointMask. The weight is about 1 within
    the fluid, and 0.5 at its surface. For a discharge or a volume use 0.6, or 0.5 with a density
    array; less takes in a fringe around the fluid.
  </Documentation>
</DoubleVectorProperty>

<IntVectorProperty name="HideEmptyCells" command="SetHideEmptyCells" number_of_elements="1" default_values="1">
  <BooleanDomain name="bool"/>
  <Documentation>
    Hide the cells that have a point without fluid, so that views and Integrate Variables pass over
    them. A line is cut where the fluid ends.
  </Documentation>
</IntVectorProperty>
