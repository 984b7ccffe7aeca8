<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="SPHDensity" class="vtkSPHDensityFilter" label="SPH Density">
      <Documentation short_help="Compute the SPH density of each point." long_help="Sum the masses around each point with an SPH kernel.">
        Adds two point arrays to the input. SPHDensity is the sum of mass times kernel over the
        points within the support radius, the point itself included. NeighborCount is the number of
        those points, without the point itself. Near a wall or a free surface the kernel is partly
        empty, so the density falls.
      </Documentation>

      @input@

      <IntVectorProperty name="TargetNeighbors" command="SetTargetNeighbors" number_of_elements="1" default_values="0">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>
          If set to a number k, each point's support radius is the distance to its k-th nearest
          neighbor, and is written to the array SupportRadius. Support Radius and Support Radius
          Array are then not used. This suits clouds whose spacing varies widely, such as galaxies
          and scans. 50 is a usual choice, and 0 turns it off.
        </Documentation>
      </IntVectorProperty>

      @sph_properties@

      <StringVectorProperty name="ResultArrayName" command="SetResultArrayName" number_of_elements="1" default_values="SPHDensity">
        <Documentation>
          The name of the density array. An input array of this name is replaced in the output.
        </Documentation>
      </StringVectorProperty>

      @search_properties@
      @device@

      <Hints>
        <ShowInMenu category="Particles" icon=":/Spindrift/SPHDensity.svg"/>
        <RepresentationType view="RenderView" type="Point Gaussian"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
