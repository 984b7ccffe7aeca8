"""Run by test_parallel.py: measure_pipelines.py PLUGIN RESULT_FILE [PORT_OF_A_LOCAL_SERVER]."""

import json
import os
import sys

from paraview import servermanager
from paraview import simple as pv

sys.path.insert(0, os.path.dirname(__file__))
from pipelines import measure

plugin, result, *port = sys.argv[1:]
if port:
    pv.Connect("127.0.0.1", int(port[0]))
    pv.LoadPlugin(os.environ["SPINDRIFT_PLUGIN"], remote=True, ns=vars(pv))
pv.LoadPlugin(plugin, remote=False, ns=vars(pv))

refused = pv.SPHDensity(Input=pv.Sphere(), Mass=-7)
refused.UpdatePipeline()
found = measure()
found["refused"] = refused.GetDataInformation().GetNumberOfPoints()
found["ranks"] = servermanager.ActiveConnection.GetNumberOfDataPartitions()
with open(result, "w") as file:
    json.dump(found, file)
if port:
    pv.Disconnect()
