# state file generated using paraview version 5.11.0
import paraview
paraview.compatibility.major = 5
paraview.compatibility.minor = 11

#### import the simple module from the paraview
from paraview.simple import *
#### disable automatic camera reset on 'Show'
paraview.simple._DisableFirstRenderCameraReset()

# ----------------------------------------------------------------
# setup the data processing pipelines
# ----------------------------------------------------------------

# create a new 'Dam Break'
custom = DamBreak(registrationName='custom')
custom.Case = 'Custom'
custom.Dimension = '3'
custom.TankSize = [2.0, 0.6, 1.0]
custom.WaterSize = [0.8, 0.6, 0.5]
custom.Obstacles = [1.2, 1.5, 0.2, 0.4, 0.0, 0.3]
custom.HeightGauges = [0.4, 0.3]
custom.PressureGauges = [0.4, 0.3, 0.1]
custom.Spacing = 0.1
custom.EndTime = 0.5
custom.FrameInterval = 0.05
custom.SmoothingRatio = 1.4
custom.SoundSpeed = 40.0
custom.Backend = 'CPU'
custom.CheckpointMemory = 0.5

# create a new 'Wavelet'
wavelet1 = Wavelet(registrationName='Wavelet1')
wavelet1.WholeExtent = [0, 9, 0, 9, 0, 9]

# create a new 'Sphere'
sphere1 = Sphere(registrationName='Sphere1')
sphere1.Center = [4.0, 4.0, 8.0]
sphere1.Radius = 4.0

# create a new 'Convert To Point Cloud'
convertToPointCloud1 = ConvertToPointCloud(registrationName='ConvertToPointCloud1', Input=wavelet1)

# create a new 'Calculator'
calculator1 = Calculator(registrationName='Calculator1', Input=convertToPointCloud1)
calculator1.CoordinateResults = 1
calculator1.Function = 'coords+0.3*(sin(7*RTData)*iHat+sin(11*RTData)*jHat+sin(13*RTData)*kHat)'

# create a new 'Calculator'
calculator2 = Calculator(registrationName='Calculator2', Input=calculator1)
calculator2.ResultArrayName = 'flow'
calculator2.Function = 'coordsY*coordsZ*iHat+coordsX*jHat'

# create a new 'Calculator'
calculator3 = Calculator(registrationName='Calculator3', Input=calculator2)
calculator3.ResultArrayName = 'weight'
calculator3.Function = '1.5+0.5*sin(RTData)'

# create a new 'Calculator'
calculator4 = Calculator(registrationName='Calculator4', Input=calculator3)
calculator4.ResultArrayName = 'size'
calculator4.Function = '0.5+0.1*cos(RTData)'

# create a new 'Neighbor Pairs'
contacts = NeighborPairs(registrationName='contacts', Input=calculator4)
contacts.Criterion = 'Contact'
contacts.RadiusArray = ['POINTS', 'size']
contacts.Skin = 0.05
contacts.GenerateNeighborTable = 1
contacts.Periodic = [1, 0, 1]
contacts.PeriodicBox = [-0.5, 9.5, 0.0, 0.0, -0.5, 9.5]
contacts.MaximumMeanNeighbors = 500.0
contacts.DeviceMemoryLimit = 2.0

# create a new 'Particle Clusters'
drops = ParticleClusters(registrationName='drops', Input=calculator4)
drops.Radius = 0.62
drops.MinimumSize = 2
drops.ParticleVolume = 1.0
drops.Periodic = [1, 0, 1]
drops.PeriodicBox = [-0.5, 9.5, 0.0, 0.0, -0.5, 9.5]
drops.MaximumMeanNeighbors = 500.0
drops.DeviceMemoryLimit = 2.0

# create a new 'SPH Density'
supports = SPHDensity(registrationName='supports', Input=calculator4)
supports.Kernel = 'Poly6'
supports.SupportRadiusArray = ['POINTS', 'size']
supports.SupportRadiusScale = 4.0
supports.Dimension = '2'
supports.ResultArrayName = 'rho'
supports.MaximumMeanNeighbors = 500.0
supports.DeviceMemoryLimit = 2.0

# create a new 'Fluid Surface'
mesh = FluidSurface(registrationName='mesh', Input=calculator4)
mesh.CellSize = 0.7
mesh.IsoValue = 0.5
mesh.SmoothingIterations = 3
mesh.PointArrays = ['flow']
mesh.SupportRadius = 2.2
mesh.MassArray = ['POINTS', 'weight']
mesh.MaximumMeanNeighbors = 500.0
mesh.DeviceMemoryLimit = 2.0

# create a new 'Neighbor Pairs'
near = NeighborPairs(registrationName='near', Input=calculator4)
near.Radius = 1.2
near.ComputeDistances = 0
near.MaximumMeanNeighbors = 500.0
near.DeviceMemoryLimit = 2.0

# create a new 'SPH Density'
periodic = SPHDensity(registrationName='periodic', Input=calculator4)
periodic.Kernel = 'Cubic Spline'
periodic.SupportRadius = 2.2
periodic.MassArray = ['POINTS', 'weight']
periodic.Periodic = [1, 0, 1]
periodic.PeriodicBox = [-0.5, 9.5, 0.0, 0.0, -0.5, 9.5]
periodic.MaximumMeanNeighbors = 500.0
periodic.DeviceMemoryLimit = 2.0

# create a new 'SPH Resample With Dataset'
onSphere = SPHResampleWithDataset(registrationName='onSphere', Input=calculator4,
    Target=sphere1)
onSphere.DensityArray = ['POINTS', 'weight']
onSphere.HideEmptyCells = 0
onSphere.SupportRadius = 2.2
onSphere.MassArray = ['POINTS', 'weight']
onSphere.MaximumMeanNeighbors = 500.0
onSphere.DeviceMemoryLimit = 2.0

# create a new 'Free Surface'
skin = FreeSurface(registrationName='skin', Input=calculator4)
skin.Threshold = 0.4
skin.Kernel = 'Wendland C4'
skin.SupportRadius = 2.2
skin.MassArray = ['POINTS', 'weight']
skin.MaximumMeanNeighbors = 500.0
skin.DeviceMemoryLimit = 2.0

# create a new 'SPH Gradient'
spin = SPHGradient(registrationName='spin', Input=calculator4)
spin.ScalarArray = ['POINTS', 'flow']
spin.ComputeDivergence = 1
spin.ComputeVorticity = 1
spin.VorticityArrayName = 'curl'
spin.ComputeQCriterion = 1
spin.SupportRadius = 2.2
spin.MassArray = ['POINTS', 'weight']
spin.MaximumMeanNeighbors = 500.0
spin.DeviceMemoryLimit = 2.0

# create a new 'SPH Density'
adaptive = SPHDensity(registrationName='adaptive', Input=calculator4)
adaptive.TargetNeighbors = 30
adaptive.Mass = 2.0
adaptive.MaximumMeanNeighbors = 500.0
adaptive.DeviceMemoryLimit = 2.0

# create a new 'SPH Resample'
line = SPHResample(registrationName='Line', Input=calculator4,
    Target='Line')
line.Normalize = 0
line.MinimumWeight = 0.05
line.SupportRadius = 2.2
line.MassArray = ['POINTS', 'weight']
line.MaximumMeanNeighbors = 500.0
line.DeviceMemoryLimit = 2.0

# init the 'Line' selected for 'Target'
line.Target.Point1 = [-0.2999999534526916, -0.2999886147488909, -0.29996917145914787]
line.Target.Point2 = [9.299523318919643, 9.299921497853257, 9.299900419582997]

# create a new 'SPH Resample'
volume = SPHResample(registrationName='Volume', Input=calculator4,
    Target='Bounded Volume')
volume.Normalize = 0
volume.MinimumWeight = 0.05
volume.SupportRadius = 2.2
volume.MassArray = ['POINTS', 'weight']
volume.MaximumMeanNeighbors = 500.0
volume.DeviceMemoryLimit = 2.0

# init the 'Bounded Volume' selected for 'Target'
volume.Target.Origin = [-0.2999999534526916, -0.2999886147488909, -0.29996917145914787]
volume.Target.Scale = [9.599523272372334, 9.599910112602148, 9.599869591042145]
volume.Target.Resolution = [6, 6, 6]

# create a new 'SPH Resample'
source = SPHResample(registrationName='Source', Input=calculator4,
    Target='Fixed Radius Point Source')
source.Normalize = 0
source.MinimumWeight = 0.05
source.SupportRadius = 2.2
source.MassArray = ['POINTS', 'weight']
source.MaximumMeanNeighbors = 500.0
source.DeviceMemoryLimit = 2.0

# init the 'Fixed Radius Point Source' selected for 'Target'
source.Target.Center = [4.499761682733476, 4.499966441552183, 4.499965624061924]

# create a new 'Neighbor Pairs'
automatic = NeighborPairs(registrationName='automatic', Input=calculator4)
automatic.GeneratePairs = 0
automatic.MaximumMeanNeighbors = 500.0
automatic.DeviceMemoryLimit = 2.0

# create a new 'Particle Clusters'
grains = ParticleClusters(registrationName='grains', Input=calculator4)
grains.Criterion = 'Contact'
grains.RadiusArray = ['POINTS', 'size']
grains.Skin = 0.05
grains.MassArray = ['POINTS', 'weight']
grains.VelocityArray = ['POINTS', 'flow']
grains.MaximumMeanNeighbors = 500.0
grains.DeviceMemoryLimit = 2.0

# ----------------------------------------------------------------
# restore active source
SetActiveSource(onSphere)
# ----------------------------------------------------------------
