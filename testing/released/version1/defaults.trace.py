# trace generated using paraview version 5.11.0
#import paraview
#paraview.compatibility.major = 5
#paraview.compatibility.minor = 11

#### import the simple module from the paraview
from paraview.simple import *
#### disable automatic camera reset on 'Show'
paraview.simple._DisableFirstRenderCameraReset()

# create a new 'Dam Break'
water = DamBreak(registrationName='water')

# create a new 'Dam Break'
tank = DamBreak(registrationName='tank')
tank.Case = 'Kleefsman 3D'
tank.Spacing = 0.08

# create a new 'Neighbor Pairs'
flatNeighborPairs = NeighborPairs(registrationName='flatNeighborPairs', Input=water)

# create a new 'SPH Density'
flatSPHDensity = SPHDensity(registrationName='flatSPHDensity', Input=water)

# create a new 'Free Surface'
flatFreeSurface = FreeSurface(registrationName='flatFreeSurface', Input=water)

# create a new 'Particle Clusters'
flatParticleClusters = ParticleClusters(registrationName='flatParticleClusters', Input=water)

# create a new 'SPH Gradient'
flatGradient = SPHGradient(registrationName='flatGradient', Input=water)
flatGradient.ScalarArray = ['POINTS', 'Pressure']

# create a new 'SPH Resample'
flatSlice = SPHResample(registrationName='flatSlice', Input=water,
    Target='Plane')

# init the 'Plane' selected for 'Target'
flatSlice.Target.Origin = [0.5000000046566129, 0.5000000046566129, 0.0]
flatSlice.Target.BoundingBox = [0.009999999776482582, 0.9900000095367432, 0.009999999776482582, 0.9900000095367432, 0.0, 0.0]

# create a new 'Fluid Surface'
flatMesh = FluidSurface(registrationName='flatMesh', Input=water)

# create a new 'Neighbor Pairs'
solidNeighborPairs = NeighborPairs(registrationName='solidNeighborPairs', Input=tank)

# create a new 'SPH Density'
solidSPHDensity = SPHDensity(registrationName='solidSPHDensity', Input=tank)

# create a new 'Free Surface'
solidFreeSurface = FreeSurface(registrationName='solidFreeSurface', Input=tank)

# create a new 'Particle Clusters'
solidParticleClusters = ParticleClusters(registrationName='solidParticleClusters', Input=tank)

# create a new 'SPH Gradient'
solidGradient = SPHGradient(registrationName='solidGradient', Input=tank)
solidGradient.ScalarArray = ['POINTS', 'Pressure']

# create a new 'SPH Resample'
solidSlice = SPHResample(registrationName='solidSlice', Input=tank,
    Target='Plane')

# init the 'Plane' selected for 'Target'
solidSlice.Target.Origin = [2.6059999465942383, 0.49999998696148396, 0.27500000409781933]
solidSlice.Target.BoundingBox = [2.032933235168457, 3.1790666580200195, 0.03846153989434242, 0.9615384340286255, 0.03928571566939354, 0.5107142925262451]

# create a new 'Fluid Surface'
solidMesh = FluidSurface(registrationName='solidMesh', Input=tank)

#================================================================
# addendum: following script captures some of the application
# state to faithfully reproduce the visualization during playback
#================================================================

#--------------------------------------------
# uncomment the following to render all views
# RenderAllViews()
# alternatively, if you want to write images, you can use SaveScreenshot(...).
