<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="ParticleClusters" class="vtkParticleClustersFilter" label="Particle Clusters">
      <Documentation short_help="Find droplets and other clusters." long_help="Find the groups of particles that are linked through their neighbors.">
        The first output is the input with the point arrays ClusterId and ClusterSize. Cluster 0 is
        the largest. The second output, which starts hidden, is a table with each cluster's particle
        count, mass, centroid, equivalent diameter and mean velocity. In a periodic box, the column
        Percolates flags the axes along which a cluster is linked to its own periodic image.
      </Documentation>

      @input@
      <OutputPort name="Particles" index="0"/>
      <OutputPort name="Clusters" index="1"/>

      @pair_properties@

      <IntVectorProperty name="MinimumSize" command="SetMinimumSize" number_of_elements="1" default_values="1">
        <Documentation>
          Clusters of fewer particles get the ClusterId -1, and no row in the table.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Unwrap" command="SetUnwrap" number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Add the column RadiusOfGyration, and the point array UnwrappedPosition, in which a cluster
          that crosses the faces of a periodic box is in one piece.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="Mass" command="SetMass" number_of_elements="1" default_values="0">
        <Documentation>
          The mass of every particle. 0 is automatic: the mass in the input's field data, as written
          by Dam Break, or else 1.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="MassArray" index="4" value="None"/>
          <PropertyWidgetDecorator type="spindrift_unit" unit="mass"/>
        </Hints>
      </DoubleVectorProperty>

      <StringVectorProperty name="MassArray" command="SetInputArrayToProcess" number_of_elements="5" element_types="0 0 0 0 2" default_values_delimiter=";" default_values="1;0;0;0;None">
        <ArrayListDomain name="array_list" input_domain_name="point_scalars" none_string="None">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>
          A point array that gives each particle its own mass, in place of Mass.
        </Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="VelocityArray" command="SetInputArrayToProcess" number_of_elements="5" element_types="0 0 0 0 2" default_values_delimiter=";" default_values="2;0;0;0;None">
        <ArrayListDomain name="array_list" input_domain_name="point_vectors" none_string="None">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>
          The point array from which the column MeanVelocity is computed. With None, the filter uses
          the array called Velocity or velocity, if there is one.
        </Documentation>
      </StringVectorProperty>

      <DoubleVectorProperty name="ParticleVolume" command="SetParticleVolume" number_of_elements="1" default_values="0">
        <Documentation>
          The volume of every particle, or its area in a flat cloud, from which EquivalentDiameter
          is computed. 0 is automatic: the volume follows from the spacing in the input's field
          data, as written by Dam Break, or else is estimated roughly. The field array
          SpindriftParticleVolume records the value used.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Criterion" value="1" inverse="1"/>
          <PropertyWidgetDecorator type="spindrift_unit" unit="volume"/>
        </Hints>
      </DoubleVectorProperty>

      @search_properties@
      @device@

      <Hints>
        <ShowInMenu category="Particles" icon=":/Spindrift/ParticleClusters.svg"/>
        <RepresentationType port="0" view="RenderView" type="Point Gaussian"/>
        <View port="1" type="None"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
