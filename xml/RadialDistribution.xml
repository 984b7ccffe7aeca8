<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="RadialDistribution" class="vtkRadialDistributionFilter" label="Radial Distribution">
      <Documentation short_help="Compute the radial distribution function g(r)." long_help="Count the pairs at each distance, and compare them with an even spread.">
        The output is a table with a row for each distance bin. r is the bin's centre. Count is the
        number of ordered pairs of a point and a neighbor in the bin, and g is Count divided by the
        count that evenly spread points would give. Coordination is a point's mean number of
        neighbors up to the end of the bin. Query Types chooses the points, and Source Types the
        neighbors.
      </Documentation>

      @input@

      <DoubleVectorProperty name="Radius" command="SetRadius" number_of_elements="1" default_values="0" panel_widget="spindrift_radius">
        <Documentation>
          The distance at which the last bin ends. 0 is automatic: the radius in the input's field
          data, or else a radius that gives about 50 neighbors (20 in a flat cloud).
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="spindrift_unit" unit="length" si="m"/>
        </Hints>
      </DoubleVectorProperty>

      @forecast@

      <IntVectorProperty name="NumberOfBins" command="SetNumberOfBins" number_of_elements="1" default_values="100">
        <IntRangeDomain name="range" min="1"/>
        <Documentation>
          The number of equal bins from 0 to Radius, up to a million.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="Volume" command="SetVolume" number_of_elements="1" default_values="0">
        <Documentation>
          The volume that the points fill, or their area in a flat cloud. g is proportional to it. 0
          is automatic: the volume of the periodic box, with the points' bounds along any axis that
          is not periodic. The field array SpindriftVolume records the value used.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="spindrift_unit" unit="volume"/>
        </Hints>
      </DoubleVectorProperty>

      <IntVectorProperty name="AllTimeSteps" command="SetAllTimeSteps" number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Average over all time steps, each read once. Count is then the sum over the steps. An
          automatic Radius or Dimension is that of the first step with points.
        </Documentation>
      </IntVectorProperty>

      @dimension@
      @search_properties@
      @device@

      <Hints>
        <ShowInMenu category="Particles" icon=":/Spindrift/RadialDistribution.svg"/>
        <View type="XYChartView"/>
        <SpindriftChart x="r" y="g"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
