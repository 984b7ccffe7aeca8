<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="SPHDensity" class="vtkSPHDensityFilter" label="SPH Density">
      <Documentation short_help="Compute the SPH density of each point." long_help="Sum the masses around each point with an SPH kernel.">
        Adds two point arrays to the input. SPHDensity is the sum of mass times kernel over the
        points within the support radius, the point itself included. NeighborCount is the number of
        the others. Near a wall or a free surface the kernel is partly empty, so the density falls.
      </Documentation>

      @input@
      @sph_properties@

      <StringVectorProperty name="ResultArrayName" command="SetResultArrayName" number_of_elements="1" default_values="SPHDensity">
        <Documentation>
          The name of the density array. An input array of this name is replaced in the output.
        </Documentation>
      </StringVectorProperty>

      @search_properties@

      <Hints>
        <ShowInMenu category="Particles"/>
        <RepresentationType view="RenderView" type="Point Gaussian"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
