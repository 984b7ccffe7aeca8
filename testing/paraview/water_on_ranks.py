"""Run by test_water_on_ranks.py: water_on_ranks.py PLUGIN RESULT_FILE."""

import json
import sys

from made_water import columns, water
from paraview import simple as pv

plugin, result = sys.argv[1:]
pv.LoadPlugin(plugin, ns=vars(pv))

block = "(abs(x - 0.2) < 0.06) & (abs(z - 0.12) < 0.04)"
run = water([0.4, 0.2], [0, 0.2, 0.3], jitter=0.3, wall=block)
box = pv.Box(Center=[0.2, 0.1, 0.12], XLength=0.12, YLength=0.1, ZLength=0.08)
fluid = {"Input": run, "TypeArray": "Kind", "SourceTypes": [0]}
points = pv.PointSource(Center=[0.3, 0.1, 0.1])
# The ranks' pieces of a line share their ends.
line = pv.Line(Point1=[0.05, 0.1, 0.05], Point2=[0.35, 0.1, 0.05], Resolution=6)
filters = [
    pv.FluidForce(Input=run, TypeArray="Kind", Bodies=[5]),
    pv.WaterGauges(**fluid, HeightGauges=[0.2, 0.1, 0], Probes=[0.1, 0.1, 0.1], GaugePoints=points),
    pv.WaterGauges(**fluid, ProbePoints=line),
    pv.FluidForce(**fluid, Bodies=[1]),
    pv.FluidForce(**fluid, Surface=box),
    pv.FluidFlux(**fluid, Origin=[0.2, 0, 0]),
    pv.FluidFlux(**fluid, Surface=box),
    pv.RadialDistribution(Input=run, AllTimeSteps=1, NumberOfBins=5, Volume=0.02),
]
tables = [{name: values.tolist() for name, values in columns(one).items()} for one in filters]
with open(result, "w") as file:
    json.dump(tables, file)
