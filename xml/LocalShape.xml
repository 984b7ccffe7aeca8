<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="LocalShape" class="vtkLocalShapeFilter" label="Local Shape">
      <Documentation short_help="Compute normals, and tell lines, planes and blobs apart." long_help="Fit a plane to each point's neighborhood, and measure its shape.">
        Adds five point arrays to the input, from the covariance of each point and its neighbors.
        Normal is the normal of the best-fitting plane, oriented upward (toward +z). Eigenvalues are
        the variances along the three principal axes. Linearity, Planarity and Sphericity add up to
        1. A point with fewer than two neighbors gets NaN.
      </Documentation>

      @input@

      <IntVectorProperty name="TargetNeighbors" command="SetTargetNeighbors" number_of_elements="1" default_values="0">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>
          If set to a number k, a point's neighbors are its k nearest points, and Radius is not
          used. This suits clouds whose spacing varies widely, such as scans. 30 is a usual choice,
          and 0 turns it off.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="Radius" command="SetRadius" number_of_elements="1" default_values="0" panel_widget="spindrift_radius">
        <Documentation>
          The largest distance between neighbors. 0 is automatic: the radius in the input's field
          data, or else a radius that gives about 50 neighbors (20 in a flat cloud).
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="enabled_state" property="TargetNeighbors" value="0"/>
          <PropertyWidgetDecorator type="spindrift_unit" unit="length" si="m"/>
        </Hints>
      </DoubleVectorProperty>

      @forecast@
      @search_properties@
      @device@

      <Hints>
        <ShowInMenu category="Particles" icon=":/Spindrift/LocalShape.svg"/>
        <RepresentationType view="RenderView" type="Point Gaussian"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
