<ServerManagerConfiguration>
  <ProxyGroup name="extended_sources">
    <!-- ParaView's own Bounded Plane cuts a volume of the same resolution, and is empty on flat data. -->
    <SourceProxy name="SpindriftSlice" class="vtkSpindriftSliceSource" label="Plane">
      <InputProperty name="DummyInput" is_internal="1"/>
      <DoubleVectorProperty name="Origin" command="SetOrigin" number_of_elements="3" default_values="0.5 0.5 0.5">
        <BoundsDomain name="range" mode="normal" default_mode="mid">
          <RequiredProperties>
            <Property name="DummyInput" function="Input"/>
          </RequiredProperties>
        </BoundsDomain>
        <Documentation>A point of the plane.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Normal" command="SetNormal" number_of_elements="3" default_values="0 0 1">
        <Documentation>
          The plane's normal. If the bounding box is flat, its own plane is used instead.
        </Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="FollowParticles" command="SetFollowParticles" number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Cover the particles wherever they are at each time step, in place of the bounding box.
          Each side of the plane then has Resolution cells.
        </Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="BoundingBox" command="SetBoundingBox" number_of_elements="6" default_values="0 1 0 1 0 1">
        <BoundsDomain name="range" mode="data_bounds">
          <RequiredProperties>
            <Property name="DummyInput" function="Input"/>
          </RequiredProperties>
        </BoundsDomain>
        <Documentation>
          The box that the plane covers. Widen it if the particles will move beyond it.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="FollowParticles" value="0"/>
          <PropertyWidgetDecorator type="spindrift_unit" unit="length" si="m"/>
        </Hints>
      </DoubleVectorProperty>
      <IntVectorProperty name="Resolution" command="SetResolution" number_of_elements="1" default_values="400">
        <Documentation>The number of cells along the plane's longer side.</Documentation>
      </IntVectorProperty>
      <PropertyGroup label="Plane Parameters" panel_widget="spindrift_slice_plane">
        <Property function="Origin" name="Origin"/>
        <Property function="Normal" name="Normal"/>
        <Property function="Input" name="DummyInput"/>
      </PropertyGroup>
      <Hints>
        <ProxyList>
          <Link name="DummyInput" with_property="Input"/>
        </ProxyList>
      </Hints>
    </SourceProxy>
  </ProxyGroup>

  <ProxyGroup name="filters">
    <SourceProxy name="SPHResample" class="vtkSPHResampleFilter" label="SPH Resample">
      <Documentation short_help="Put particle data on a plane, line, point or volume." long_help="Interpolate the particles' arrays onto a plane, a line, a point or a volume.">
        The output is the target with the interpolated arrays, SPHWeight, and vtkValidPointMask,
        which is 0 where there is no fluid. The filter keeps its search structure between updates,
        so moving the target is quick.
      </Documentation>

      @input@
      <InputProperty name="Target" command="SetInputConnection" port_index="1">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <SpindriftTargetDomain name="proxy_list">
          <Proxy group="extended_sources" name="SpindriftSlice"/>
          <Proxy group="extended_sources" name="HighResLineSource"/>
          <Proxy group="extended_sources" name="FixedRadiusPointSource"/>
          <Proxy group="extended_sources" name="BoundedVolumeSource"/>
        </SpindriftTargetDomain>
        <Documentation>
          The points to interpolate at. A script may also give any dataset of the pipeline.
        </Documentation>
      </InputProperty>

      <DoubleVectorProperty name="OriginAmongParticles" command="GetOriginAmongParticles" information_only="1" number_of_elements="3" default_values="0 0 0">
        <SimpleDoubleInformationHelper/>
        <Documentation>
          After an update with a plane that follows the particles, an origin at which that plane
          meets many of them.
        </Documentation>
      </DoubleVectorProperty>

      @field_properties@
      @resample_properties@
      @sph_properties@
      @search_properties@
      @device@

      <Hints>
        <ShowInMenu category="Particles" icon=":/Spindrift/SPHResample.svg"/>
        <SpindriftField/>
      </Hints>
    </SourceProxy>

    <SourceProxy name="SPHResampleWithDataset" class="vtkSPHResampleFilter" label="SPH Resample With Dataset">
      <Documentation short_help="Put particle data on another dataset." long_help="Interpolate the particles' arrays onto the points of any dataset.">
        The output is the target with the interpolated arrays, SPHWeight, and vtkValidPointMask,
        which is 0 where there is no fluid. The filter keeps its search structure between updates,
        so moving the target is quick.
      </Documentation>

      @input@
      <InputProperty name="Target" command="SetInputConnection" port_index="1">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <Documentation>
          The dataset at whose points the particles' arrays are interpolated.
        </Documentation>
      </InputProperty>

      @field_properties@
      @resample_properties@
      @sph_properties@
      @search_properties@
      @device@

      <Hints>
        <ShowInMenu category="Particles" icon=":/Spindrift/SPHResample.svg"/>
        <SpindriftField/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
