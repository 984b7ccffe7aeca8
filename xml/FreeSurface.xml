<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="FreeSurface" class="vtkFreeSurfaceFilter" label="Free Surface">
      <Documentation short_help="Find the particles at the surface." long_help="Flag the particles at a fluid's surface, and give their outward normals.">
        Adds three point arrays to the input. SurfaceMeasure runs from 0 within the fluid to 1 at its
        surface. FreeSurface is 1 where it reaches the threshold, and SurfaceNormal points outward.
        Cavities, sheets and spray are surface, and so is the water beside a wall that has no particles.
      </Documentation>

      @input@

      <DoubleVectorProperty name="Threshold" command="SetThreshold" number_of_elements="1" default_values="0.5">
        <DoubleRangeDomain name="range" min="0" max="1"/>
        <Documentation>
          The least measure that is flagged. 0.5 takes about one layer of particles; lower values take
          more.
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
