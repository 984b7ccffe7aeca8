<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="NeighborPairs" class="vtkNeighborPairsFilter" label="Neighbor Pairs">
      <Documentation short_help="Find each point's neighbors." long_help="Find every pair of points within a radius, or of spheres in contact.">
        The first output is the input with the point array NeighborCount. The second, Pairs, has one
        line for each pair, with the cell arrays PairIds, Distance, Overlap (with the Contact
        criterion), CrossesBoundary (with a periodic axis) and Shift (in a tilted or short box). Pairs starts hidden, since it can
        hold hundreds of millions of lines. Points exactly at the radius are neighbors, as are
        coincident points.
      </Documentation>

      @input@
      <OutputPort name="Particles" index="0"/>
      <OutputPort name="Pairs" index="1"/>

      @pair_properties@

      <IntVectorProperty name="GeneratePairs" command="SetGeneratePairs" number_of_elements="1" default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>
          Fill the Pairs output. Turn this off if you need only NeighborCount, which takes far less
          memory.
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
          Add the list of every point's neighbors, for use in scripts, as the field array
          NeighborIds. A point's neighbors are the NeighborCount entries that start at its
          NeighborOffset.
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
          The most memory, in GiB, that the pairs and the neighbor table may take. If they need more
          than this, or more than the machine has free, the filter reports an error before
          allocating them. With 0, only the free memory is a limit.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="spindrift_unit" unit="GiB"/>
        </Hints>
      </DoubleVectorProperty>

      <Hints>
        <ShowInMenu category="Particles" icon=":/Spindrift/NeighborPairs.svg"/>
        <RepresentationType port="0" view="RenderView" type="Point Gaussian"/>
        <View port="1" type="None"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
