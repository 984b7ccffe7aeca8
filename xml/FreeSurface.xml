<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="FreeSurface" class="vtkFreeSurfaceFilter" label="Free Surface">
      <Documentation short_help="Find the particles at the surface." long_help="Flag the particles at a fluid's surface, and give their outward normals.">
        Adds three point arrays to the input. SurfaceMeasure runs from 0 inside the fluid to 1 at
        its surface. FreeSurface is 1 where SurfaceMeasure reaches the threshold, and SurfaceNormal
        points outward. Cavities, sheets and spray count as surface, and so does the fluid next to a
        wall that is not made of particles.
      </Documentation>

      @input@

      <DoubleVectorProperty name="Threshold" command="SetThreshold" number_of_elements="1" default_values="0.5">
        <DoubleRangeDomain name="range" min="0" max="1"/>
        <Documentation>
          The lowest SurfaceMeasure at which a particle is flagged as FreeSurface. 0.5 flags about
          one layer of particles, and lower values flag more.
        </Documentation>
      </DoubleVectorProperty>

      @sph_properties@
      @search_properties@
      @device@

      <Hints>
        <ShowInMenu category="Particles" icon=":/Spindrift/FreeSurface.svg"/>
        <RepresentationType port="0" view="RenderView" type="Point Gaussian"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
