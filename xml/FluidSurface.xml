<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="FluidSurface" class="vtkFluidSurfaceFilter" label="Fluid Surface">
      <Documentation short_help="Wrap the particles in a closed mesh." long_help="Make a closed surface around a fluid's particles, with their arrays on it.">
        The output is a watertight mesh of triangles with outward normals, or closed lines for
        particles in a plane. Every drop and cavity gets a surface of its own, and far spray costs no
        more than near spray. Remove wall particles first, or they are wrapped too.
      </Documentation>

      @input@

      <DoubleVectorProperty name="CellSize" command="SetCellSize" number_of_elements="1" default_values="0">
        <Documentation>
          The size of the mesh's cells, from 1/32 of the support radius to twice it. 0 is a quarter of
          it. Halving it gives four times the triangles. The field array SpindriftCellSize records the
          value used.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="IsoValue" command="SetIsoValue" number_of_elements="1" default_values="0.6">
        <DoubleRangeDomain name="range" min="0.05" max="0.95"/>
        <Documentation>
          The surface is where the sum of volume times kernel, which is about 1 within the fluid, falls
          to this. 0.6 keeps the fluid's volume when the densities are summed, and 0.5 with a solver's.
          Lower values thicken sheets and drops.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="SmoothingIterations" command="SetSmoothingIterations" number_of_elements="1" default_values="0">
        <IntRangeDomain name="range" min="0" max="100"/>
        <Documentation>
          Rounds of smoothing, which evens out the triangles. Large bodies keep their volume, and small
          drops shrink. For a calmer surface, a larger support radius does more.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="InterpolateArrays" command="SetInterpolateArrays" number_of_elements="1" default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>
          Carry the particles' arrays onto the mesh.
        </Documentation>
      </IntVectorProperty>

      @field_properties@
      @sph_properties@
      @search_properties@
      @device@

      <Hints>
        <ShowInMenu category="Particles" icon=":/Spindrift/FluidSurface.svg"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
