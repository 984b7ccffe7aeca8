#include "vtkSPHGradientFilter.h"

#include "core/text.h"
#include "filters/particle_set.h"
#include "filters/sph_setup.h"

#include <vtkObjectFactory.h>

#include <set>

using namespace spindrift::filters;

namespace
{

constexpr int kScalarArray = 2;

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
  if (this->GetScalarArray() == nullptr)
  {
    throw spindrift::Error("ScalarArray is None. Choose the point array to differentiate.");
  }
  const DataArray field =
    particles.pointField(this->GetScalarArray(), this->GetArrayLabel(kScalarArray, "ScalarArray"));
  const int components = field->GetNumberOfComponents();

  const DataArray rank = newArray(VTK_UNSIGNED_CHAR, "GradientRank", particles.size());
  std::vector<DataArray> results{ rank };
  std::set<std::string> names{ rank->GetName() };
  const auto result = [&](bool wanted, const char* property, const std::string& name, int width)
  {
    if (!wanted)
    {
      return spindrift::RealOutput();
    }
    CheckResultName(property, name);
    if (!names.insert(name).second)
    {
      throw spindrift::Error(
        spindrift::text(property, " is \"", name, "\", which another result has. Choose another."));
    }
    results.push_back(
      newArray(particles.coordinates()->GetDataType(), name.c_str(), particles.size(), width));
    return realOutput(results.back());
  };
  const spindrift::GradientOutputs outputs{ result(this->ComputeGradient, "ResultArrayName",
                                              this->ResultArrayName, 3 * components),
    spanOf<std::uint8_t>(rank),
    result(this->ComputeDivergence, "DivergenceArrayName", this->DivergenceArrayName, 1),
    result(this->ComputeVorticity, "VorticityArrayName", this->VorticityArrayName, 3),
    result(this->ComputeQCriterion, "QCriterionArrayName", this->QCriterionArrayName, 1) };

  const SPHSetup setup = this->GetSetup(particles);
  spindrift::NeighborSearch search(particles.cloud(), setup.search, this->GetExecution());
  search.gradient({ setup.density, {} }, { realInput(field), components }, outputs);
  for (const DataArray& array : results)
  {
    particles.addPointArray(array);
  }
  particles.setActiveScalars(results.back()->GetName());
  this->ReportSPH(particles, search);
}
