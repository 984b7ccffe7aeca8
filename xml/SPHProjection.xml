<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="SPHProjection" class="vtkSPHProjectionFilter" label="SPH Projection">
      <Documentation short_help="Make a picture of the column density, or a volume of the density." long_help="Spread the particles' masses over a picture or a volume, without losing any.">
        The output is an image with the cell array ColumnDensity, or a volume with Density. Each
        particle's kernel is integrated over the cells, so particles smaller than a cell count too,
        and the total mass is the same at every resolution. Densities are best seen on a log scale.
      </Documentation>

      @input@

      <IntVectorProperty name="Grid" command="SetGrid" number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Picture"/>
          <Entry value="1" text="Volume"/>
        </EnumerationDomain>
        <Documentation>
          A Picture has the mass per area along a line of sight. A Volume has the mass per volume,
          in cells along the coordinate axes.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="Direction" command="SetDirection" number_of_elements="3" default_values="0 0 0">
        <Documentation>
          The line of sight. 0, 0, 0 looks across a cloud that is flat in x or y, and otherwise
          along z.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Grid" value="0"/>
        </Hints>
      </DoubleVectorProperty>

      <IntVectorProperty name="Resolution" command="AppendToResolution" clean_command="ClearResolution" repeat_command="1" number_of_elements_per_command="1" panel_widget="spindrift_projection">
        <Documentation>
          The number of cells: one number for all axes of the grid, or one for each, as in "1920,
          1080". Empty gives 512 for a Picture, and 128 for a Volume.
        </Documentation>
        <Hints>
          <PlaceholderText>512, or 128 for a Volume</PlaceholderText>
        </Hints>
      </IntVectorProperty>

      <DoubleVectorProperty name="Region" command="SetRegion" number_of_elements="6" default_values="0 0 0 0 0 0">
        <Documentation>
          The box that the grid covers: xmin, xmax, ymin, ymax, zmin, zmax. A Picture takes only the
          particles whose centres lie within the box's depth. With all 0, the grid holds all of the
          mass at each time step. Set it for a movie.
        </Documentation>
        <Hints>
          <ShowComponentLabels>
            <ComponentLabel component="0" label="From"/>
            <ComponentLabel component="1" label="To"/>
          </ShowComponentLabels>
          <PropertyWidgetDecorator type="spindrift_unit" unit="length" si="m"/>
        </Hints>
      </DoubleVectorProperty>

      <StringVectorProperty name="PointArrays" command="AddPointArray" clean_command="ClearPointArrays" repeat_command="1" number_of_elements_per_command="1" number_of_elements="0">
        <ArrayListDomain name="array_list" input_domain_name="point_arrays">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>
          The point arrays whose mass-weighted means become cell arrays of the same names. A cell
          without mass gets NaN.
        </Documentation>
        <Hints>
          <NoDefault/>
        </Hints>
      </StringVectorProperty>

      @sph_properties@
      @search_properties@
      @device@

      <Hints>
        <ShowInMenu category="Particles" icon=":/Spindrift/SPHProjection.svg"/>
        <RepresentationType view="RenderView" type="Surface"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
