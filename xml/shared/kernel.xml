<IntVectorProperty name="Kernel" command="SetKernel" number_of_elements="1" default_values="128">
  <EnumerationDomain name="enum">
    <Entry value="128" text="Auto"/>
    <Entry value="0" text="Cubic Spline"/>
    <Entry value="1" text="Quartic Spline"/>
    <Entry value="2" text="Quintic Spline"/>
    <Entry value="3" text="Wendland C2"/>
    <Entry value="4" text="Wendland C4"/>
    <Entry value="5" text="Wendland C6"/>
    <Entry value="6" text="Poly6"/>
  </EnumerationDomain>
  <Documentation>
    The smoothing kernel. To reproduce a solver's values, it must be the one that the solver used.
    Auto is the kernel that the data describes, or else Wendland C2.
  </Documentation>
</IntVectorProperty>
