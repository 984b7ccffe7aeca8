<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="NeighborPairs" class="vtkNeighborPairsFilter" label="Neighbor Pairs">
      <Documentation short_help="Find each point's neighbors." long_help="Find every pair of points within a radius, or of spheres in contact.">
        The first output is the input with the point array NeighborCount. The second, Pairs, has one
        line for each pair, with the cell arrays PairIds, Distance, Overlap (under Contact) and
        CrossesBoundary (with a periodic axis). It starts hidden, since it can hold hundreds of
        millions of lines. Points exactly at the radius are neighbors, as are coincident points.
      </Documentation>

      @input@
      <OutputPort name="Particles" index="0"/>
      <OutputPort name="Pairs" index="1"/>

      @pair_properties@

      <IntVectorProperty name="GeneratePairs" command="SetGeneratePairs" number_of_elements="1" default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>
          Fill the Pairs output. Turn this off when the counts are enough: they take far less memory.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="ComputeDistances" command="SetComputeDistances" number_of_elements="1" default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>
          Give each line the cell array Distance.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="GeneratePairs" value="1"/>
        </Hints>
      </IntVectorProperty>

      <IntVectorProperty name="GenerateNeighborTable" command="SetGenerateNeighborTable" number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Add the full list of neighbors, for scripts: the field array NeighborIds, in which a point's
          NeighborCount neighbors begin at its NeighborOffset.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="SplitTableByBlock" command="SetSplitTableByBlock" number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Give each block of a composite dataset only its own rows of NeighborIds. Otherwise every
          block shares the whole array, and a saved file holds it once for each block.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="GenerateNeighborTable" value="1"/>
        </Hints>
      </IntVectorProperty>

      @search_properties@
      @device@

      <DoubleVectorProperty name="MemoryLimit" command="SetMemoryLimit" number_of_elements="1" default_values="0" panel_visibility="advanced">
        <Documentation>
          The most memory, in GiB, that the pairs and the table may take. More is refused before it
          is allocated, as is more than the machine has free. 0 sets no further limit.
        </Documentation>
      </DoubleVectorProperty>

      <Hints>
        <ShowInMenu category="Particles" icon=":/Spindrift/NeighborPairs.svg"/>
        <RepresentationType port="0" view="RenderView" type="Point Gaussian"/>
        <View port="1" type="None"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
