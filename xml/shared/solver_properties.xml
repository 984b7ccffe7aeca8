<DoubleVectorProperty name="SmoothingRatio" command="SetSmoothingRatio" number_of_elements="1" default_values="0" panel_visibility="advanced">
  <Documentation>
    The smoothing length h divided by the particle spacing, from 1 to 4. The support radius is
    2h. A value of 0 uses 2 in 2-D and 1.5 in 3-D.
  </Documentation>
</DoubleVectorProperty>

<DoubleVectorProperty name="SoundSpeed" command="SetSoundSpeed" number_of_elements="1" default_values="0" panel_visibility="advanced">
  <Documentation>
    The artificial speed of sound, in m/s. A higher speed shortens the time step in
    proportion. 0 uses ten times the highest speed to expect, which keeps the density constant to
    about 1 %. In a dam break that is 20 * sqrt(gravity * water depth).
  </Documentation>
  <Hints>
    <PropertyWidgetDecorator type="spindrift_unit" unit="m/s"/>
  </Hints>
</DoubleVectorProperty>

<IntVectorProperty name="Backend" command="SetBackend" number_of_elements="1" default_values="0">
  <EnumerationDomain name="enum">
    <Entry value="0" text="Auto"/>
    <Entry value="1" text="GPU"/>
    <Entry value="2" text="CPU"/>
  </EnumerationDomain>
  <Documentation>
    Where to compute. Auto takes an NVIDIA GPU when one is usable. The GPU and the CPU round
    differently, so their splashes differ in detail. The field array SpindriftBackend records
    the choice.
  </Documentation>
</IntVectorProperty>

@device@

<DoubleVectorProperty name="CheckpointMemory" command="SetCheckpointMemory" number_of_elements="1" default_values="1" panel_visibility="advanced">
  <Documentation>
    The memory, in GiB, for the checkpoints from which earlier frames are replayed. More
    memory makes going back in time quicker, and does not change the frames.
  </Documentation>
  <Hints>
    <PropertyWidgetDecorator type="spindrift_unit" unit="GiB"/>
  </Hints>
</DoubleVectorProperty>
