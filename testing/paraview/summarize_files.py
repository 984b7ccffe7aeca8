"""Run by test_reader_on_ranks.py: summarize_files.py PLUGIN RESULT_FILE FILE..."""

import json
import sys

from paraview import simple as pv

plugin, result, *files = sys.argv[1:]
pv.LoadPlugin(plugin, ns=vars(pv))

found = []
for file in files:
    reader = pv.ParticleFileReader(FileName=file)
    search = pv.NeighborPairs(Input=reader)
    if file.endswith(".dump"):
        search.Criterion = "Type Pairs"
        search.TypeCutoffs = [1, 1, 1, 1, 2, 1]
    search.UpdatePipeline()
    found.append(
        {
            "points": reader.GetDataInformation().GetNumberOfPoints(),
            "ranges": {name: array.GetRange() for name, array in reader.PointData.items()},
            "flat": reader.FieldData.GetArray("SpindriftSourceDimension") is not None,
            "pairs": search[1].GetDataInformation().GetNumberOfCells(),
        }
    )
with open(result, "w") as output:
    json.dump(found, output)
