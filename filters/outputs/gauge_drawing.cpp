#include "filters/outputs/gauge_drawing.h"

#include "filters/data/arrays.h"
#include "filters/outputs/solver_outputs.h"
#include "spindrift/symmetric_matrix.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>
#include <vtkStringArray.h>

#include <string_view>

namespace spindrift::filters
{
namespace
{

/// A letter as one stroke: x from 0 to 4 and y from 0 to 8, as pairs of digits.
std::optional<std::string_view> strokeOf(char letter)
{
  constexpr std::array<std::string_view, 10> digits{ "100107183847413010", "1628201030",
    "0718384745010040", "07183847453424344341301001", "30380242", "480805354441301001",
    "38180701103041433404", "084810", "14050718384745341403011030414334", "10304147381807051444" };
  constexpr std::array<std::string_view, 26> capitals{ "0028403313", "000838474534043443413000",
    "4738180701103041", "00082846422000", "48080434040040", "480804340400", "47381807011030414424",
    "000804444840", "103020281838", "484130100102", "000804480440", "080040", "0008244840",
    "00084048", "100107183847413010", "00083847453404", "100107183847413010302240",
    "000838474534042440", "473818070514344341301001", "08482820", "080110304148", "082048",
    "0810243048", "0048240840", "0824482420", "08480040" };
  constexpr std::string_view signs = " -_.";
  constexpr std::array<std::string_view, signs.size()> ofSigns{ "", "1434", "0040", "2021" };
  if (letter >= '0' && letter <= '9')
  {
    return digits.at(letter - '0');
  }
  if (const int small = letter | ('a' - 'A'); small >= 'a' && small <= 'z')
  {
    return capitals.at(small - 'a');
  }
  const std::size_t sign = signs.find(letter);
  return sign < signs.size() ? std::optional(ofSigns.at(sign)) : std::nullopt;
}

std::string nameOf(const char* kind, std::size_t index, const std::vector<std::string>& names)
{
  return index < names.size() && !names[index].empty() ? names[index]
                                                       : kind + std::to_string(index + 1);
}

std::string drawnNameOf(const char* kind, std::size_t index, const std::vector<std::string>& names)
{
  const std::string name = nameOf(kind, index, names);
  return std::all_of(name.begin(), name.end(), strokeOf) ? name : nameOf(kind, index, {});
}

vtkSmartPointer<vtkPoints> newPoints()
{
  auto points = vtkSmartPointer<vtkPoints>::New();
  points->SetDataTypeToDouble();
  return points;
}

} // namespace

void GaugeDrawing::drawGauges(vtkPolyData* output) const
{
  const auto points = newPoints();
  vtkNew<vtkCellArray> segments;
  vtkNew<vtkCellArray> vertices;
  vtkNew<vtkStringArray> names;
  names->SetName("Name");
  // Polydata numbers its vertices before its lines.
  for (const Position& probe : probes)
  {
    vertices->InsertNextCell({ points->InsertNextPoint(probe.data()) });
    names->InsertNextValue(nameOf("Probe", vertices->GetNumberOfCells() - 1, probeNames));
  }
  for (const auto& [foot, top] : lines)
  {
    segments->InsertNextCell(
      { points->InsertNextPoint(foot.data()), points->InsertNextPoint(top.data()) });
    names->InsertNextValue(nameOf("H", segments->GetNumberOfCells() - 1, gaugeNames));
  }
  output->SetPoints(points);
  output->SetVerts(vertices);
  output->SetLines(segments);
  output->GetCellData()->AddArray(names);
}

void GaugeDrawing::drawNames(vtkPolyData* output) const
{
  constexpr double unitsInHeight = 8;
  constexpr double advance = 6;
  std::vector<Position> corners;
  std::vector<vtkIdType> offsets{ 0 };
  const auto write = [&](const std::string& name, const Position& anchor, double x, double y)
  {
    for (const char letter : name)
    {
      const std::string_view stroke = strokeOf(letter).value_or("");
      for (std::size_t index = 0; index < stroke.size(); index += 2)
      {
        Position& corner = corners.emplace_back(anchor);
        accumulate(corner, (x + stroke[index] - '0') * letterHeight / unitsInHeight, right);
        accumulate(corner, (y + stroke[index + 1] - '0') * letterHeight / unitsInHeight, up);
      }
      if (!stroke.empty())
      {
        offsets.push_back(static_cast<vtkIdType>(corners.size()));
      }
      x += advance;
    }
  };
  for (std::size_t gauge = 0; gauge < lines.size(); ++gauge)
  {
    const std::string name = drawnNameOf("H", gauge, gaugeNames);
    write(name, lines[gauge][1], 1 - advance * static_cast<double>(name.size()) / 2, 2);
  }
  for (std::size_t probe = 0; probe < probes.size(); ++probe)
  {
    write(drawnNameOf("P", probe, probeNames), probes[probe], 4, 0);
  }

  const auto points = newPoints();
  points->SetNumberOfPoints(offsets.back());
  std::copy_n(reinterpret_cast<const double*>(corners.data()), 3 * corners.size(),
    spanOf<double>(points->GetData()).data);
  const DataArray starts = newArray(VTK_TYPE_INT64, nullptr, offsets.size());
  std::copy(offsets.begin(), offsets.end(), spanOf<vtkTypeInt64>(starts).data);
  output->SetPoints(points);
  output->SetLines(cellsInTurn(starts));
}

} // namespace spindrift::filters
