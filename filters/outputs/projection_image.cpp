#include "filters/outputs/projection_image.h"

#include "cpu/device.h"
#include "spindrift/detail/text.h"

#include <vtkCellData.h>
#include <vtkImageData.h>
#include <vtkInformation.h>

namespace spindrift::filters
{
namespace
{

struct Largest
{
  double value = 0;

  Largest operator+(const Largest& other) const { return { greater(value, other.value) }; }
};

/// Sets one component of each tuple to valueOf(tuple).
template <class ValueOf>
void fill(vtkDataArray* array, int component, const ValueOf& valueOf)
{
  const auto components = static_cast<std::size_t>(array->GetNumberOfComponents());
  const RealWriter writer{ spanOf<float>(array).data, spanOf<double>(array).data };
  inParallel(
    static_cast<std::size_t>(array->GetNumberOfTuples()),
    [&](std::size_t begin, std::size_t end)
    {
      for (std::size_t tuple = begin; tuple < end; ++tuple)
      {
        writer.set(tuple * components + component, valueOf(tuple));
      }
    },
    kStepsBetweenChecks);
}

/// VTK takes a pixel's edges to run along the coordinate axes, and would integrate an oblique one
/// wrongly. So an oblique picture is laid in the plane z = 0.
void place(vtkImageData* image, const ProjectionGrid& grid)
{
  const auto& [u, v, w] = grid.axes;
  image->SetSpacing(grid.spacing.data());
  if (std::count(w.begin(), w.end(), 0.0) == 2)
  {
    image->SetOrigin(grid.origin.data());
    image->SetDirectionMatrix(u[0], v[0], w[0], u[1], v[1], w[1], u[2], v[2], w[2]);
  }
  else
  {
    image->SetOrigin(dot(u, grid.origin), dot(v, grid.origin), 0);
    image->SetDirectionMatrix(1, 0, 0, 0, 1, 0, 0, 0, 1);
  }
  const DataArray axes = newArray(VTK_DOUBLE, "SpindriftGridAxes", 3, 3);
  for (int axis = 0; axis < 3; ++axis)
  {
    axes->SetTuple(axis, grid.axes[axis].data());
  }
  image->GetFieldData()->AddArray(axes);
}

} // namespace

std::array<int, 6> extentOfCells(const std::vector<int>& cells)
{
  return { 0, cells[0], 0, cells[1], 0, cells.size() > 2 ? cells[2] : 0 };
}

ProjectionImage::ProjectionImage(const Communicator& comm, Projection& projection,
  const std::vector<int>& cells, vtkImageData* image)
  : comm_(comm)
  , projection_(projection)
  , image_(image)
{
  const ProjectionGrid& grid = projection.grid();
  const auto firstLayerOf = [&](int rank)
  { return static_cast<int>(std::int64_t{ cells.back() } * rank / comm.size()); };
  for (int rank = 0; rank < comm.size(); ++rank)
  {
    slabs_.push_back(grid.size() / cells.back() * (firstLayerOf(rank + 1) - firstLayerOf(rank)));
  }
  std::array<int, 6> extent = extentOfCells(cells);
  if (!comm.isSerial())
  {
    // Without this, the pipeline would take a slab for an incomplete result and run again.
    image->GetInformation()->Set(vtkDataObject::ALL_PIECES_EXTENT(), extent.data(), 6);
  }
  extent[2 * cells.size() - 2] = firstLayerOf(comm.rank());
  extent[2 * cells.size() - 1] = firstLayerOf(comm.rank() + 1);
  extent = slabs_[comm.rank()] > 0 ? extent : std::array{ 0, -1, 0, -1, 0, -1 };
  image->SetExtent(extent.data());
  place(image, grid);
  masses_ = summed([&](const Span<double>& sums) { projection.masses(sums); });
  const Span<double> masses = spanOf<double>(masses_);
  largestMass_ = comm.gatherer()
                   .sum(cpu::Device().sum(
                     masses.size, [&](std::size_t cell) { return Largest{ masses.data[cell] }; }))
                   .value;
}

double ProjectionImage::bytesFor(const std::vector<int>& cells, int components)
{
  // Beside the arrays there are the masses, the current sums, and what other ranks send.
  return std::accumulate(cells.begin(), cells.end(), 1.0, std::multiplies<>()) * sizeof(double) *
    (components + 3);
}

DataArray ProjectionImage::summed(const std::function<void(const Span<double>&)>& project) const
{
  DataArray whole = newArray(VTK_DOUBLE, nullptr, projection_.grid().size());
  project(spanOf<double>(whole));
  if (comm_.isSerial())
  {
    return whole;
  }
  const std::size_t size = slabs_[comm_.rank()];
  auto parts = newVector<double>(size * comm_.size());
  comm_.exchange(
    spanOf<double>(whole).data, slabs_, parts.data(), Counts(comm_.size(), size), sizeof(double));
  DataArray slab = newArray(VTK_DOUBLE, nullptr, size);
  fill(slab, 0,
    [&](std::size_t cell)
    {
      double sum = 0;
      for (std::size_t place = cell; place < parts.size(); place += size)
      {
        sum += parts[place];
      }
      return sum;
    });
  return slab;
}

void ProjectionImage::addDensity(const char* name, int vtkType) const
{
  const Span<double> masses = spanOf<double>(masses_);
  const double measure = projection_.grid().measure();
  if (hasMass() &&
    !(vtkType == VTK_FLOAT ? std::isnormal(static_cast<float>(largestMass_ / measure))
                           : std::isnormal(largestMass_ / measure)))
  {
    throw Error(text(name, " reaches ", largestMass_ / measure, ", which is outside the range of ",
      vtkType == VTK_FLOAT ? "float. Use points in double precision, or rescale"
                           : "double. Rescale",
      " the data."));
  }
  const DataArray density = newArray(vtkType, name, masses.size);
  fill(density, 0, [&](std::size_t cell) { return masses.data[cell] / measure; });
  image_->GetCellData()->SetScalars(density);
}

void ProjectionImage::addMean(vtkDataArray* field, const std::string& name,
  const std::string& label, int vtkType, const std::function<void()>& beforeComponent) const
{
  const Span<double> masses = spanOf<double>(masses_);
  const int components = field->GetNumberOfComponents();
  const DataArray mean = newArray(vtkType, name.c_str(), masses.size, components);
  for (int component = 0; component < components; ++component)
  {
    beforeComponent();
    const DataArray loads = summed(
      [&](const Span<double>& sums) {
        projection_.weighted({ realInput(field), components }, component, label, sums);
      });
    fill(mean, component,
      [&, sums = spanOf<double>(loads).data](std::size_t cell)
      { return masses.data[cell] > 0 ? sums[cell] / masses.data[cell] : kNaN; });
  }
  image_->GetCellData()->AddArray(mean);
}

} // namespace spindrift::filters
