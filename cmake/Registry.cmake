# Every source and filter, in the order of the tool bar. One call here gives it its place in the VTK
# module, its Python name, its proxy, its icon and its button.
#
#   spindrift_register(<Name> CLASS <class> [ANALYSIS <header> <struct>])
#
# It needs filters/<class>.h and .cxx, xml/<Name>.xml and plugin/qt/icons/<Name>.svg. An analysis, from
# spindrift/analyses/<header>, is compiled into the engine for each back end.
macro(spindrift_register name)
  cmake_parse_arguments(registered "" CLASS ANALYSIS ${ARGN})
  list(APPEND spindrift_proxies ${name})
  list(APPEND spindrift_classes ${registered_CLASS})
  list(APPEND spindrift_analyses ${registered_ANALYSIS})
endmacro()

set(spindrift_proxies)
set(spindrift_analyses)
# The classes without a proxy of their own.
set(spindrift_classes vtkSpindriftFieldFilter vtkSpindriftFilter vtkSpindriftPairFilter
  vtkSpindriftRadiusFilter vtkSpindriftSliceSource vtkSpindriftSolver vtkSpindriftSPHFilter
  vtkSpindriftWaterFilter)

spindrift_register(ParticleFileReader CLASS vtkParticleFileReader)
spindrift_register(DamBreak CLASS vtkDamBreakSource)
spindrift_register(WaterSimulation CLASS vtkWaterSimulationFilter)
spindrift_register(ParticleSetup CLASS vtkParticleSetupFilter)
spindrift_register(NeighborPairs CLASS vtkNeighborPairsFilter)
spindrift_register(ParticleClusters CLASS vtkParticleClustersFilter)
spindrift_register(SPHDensity CLASS vtkSPHDensityFilter ANALYSIS density.h Density)
spindrift_register(SPHGradient CLASS vtkSPHGradientFilter ANALYSIS gradient.h Gradient)
spindrift_register(SPHResample CLASS vtkSPHResampleFilter)
spindrift_register(FreeSurface CLASS vtkFreeSurfaceFilter ANALYSIS free_surface.h FreeSurface)
spindrift_register(FluidSurface CLASS vtkFluidSurfaceFilter)
spindrift_register(WaterGauges CLASS vtkWaterGaugesFilter)
spindrift_register(FluidForce CLASS vtkFluidForceFilter)
spindrift_register(FluidFlux CLASS vtkFluidFluxFilter)
spindrift_register(LocalShape CLASS vtkLocalShapeFilter ANALYSIS local_shape.h LocalShape)
spindrift_register(RadialDistribution CLASS vtkRadialDistributionFilter
  ANALYSIS radial_distribution.h RadialDistribution)
spindrift_register(BondOrder CLASS vtkBondOrderFilter
  ANALYSIS bond_order.h BondOrder bond_order.h AveragedBondOrder)
spindrift_register(SPHProjection CLASS vtkSPHProjectionFilter)
