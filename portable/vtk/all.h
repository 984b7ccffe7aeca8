// Takes the place of every VTK header that the filters include.
#pragma once

#include "portable/vtk/algorithm.h"
#include "portable/vtk/ranks.h"
#include "portable/vtk/utilities.h"
