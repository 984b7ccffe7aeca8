<ServerManagerConfiguration>
  <!--
    OpenDataFile takes the first reader that accepts a file, in the ASCII order of the proxies'
    names. The z puts this one last, so that it never takes a file from one of ParaView's readers.
    Python names a proxy after its label.
  -->
  <ProxyGroup name="sources">
    <SourceProxy name="zParticleFileReader" class="vtkParticleFileReader" post_creation="CollectiveOn" label="Particle File Reader">
      <Documentation short_help="Read particles, scans and tables of points." long_help="Read the files of SPH, DEM, molecular and astrophysics codes, scans, and tables of points.">
        Reads one file or a numbered series, compressed or not. The output has a vertex for
        each particle, and the file's arrays and times. It also carries what the file says of its box,
        masses, radii, smoothing length and types, from which Spindrift's filters take their automatic
        values. For a run that is still being written, use File > Reload Files.
      </Documentation>

      <StringVectorProperty name="FileName" command="AddFileName" clean_command="ClearFileNames" repeat_command="1" number_of_elements="0" animateable="0" panel_visibility="never">
        <FileListDomain name="files"/>
        <Documentation>The file, or the files of a series in one format.</Documentation>
      </StringVectorProperty>

      <IntVectorProperty name="Format" command="SetFormat" number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Auto"/>
          <Entry value="1" text="Table"/>
          <Entry value="2" text="LAMMPS Dump"/>
          <Entry value="3" text="XYZ"/>
          <Entry value="4" text="GSD"/>
          <Entry value="5" text="DualSPHysics"/>
          <Entry value="6" text="BGEO"/>
          <Entry value="7" text="HDF5 Snapshot"/>
          <Entry value="8" text="Gadget-2"/>
          <Entry value="9" text="LAS"/>
          <Entry value="10" text="PLY"/>
        </EnumerationDomain>
        <Documentation>
          Auto knows the format by the first file's content. LAMMPS Dump includes LIGGGHTS, XYZ is the
          chemists' format, HDF5 Snapshot is that of Gadget and SWIFT, and LAS includes LAZ.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="FormatFound" command="GetFormatFound" information_only="1" number_of_elements="1" default_values="0" panel_visibility="default" panel_widget="spindrift_file_summary">
        <SimpleIntInformationHelper/>
        <Documentation>
          The number of the format in which the files are read, or 0 if their content is in none.
        </Documentation>
      </IntVectorProperty>

      <StringVectorProperty name="XColumn" label="X Column" command="SetXColumn" number_of_elements="1" default_values="">
        <Documentation>
          A table's column for x, by its name or else by its number from 1. While all three are empty,
          the table's header decides. If only one is, that coordinate is 0.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="FormatFound" value="1"/>
          <PlaceholderText>A name or a number</PlaceholderText>
        </Hints>
      </StringVectorProperty>

      <StringVectorProperty name="YColumn" label="Y Column" command="SetYColumn" number_of_elements="1" default_values="">
        <Documentation>
          A table's column for y, as in X Column.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="FormatFound" value="1"/>
          <PlaceholderText>A name or a number</PlaceholderText>
        </Hints>
      </StringVectorProperty>

      <StringVectorProperty name="ZColumn" label="Z Column" command="SetZColumn" number_of_elements="1" default_values="">
        <Documentation>
          A table's column for z, as in X Column.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="FormatFound" value="1"/>
          <PlaceholderText>A name or a number</PlaceholderText>
        </Hints>
      </StringVectorProperty>

      <StringVectorProperty name="PointArrayInfo" information_only="1">
        <ArraySelectionInformationHelper attribute_name="Point"/>
        <Documentation>The arrays in the files, each with its status.</Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="PointArrayStatus" label="Point Arrays" command="SetPointArrayStatus" information_property="PointArrayInfo" repeat_command="1" number_of_elements="0" number_of_elements_per_command="2" element_types="2 0">
        <ArraySelectionDomain name="array_list">
          <RequiredProperties>
            <Property name="PointArrayInfo" function="ArrayList"/>
          </RequiredProperties>
        </ArraySelectionDomain>
        <Documentation>
          The arrays to load. The filters cannot take masses, radii or types from an array that is
          left out. If there are several frames, arrays of text start switched off, because Temporal
          Interpolator crashes on them.
        </Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="RadiusArrayFound" command="GetRadiusArrayFound" information_only="1" number_of_elements="1" default_values="" panel_visibility="never">
        <SimpleStringInformationHelper/>
        <Documentation>The array that holds the radii of spheres, if the file has one.</Documentation>
      </StringVectorProperty>

      <DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
        <TimeStepsInformationHelper/>
        <Documentation>The frames' times, or else their steps, or else their numbers.</Documentation>
      </DoubleVectorProperty>

      @failed_updates@

      <Property name="Reload" command="Reload" is_internal="1" panel_visibility="never">
        <Documentation>Looks at the files again. Reload Files invokes it.</Documentation>
      </Property>

      <!-- The patterns show compressed and numbered files in the file dialog. -->
      <Hints>
        <ReaderFactory file_description="Spindrift: SPH Runs" extensions="bi4 bgeo" filename_patterns="*.bi4.* *.bgeo.*"/>
        <ReaderFactory file_description="Spindrift: DEM and Molecules" extensions="dump lammpstrj lammpsdump lammps liggghts atom xyz extxyz exyz gsd" filename_patterns="dump* *.dump.* *.lammpstrj.* *.lammpsdump.* *.lammps.* *.liggghts.* *.atom.* *.xyz.* *.extxyz.*"/>
        <ReaderFactory file_description="Spindrift: Astrophysics Snapshots" extensions="hdf5 h5 gadget gadget2 dat" filename_patterns="snap* *.gadget.* *.gadget2.*"/>
        <ReaderFactory file_description="Spindrift: Scans" extensions="las laz ply" filename_patterns="*.las.* *.ply.*"/>
        <ReaderFactory file_description="Spindrift: Tables of Points" extensions="csv tsv txt dat asc pts xyz" filename_patterns="*.csv.* *.tsv.* *.txt.* *.dat.* *.asc.*"/>
        <ReloadFiles property="Reload"/>
        <RepresentationType view="RenderView" type="Point Gaussian"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
