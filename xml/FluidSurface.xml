<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="FluidSurface" class="vtkFluidSurfaceFilter" label="Fluid Surface">
      <Documentation short_help="Wrap the particles in a closed mesh." long_help="Make a closed surface around a fluid's particles, with their arrays on it.">
        The output is a watertight mesh of triangles with outward normals, or closed lines for
        particles in a plane. Every drop and cavity gets a surface of its own, and distant spray
        costs no more to compute than nearby spray. Wall particles are left out if the data
        describes them. Otherwise choose the fluid with Type Array, or they are wrapped too.
      </Documentation>

      @input@

      <DoubleVectorProperty name="CellSize" command="SetCellSize" number_of_elements="1" default_values="0">
        <Documentation>
          The size of the mesh's cells, from 1/32 of the support radius to twice that radius. 0 uses
          a quarter of the support radius. Halving the size gives four times as many triangles. The
          field array SpindriftCellSize records the value used.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="spindrift_unit" unit="length" si="m"/>
        </Hints>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="IsoValue" command="SetIsoValue" number_of_elements="1" default_values="0.6">
        <DoubleRangeDomain name="range" min="0.05" max="0.95"/>
        <Documentation>
          The surface lies where the sum of particle volume times kernel falls to this value. The
          sum is about 1 inside the fluid. To preserve the fluid's volume, use 0.6 without a Density
          Array, and 0.5 with a solver's densities. Lower values thicken sheets and drops.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="SmoothingIterations" command="SetSmoothingIterations" number_of_elements="1" default_values="0">
        <IntRangeDomain name="range" min="0" max="100"/>
        <Documentation>
          The number of rounds of smoothing, which evens out the triangles. Large bodies keep their
          volume, but small drops shrink. A larger support radius does more to remove bumps from the
          surface.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="InterpolateArrays" command="SetInterpolateArrays" number_of_elements="1" default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>
          Interpolate the particles' point arrays onto the mesh.
        </Documentation>
      </IntVectorProperty>

      @field_properties@
      @sph_properties@
      @search_properties@
      @device@

      <Hints>
        <ShowInMenu category="Particles" icon=":/Spindrift/FluidSurface.svg"/>
        <SpindriftWater/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
