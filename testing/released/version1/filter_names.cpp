// Every public name of the VTK classes in version 1, with each property's default. It prints what
// does not hold.
#include <vtkDamBreakSource.h>
#include <vtkFluidSurfaceFilter.h>
#include <vtkFreeSurfaceFilter.h>
#include <vtkNeighborPairsFilter.h>
#include <vtkParticleClustersFilter.h>
#include <vtkSPHDensityFilter.h>
#include <vtkSPHGradientFilter.h>
#include <vtkSPHResampleFilter.h>
#include <vtkSpindriftFieldFilter.h>
#include <vtkSpindriftFilter.h>
#include <vtkSpindriftPairFilter.h>
#include <vtkSpindriftSPHFilter.h>
#include <vtkSpindriftSliceSource.h>

#include <vtkNew.h>
#include <vtkPolyData.h>
#include <vtkTable.h>

#include <iostream>

namespace
{

int failures = 0;

#define EXPECT(condition)                                                                          \
  if (!(condition))                                                                                \
  {                                                                                                \
    std::cout << "Does not hold: " #condition "\n";                                                \
    ++failures;                                                                                    \
  }

// Each checks the default, and then sets the property.
#define NUMBER(object, Name, initial, value)                                                       \
  EXPECT(object->Get##Name() == (initial));                                                        \
  object->Set##Name(value);                                                                        \
  EXPECT(object->Get##Name() == (value))
#define TEXT(object, Name, initial, value)                                                         \
  EXPECT(textOf(object->Get##Name()) == textOf(initial));                                          \
  object->Set##Name(value);                                                                        \
  EXPECT(textOf(object->Get##Name()) == (value))
#define VECTOR(object, Name, initialLast, last, ...)                                               \
  EXPECT(object->Get##Name()[last] == (initialLast));                                              \
  object->Set##Name(__VA_ARGS__);                                                                  \
  object->Set##Name(object->Get##Name())
#define SWITCH(object, Name, initial)                                                              \
  NUMBER(object, Name, initial, !(initial));                                                       \
  object->Name##Off();                                                                             \
  object->Name##On();                                                                              \
  EXPECT(object->Get##Name())
#define LIST(object, Name, ...)                                                                    \
  object->AppendTo##Name(1);                                                                       \
  object->Clear##Name();                                                                           \
  EXPECT(object->Get##Name().empty());                                                             \
  object->Set##Name({ __VA_ARGS__ })

using Filter = vtkSpindriftFilter;
using SPH = vtkSpindriftSPHFilter;
using Source = vtkDamBreakSource;

static_assert(Filter::AUTO == 0 && Filter::GPU == 1 && Filter::CPU == 2);
static_assert(Filter::NO_DRY_RUN == 0 && Filter::FORECAST == 1 && Filter::AUTOMATIC_RADIUS == 2);
static_assert(vtkSpindriftPairFilter::RADIUS == 0 && vtkSpindriftPairFilter::CONTACT == 1);
static_assert(SPH::CUBIC_SPLINE == 0 && SPH::QUARTIC_SPLINE == 1 && SPH::QUINTIC_SPLINE == 2);
static_assert(
  SPH::WENDLAND_C2 == 3 && SPH::WENDLAND_C4 == 4 && SPH::WENDLAND_C6 == 5 && SPH::POLY6 == 6);
static_assert(Source::COLUMN_2D == 0 && Source::LOBOVSKY_2D == 1 && Source::KLEEFSMAN_3D == 2);
static_assert(Source::CUSTOM == 3 && Source::AUTO == 0 && Source::GPU == 1 && Source::CPU == 2);

std::string textOf(const char* text)
{
  return text != nullptr ? text : "";
}

vtkIdType pointsAfterUpdate(vtkAlgorithm* algorithm)
{
  algorithm->Update();
  return algorithm->GetOutputDataObject(0)->GetNumberOfElements(vtkDataObject::POINT);
}

void useSource(Source* source)
{
  NUMBER(source, Case, Source::COLUMN_2D, Source::CUSTOM);
  NUMBER(source, Spacing, 0, 0.1);
  NUMBER(source, EndTime, 0, 0.1);
  NUMBER(source, FrameInterval, 0, 0.05);
  NUMBER(source, SmoothingRatio, 0, 1.3);
  NUMBER(source, SoundSpeed, 0, 30);
  NUMBER(source, Backend, Source::AUTO, Source::CPU);
  NUMBER(source, Device, -1, 0);
  NUMBER(source, CheckpointMemory, 1, 0.5);
  NUMBER(source, Dimension, 2, 3);
  VECTOR(source, TankSize, 1, 2, 3, 0.5, 1);
  VECTOR(source, WaterSize, 0.5, 2, 1, 0.5, 0.5);
  LIST(source, Obstacles, 2, 2.5, 0, 0.2, 0, 0.2);
  LIST(source, HeightGauges, 0.5, 0.25);
  LIST(source, PressureGauges, 0.5, 0.25, 0.1);
  EXPECT(source->GetParticleCount() == 250 && source->Describe().rfind("250 particles", 0) == 0);
  EXPECT(pointsAfterUpdate(source) == 250 && source->GetStepsTaken() == 0);
  EXPECT(source->GetGaugesOutput()->GetColumnByName("H1") != nullptr);
  EXPECT(!textOf(source->GetRunReport()).empty());
}

void useFilter(Filter* filter, Source* source)
{
  filter->SetInputConnection(source->GetOutputPort());
  NUMBER(filter, Backend, Filter::AUTO, Filter::CPU);
  NUMBER(filter, MaximumMeanNeighbors, 20000, 500);
  NUMBER(filter, Device, -1, 0);
  NUMBER(filter, DeviceMemoryLimit, 0, 1);
  NUMBER(filter, Controller, nullptr, nullptr);
  VECTOR(filter, Periodic, 0, 2, 1, 0, 0);
  VECTOR(filter, PeriodicBox, 0, 5, 0, 3, 0, 0, 0, 0);
  NUMBER(filter, DryRun, Filter::NO_DRY_RUN, Filter::FORECAST);
  filter->Update();
  EXPECT(filter->GetForecastRadius() == 0.26 && !textOf(filter->GetForecastText()).empty());
  EXPECT(textOf(filter->GetForecastWarning()).empty());
  filter->SetDryRun(Filter::NO_DRY_RUN);
  EXPECT(pointsAfterUpdate(filter) > 0 && !textOf(filter->GetRunReport()).empty());
  EXPECT(filter->GetNumberOfHaloPoints() == 0 && filter->GetNumberOfBytesSent() == 0);
}

void usePairFilter(vtkSpindriftPairFilter* filter, Source* source)
{
  useFilter(filter, source);
  NUMBER(filter, Criterion, vtkSpindriftPairFilter::RADIUS, vtkSpindriftPairFilter::RADIUS);
  NUMBER(filter, Radius, 0, 0.11);
  NUMBER(filter, Skin, 0, 0.1);
  TEXT(filter, RadiusArray, "", "Mass");
}

void useSphFilter(SPH* filter, Source* source)
{
  useFilter(filter, source);
  NUMBER(filter, Kernel, SPH::WENDLAND_C2, SPH::CUBIC_SPLINE);
  NUMBER(filter, SupportRadius, 0, 0.3);
  NUMBER(filter, SupportRadiusScale, 1, 0.25);
  NUMBER(filter, Mass, 0, 1);
  NUMBER(filter, Dimension, 0, 3);
  TEXT(filter, SupportRadiusArray, "", "Mass");
  TEXT(filter, MassArray, "", "Mass");
}

void useFieldFilter(vtkSpindriftFieldFilter* filter, Source* source)
{
  useSphFilter(filter, source);
  TEXT(filter, DensityArray, "", "Density");
  filter->ClearPointArrays();
  filter->AddPointArray("Pressure");
  EXPECT(filter->GetPointArrays().size() == 1);
}

void usePairsAndClusters(Source* source)
{
  vtkNew<vtkNeighborPairsFilter> pairs;
  usePairFilter(pairs, source);
  SWITCH(pairs, GeneratePairs, true);
  SWITCH(pairs, ComputeDistances, true);
  SWITCH(pairs, GenerateNeighborTable, false);
  NUMBER(pairs, MemoryLimit, 0, 1);
  EXPECT(pointsAfterUpdate(pairs) == 250 && pairs->GetPairsOutput()->GetNumberOfLines() == 625);

  vtkNew<vtkParticleClustersFilter> clusters;
  usePairFilter(clusters, source);
  NUMBER(clusters, MinimumSize, 1, 2);
  NUMBER(clusters, Mass, 0, 1);
  NUMBER(clusters, ParticleVolume, 0, 1);
  TEXT(clusters, MassArray, "", "Mass");
  TEXT(clusters, VelocityArray, "", "Velocity");
  EXPECT(pointsAfterUpdate(clusters) == 250 && clusters->GetTableOutput()->GetNumberOfRows() == 1);
}

void useFieldsAtParticles(Source* source)
{
  vtkNew<vtkSPHDensityFilter> density;
  useSphFilter(density, source);
  NUMBER(density, TargetNeighbors, 0, 20);
  TEXT(density, ResultArrayName, "SPHDensity", "rho");
  EXPECT(pointsAfterUpdate(density) == 250);

  vtkNew<vtkSPHGradientFilter> gradient;
  TEXT(gradient, ScalarArray, "", "Velocity");
  useSphFilter(gradient, source);
  SWITCH(gradient, ComputeGradient, true);
  SWITCH(gradient, ComputeDivergence, false);
  SWITCH(gradient, ComputeVorticity, false);
  SWITCH(gradient, ComputeQCriterion, false);
  TEXT(gradient, ResultArrayName, "Gradient", "g");
  TEXT(gradient, DivergenceArrayName, "Divergence", "d");
  TEXT(gradient, VorticityArrayName, "Vorticity", "v");
  TEXT(gradient, QCriterionArrayName, "QCriterion", "q");
  EXPECT(pointsAfterUpdate(gradient) == 250);

  vtkNew<vtkFreeSurfaceFilter> surface;
  useSphFilter(surface, source);
  NUMBER(surface, Threshold, 0.5, 0.4);
  EXPECT(pointsAfterUpdate(surface) == 250);
}

void useFieldsElsewhere(Source* source)
{
  vtkNew<vtkSpindriftSliceSource> slice;
  VECTOR(slice, Origin, 0.5, 2, 0, 0, 0.25);
  VECTOR(slice, Normal, 1, 2, 0, 0, 1);
  VECTOR(slice, BoundingBox, 1, 5, 0, 1, 0, 1, 0, 1);
  NUMBER(slice, Resolution, 400, 9);

  vtkNew<vtkSPHResampleFilter> resample;
  resample->SetTargetData(source->GetOutput());
  useFieldFilter(resample, source);
  resample->SetTargetConnection(slice->GetOutputPort());
  SWITCH(resample, Normalize, true);
  SWITCH(resample, HideEmptyCells, true);
  NUMBER(resample, MinimumWeight, 0.25, 0.5);
  EXPECT(pointsAfterUpdate(resample) == 100 && resample->GetNumberOfPreparations() == 2);

  vtkNew<vtkFluidSurfaceFilter> mesh;
  useFieldFilter(mesh, source);
  NUMBER(mesh, CellSize, 0, 0.05);
  NUMBER(mesh, IsoValue, 0.6, 0.5);
  NUMBER(mesh, SmoothingIterations, 0, 1);
  SWITCH(mesh, InterpolateArrays, true);
  EXPECT(pointsAfterUpdate(mesh) > 0);
}

} // namespace

int main()
{
  vtkNew<Source> source;
  useSource(source);
  usePairsAndClusters(source);
  useFieldsAtParticles(source);
  useFieldsElsewhere(source);
  std::cout << failures << " do not hold\n";
  return failures;
}
