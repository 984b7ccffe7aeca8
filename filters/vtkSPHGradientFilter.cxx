#include "vtkSPHGradientFilter.h"

#include "filters/parallel/rank_analysis.h"
#include "spindrift/analyses/gradient.h"

#include <vtkObjectFactory.h>

using namespace spindrift::filters;

namespace
{

constexpr int kScalarArray = 2;

/// Whether no array is chosen. If the input had no arrays to choose from yet, ParaView stores the
/// input array's index as the name.
bool isUnchosen(const char* name, const PointLayout& layout)
{
  return name == nullptr || (name == std::to_string(kScalarArray) && layout.find(name) == nullptr);
}

/// The array that ParaView would have chosen.
std::string defaultArrayOf(const ParticleSet& particles)
{
  const std::vector<std::string> names = particles.namesOfRealArrays();
  if (names.empty() && particles.layout().hasPoints)
  {
    throw spindrift::Error("ScalarArray is None, and the input has no point array of floats or "
                           "doubles. Choose the point array to differentiate.");
  }
  const std::string& vectors = particles.layout().attributes[vtkDataSetAttributes::VECTORS];
  return names.empty() || std::count(names.begin(), names.end(), vectors) > 0
    ? vectors
    : *std::min_element(names.begin(), names.end());
}

} // namespace

vtkStandardNewMacro(vtkSPHGradientFilter);

void vtkSPHGradientFilter::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "ScalarArray: " << this->DescribeArray(kScalarArray) << "\n"
     << indent << "ComputeGradient: " << this->ComputeGradient << "\n"
     << indent << "ComputeDivergence: " << this->ComputeDivergence << "\n"
     << indent << "ComputeVorticity: " << this->ComputeVorticity << "\n"
     << indent << "ComputeQCriterion: " << this->ComputeQCriterion << "\n"
     << indent << "ResultArrayName: " << this->ResultArrayName << "\n"
     << indent << "DivergenceArrayName: " << this->DivergenceArrayName << "\n"
     << indent << "VorticityArrayName: " << this->VorticityArrayName << "\n"
     << indent << "QCriterionArrayName: " << this->QCriterionArrayName << "\n";
}

void vtkSPHGradientFilter::SetScalarArray(const char* name)
{
  this->SetArrayName(kScalarArray, name);
}

const char* vtkSPHGradientFilter::GetScalarArray()
{
  return this->GetArrayName(kScalarArray);
}

void vtkSPHGradientFilter::Execute(
  const ParticleSet& particles, vtkInformationVector* /*outputVector*/)
{
  const DataArray field = isUnchosen(this->GetScalarArray(), particles.layout())
    ? particles.pointField(defaultArrayOf(particles), "ScalarArray")
    : particles.pointField(
        this->GetScalarArray(), this->GetArrayLabel(kScalarArray, "ScalarArray"));
  const SPHSetup setup = this->GetSetup(particles);
  RankSearch search(particles, setup.search, this->GetExecution());

  spindrift::Gradient analysis(field->GetNumberOfComponents());
  analysis.field.bind(realInput(field));
  std::vector<std::string> names{ analysis.rank.name };
  const auto choose = [&](spindrift::AnalysisArray& result, bool wanted, const char* property,
                        const std::string& name)
  {
    result.wanted = wanted;
    if (!wanted)
    {
      return;
    }
    CheckResultName(property, name);
    if (std::count(names.begin(), names.end(), name) > 0)
    {
      throw spindrift::Error(
        spindrift::text(property, " is \"", name, "\", which another result has. Choose another."));
    }
    names.push_back(name);
    result.name = name.c_str();
  };
  choose(analysis.gradient, this->ComputeGradient, "ResultArrayName", this->ResultArrayName);
  choose(
    analysis.divergence, this->ComputeDivergence, "DivergenceArrayName", this->DivergenceArrayName);
  choose(
    analysis.vorticity, this->ComputeVorticity, "VorticityArrayName", this->VorticityArrayName);
  choose(
    analysis.qCriterion, this->ComputeQCriterion, "QCriterionArrayName", this->QCriterionArrayName);

  AnalysisResults(search, analysis, setup).addTo(particles);
  particles.setActiveScalars(names.back().c_str());
  this->ReportSPH(particles, search);
}
