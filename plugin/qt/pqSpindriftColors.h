// The colors of a source's or filter's first view.
#pragma once

class pqOutputPort;

namespace pqSpindrift
{

/// Lays the legend of the port's colors along the top of the view, since water lies at the bottom.
void raiseColorBar(pqOutputPort* port);

/// Colors a field that was resampled from the particles by its pressure, or else by an array that
/// varies. The velocity of still water does not.
void colorField(pqOutputPort* field, pqOutputPort* particles);

/// Gives a dam break's obstacles another color than its tank.
void colorObstacles(pqOutputPort* tank);

/// Draws solids in one color, and so that the water behind them shows.
void drawAsGlass(pqOutputPort* solids);

/// Draws a mesh as clear, glossy water.
void drawAsWater(pqOutputPort* mesh);

} // namespace pqSpindrift
