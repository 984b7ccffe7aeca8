#include "filters/data/stored_description.h"

#include "filters/data/arrays.h"
#include "filters/data/field_data.h"
#include "filters/data/type_values.h"
#include "spindrift/detail/text.h"
#include "spindrift/kernels.h"

#include <vtkDataSet.h>
#include <vtkFieldData.h>
#include <vtkNew.h>
#include <vtkStringArray.h>

#include <algorithm>

namespace spindrift::filters
{
namespace
{

constexpr const char* kBox = "SpindriftBox";
constexpr const char* kBoxEdges = "SpindriftBoxEdges";
constexpr const char* kFluidTypes = "SpindriftFluidTypes";
constexpr const char* kKernel = "SpindriftKernel";
constexpr const char* kNotedPoints = "SpindriftNotedPoints";
constexpr const char* kPeriodic = "SpindriftPeriodic";
constexpr const char* kSupportScale = "SpindriftSupportScale";
constexpr const char* kTypeNames = "SpindriftTypeNames";

constexpr std::array<std::pair<const char*, std::string ParticleDescription::*>, 6> kArrayNames{ {
  { "SpindriftSupportArray", &ParticleDescription::supportArray },
  { "SpindriftMassArray", &ParticleDescription::massArray },
  { "SpindriftDensityArray", &ParticleDescription::densityArray },
  { "SpindriftRadiusArray", &ParticleDescription::radiusArray },
  { "SpindriftVelocityArray", &ParticleDescription::velocityArray },
  { "SpindriftTypeArray", &ParticleDescription::typeArray },
} };

constexpr std::array<const char*, kKernelCount> kKernelNames{ "Cubic Spline", "Quartic Spline",
  "Quintic Spline", "Wendland C2", "Wendland C4", "Wendland C6", "Poly6" };

using Numbers = std::vector<double>;
using Texts = std::vector<std::string>;

template <class... Parts>
[[noreturn]] void refuse(const char* name, const Parts&... fault)
{
  throw Error(text("The field array ", name, " ", fault..., ". Correct it, or remove it."));
}

/// Without values, removes the array.
void putNumbers(vtkFieldData* field, const char* name, int vtkType, const Numbers& values)
{
  field->RemoveArray(name);
  if (!values.empty())
  {
    const DataArray array = newArray(vtkType, name, values.size());
    for (std::size_t index = 0; index < values.size(); ++index)
    {
      array->SetComponent(static_cast<vtkIdType>(index), 0, values[index]);
    }
    field->AddArray(array);
  }
}

/// Without values, removes the array.
void putTexts(vtkFieldData* field, const char* name, const Texts& values)
{
  field->RemoveArray(name);
  if (!values.empty())
  {
    vtkNew<vtkStringArray> array;
    array->SetName(name);
    for (const std::string& value : values)
    {
      array->InsertNextValue(value);
    }
    field->AddArray(array);
  }
}

/// The array if it has values. Unless `count` is 0, it must have that many.
vtkAbstractArray* arrayIn(vtkFieldData* field, const char* name, vtkIdType count)
{
  vtkAbstractArray* array = field->GetAbstractArray(name);
  if (array == nullptr || array->GetNumberOfValues() == 0)
  {
    return nullptr;
  }
  if (count > 0 && array->GetNumberOfValues() != count)
  {
    refuse(name, "has ", array->GetNumberOfValues(), " values, and needs ", count);
  }
  return array;
}

Numbers numbersIn(vtkFieldData* field, const char* name, vtkIdType count = 0)
{
  vtkAbstractArray* any = arrayIn(field, name, count);
  if (any == nullptr)
  {
    return {};
  }
  auto* array = vtkDataArray::SafeDownCast(any);
  if (array == nullptr)
  {
    refuse(name, "holds text, and needs numbers");
  }
  Numbers values(array->GetNumberOfValues());
  for (vtkIdType tuple = 0; tuple < array->GetNumberOfTuples(); ++tuple)
  {
    array->GetTuple(tuple, &values[tuple * array->GetNumberOfComponents()]);
  }
  return values;
}

Texts textsIn(vtkFieldData* field, const char* name, vtkIdType count = 0)
{
  vtkAbstractArray* any = arrayIn(field, name, count);
  if (any == nullptr)
  {
    return {};
  }
  auto* array = vtkStringArray::SafeDownCast(any);
  if (array == nullptr)
  {
    refuse(name, "holds numbers, and needs text");
  }
  std::vector<std::string> texts(array->GetNumberOfValues());
  for (std::size_t index = 0; index < texts.size(); ++index)
  {
    texts[index] = array->GetValue(static_cast<vtkIdType>(index));
  }
  return texts;
}

void writeBox(vtkFieldData* field, const std::optional<PeriodicBox>& box)
{
  Numbers periodic;
  Numbers bounds;
  Numbers edges;
  if (box)
  {
    periodic.assign(box->periodic.begin(), box->periodic.end());
    bounds.assign(box->bounds.begin(), box->bounds.end());
    for (std::size_t index = 0; box->edges && index < 9; ++index)
    {
      edges.push_back((*box->edges)[index / 3][index % 3]);
    }
  }
  putNumbers(field, kPeriodic, VTK_INT, periodic);
  putNumbers(field, kBox, VTK_DOUBLE, bounds);
  putNumbers(field, kBoxEdges, VTK_DOUBLE, edges);
}

std::optional<PeriodicBox> boxIn(vtkFieldData* field)
{
  const Numbers periodic = numbersIn(field, kPeriodic, 3);
  const Numbers bounds = numbersIn(field, kBox, 6);
  const Numbers edges = numbersIn(field, kBoxEdges, 9);
  if (periodic.empty() && bounds.empty() && edges.empty())
  {
    return std::nullopt;
  }
  if (periodic.empty() || bounds.empty())
  {
    throw Error(text("The field data describes a box without the array ",
      bounds.empty() ? kBox : kPeriodic, ". Add it, or give the box with Particle Setup."));
  }
  PeriodicBox box;
  std::copy_n(periodic.begin(), 3, box.periodic.begin());
  std::copy_n(bounds.begin(), 6, box.bounds.begin());
  if (!edges.empty())
  {
    box.edges = Edges{ { { edges[0], edges[1], edges[2] }, { edges[3], edges[4], edges[5] },
      { edges[6], edges[7], edges[8] } } };
  }
  return box;
}

std::optional<Kernel> kernelIn(vtkFieldData* field)
{
  const Texts name = textsIn(field, kKernel, 1);
  if (name.empty())
  {
    return std::nullopt;
  }
  const auto* const known = std::find(kKernelNames.begin(), kKernelNames.end(), name[0]);
  if (known == kKernelNames.end())
  {
    refuse(kKernel, "is \"", name[0], "\", and needs a kernel's name, such as Wendland C2");
  }
  return static_cast<Kernel>(known - kKernelNames.begin());
}

std::vector<int> fluidTypesIn(vtkFieldData* field)
{
  std::vector<int> types;
  for (const double type : numbersIn(field, kFluidTypes))
  {
    if (!isListableType(type))
    {
      refuse(kFluidTypes, "holds ", type, ", and needs whole numbers");
    }
    types.push_back(static_cast<int>(type));
  }
  return types;
}

} // namespace

void writeDescription(vtkFieldData* field, const ParticleDescription& description)
{
  writeSourceRecord(field,
    { { description.supportRadius, description.mass, description.spacing,
      description.dimension } });
  for (const auto& [name, member] : kArrayNames)
  {
    putTexts(field, name, (description.*member).empty() ? Texts() : Texts{ description.*member });
  }
  putNumbers(field, kSupportScale, VTK_DOUBLE,
    description.supportArray.empty() ? Numbers() : Numbers{ description.supportScale });
  putTexts(field, kKernel, description.kernel ? Texts{ nameOf(*description.kernel) } : Texts());
  putTexts(field, kTypeNames, description.typeNames);
  putNumbers(field, kFluidTypes, VTK_INT,
    Numbers(description.fluidTypes.begin(), description.fluidTypes.end()));
  writeBox(field, description.box);
}

ParticleDescription descriptionIn(vtkFieldData* field)
{
  ParticleDescription description;
  const SourceRecord record = sourceRecordIn(field);
  description.supportRadius = record[Described::Radius];
  description.mass = record[Described::Mass];
  description.spacing = record[Described::Spacing];
  if (const double dimension = record[Described::Dimension].value_or(0);
      dimension == 2 || dimension == 3)
  {
    description.dimension = static_cast<int>(dimension);
  }
  for (const auto& [name, member] : kArrayNames)
  {
    const Texts value = textsIn(field, name, 1);
    description.*member = value.empty() ? "" : value[0];
  }
  const Numbers scale = numbersIn(field, kSupportScale, 1);
  description.supportScale = scale.empty() ? 1 : scale[0];
  description.kernel = kernelIn(field);
  description.typeNames = textsIn(field, kTypeNames);
  description.fluidTypes = fluidTypesIn(field);
  description.box = boxIn(field);
  return description;
}

const char* nameOf(Kernel kernel)
{
  return kKernelNames.at(static_cast<std::size_t>(kernel));
}

void notePoints(vtkDataSet* data, std::size_t share, std::size_t shares)
{
  NotedPoints points{ {}, static_cast<double>(data->GetNumberOfPoints()),
    static_cast<double>(share), static_cast<double>(shares) };
  if (points.count > 0)
  {
    data->GetBounds(points.bounds.data());
  }
  writeNotedPoints(data->GetFieldData(), points);
}

void writeNotedPoints(vtkFieldData* field, const NotedPoints& points)
{
  Numbers values(points.bounds.begin(), points.bounds.end());
  values.insert(values.end(), { points.count, points.share, points.shares });
  putNumbers(field, kNotedPoints, VTK_DOUBLE, values);
}

std::optional<NotedPoints> notedPointsIn(vtkFieldData* field)
{
  const Numbers values = numbersIn(field, kNotedPoints, 9);
  if (values.empty())
  {
    return std::nullopt;
  }
  NotedPoints points{ {}, values[6], values[7], values[8] };
  std::copy_n(values.begin(), 6, points.bounds.begin());
  return points;
}

} // namespace spindrift::filters
