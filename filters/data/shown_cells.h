#pragma once

#include "engine/host/abortable.h"

#include <vtkDataSet.h>
#include <vtkDataSetAttributes.h>
#include <vtkGenericCell.h>
#include <vtkNew.h>
#include <vtkUnsignedCharArray.h>

namespace spindrift::filters
{

/// Calls visit(id, cell) for each cell that is neither hidden nor a copy of another block's.
template <class Visit>
void forEachShownCell(vtkDataSet* data, const Visit& visit)
{
  constexpr int leftOut = vtkDataSetAttributes::DUPLICATECELL | vtkDataSetAttributes::HIDDENCELL;
  vtkNew<vtkGenericCell> cell;
  vtkUnsignedCharArray* ghosts = data->GetCellGhostArray();
  const vtkIdType cells = data->GetNumberOfCells();
  for (vtkIdType id = 0; id < cells; ++id)
  {
    checkAbort(id);
    if (ghosts == nullptr || (ghosts->GetValue(id) & leftOut) == 0)
    {
      data->GetCell(id, cell);
      visit(id, cell);
    }
  }
}

} // namespace spindrift::filters
