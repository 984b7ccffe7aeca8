"""Run by test_parallel.py in pvbatch: read_on_ranks.py PLUGIN RESULT_FILE.

Each rank has a working directory of its own, so that the ranks can see different files.
"""

import json
import sys

from paraview import simple as pv

plugin, result = sys.argv[1:]
pv.LoadPlugin(plugin, ns=vars(pv))


def counts_at(time):
    reader.UpdatePipeline(time)
    search.UpdatePipeline(time)
    shares = [reader.GetRankDataInformation(rank).GetNumberOfPoints() for rank in range(3)]
    return [shares, search[1].GetDataInformation().GetNumberOfCells()]


found = {}
reader = pv.ParticleFileReader(FileName="whole.dump")
search = pv.NeighborPairs(Input=reader, Radius=1)
for name in ["whole", "malformed", "missing", "growing"]:
    reader.FileName = f"{name}.dump"
    found[name] = [list(reader.TimestepValues), counts_at(0), counts_at(20)]
    # Ranks with different time steps would wait for each other here.
    pv.TemporalStatistics(Input=search).UpdatePipeline()
with open(result, "w") as file:
    json.dump(found, file)
