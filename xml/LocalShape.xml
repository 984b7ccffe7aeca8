<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="LocalShape" class="vtkLocalShapeFilter" label="Local Shape">
      <Documentation short_help="Compute normals, and tell lines, planes and blobs apart." long_help="Fit a plane to each point's neighborhood, and measure its shape.">
        Adds five point arrays to the input, from the covariance of each point and its neighbors. Normal
        is that of the best plane, turned upward. Eigenvalues are the variances along the three principal
        axes. Linearity, Planarity and Sphericity add up to 1. A point with fewer than two neighbors gets NaN.
      </Documentation>

      @input@

      <IntVectorProperty name="TargetNeighbors" command="SetTargetNeighbors" number_of_elements="1" default_values="0">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>
          For clouds whose spacing varies widely, such as scans. With a number k, a point's neighbors are
          its k nearest, and Radius is not used. 30 is a usual choice; 0 turns it off.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="Radius" command="SetRadius" number_of_elements="1" default_values="0" panel_widget="spindrift_radius">
        <Documentation>
          The largest distance between neighbors. 0 is automatic: the radius in the input's field
          data, or else one for about 50 neighbors (20 in a flat cloud).
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="enabled_state" property="TargetNeighbors" value="0"/>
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
