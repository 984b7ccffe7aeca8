#include "vtkSPHGradientFilter.h"

#include "filters/parallel/rank_fields.h"
#include "spindrift/detail/text.h"

#include <vtkObjectFactory.h>

#include <set>

using namespace spindrift::filters;

namespace
{

constexpr int kScalarArray = 2;

/// ParaView stores the index in place of the name, if the input had no arrays yet to choose from.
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
  const int components = field->GetNumberOfComponents();
  const SPHSetup sph = this->GetSetup(particles);
  RankSearch search(particles, sph.search, this->GetExecution());

  const DataArray rank = newArray(VTK_UNSIGNED_CHAR, "GradientRank", search.size());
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
      newArray(particles.coordinates()->GetDataType(), name.c_str(), search.size(), width));
    return realOutput(results.back());
  };
  const spindrift::GradientOutputs outputs{ result(this->ComputeGradient, "ResultArrayName",
                                              this->ResultArrayName, 3 * components),
    spanOf<std::uint8_t>(rank),
    result(this->ComputeDivergence, "DivergenceArrayName", this->DivergenceArrayName, 1),
    result(this->ComputeVorticity, "VorticityArrayName", this->VorticityArrayName, 3),
    result(this->ComputeQCriterion, "QCriterionArrayName", this->QCriterionArrayName, 1) };

  FieldSetup setup;
  setup.sph = sph;
  setup.fields = { field };
  setup = fieldsForRank(search, setup);
  const spindrift::ResampleParameters parameters = setup.parameters();
  search.engine().gradient(parameters.volumes, parameters.fields.front(), outputs);
  for (const DataArray& array : results)
  {
    particles.addPointArray(search.toInputOrder(array));
  }
  particles.setActiveScalars(results.back()->GetName());
  this->ReportSPH(particles, search);
}
