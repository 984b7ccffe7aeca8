"""Records what a release stores and computes, in a new folder beside this file.

pvpython --disable-registry record.py PLUGIN FOLDER

Run it with the release's own plugin, in the oldest ParaView. A recorded folder is never changed.
"""

import json
import sys
from pathlib import Path

from paraview import simple as pv
from paraview import smstate, smtrace
from summaries import summaries

BOX = {"Periodic": [1, 0, 1], "PeriodicBox": [-0.5, 9.5, 0, 0, -0.5, 9.5]}


def on_defaults():
    water = pv.DamBreak(registrationName="water")
    tank = pv.DamBreak(registrationName="tank", Case="Kleefsman 3D", Spacing=0.08)
    for source, name in [(water, "flat"), (tank, "solid")]:
        source.UpdatePipeline(0)
        for kind in ["NeighborPairs", "SPHDensity", "FreeSurface", "ParticleClusters"]:
            getattr(pv, kind)(registrationName=f"{name}{kind}", Input=source)
        pv.SPHGradient(registrationName=f"{name}Gradient", Input=source, ScalarArray="Pressure")
        pv.SPHResample(registrationName=f"{name}Slice", Input=source)
        pv.FluidSurface(registrationName=f"{name}Mesh", Input=source)


def cloud():
    """A jittered lattice with a velocity, masses and radii."""
    data = pv.ConvertToPointCloud(Input=pv.Wavelet(WholeExtent=[0, 9] * 3))
    jitter = "sin(7*RTData)*iHat+sin(11*RTData)*jHat+sin(13*RTData)*kHat"
    data = pv.Calculator(Input=data, Function=f"coords+0.3*({jitter})", CoordinateResults=1)
    for name, function in {
        "flow": "coordsY*coordsZ*iHat+coordsX*jHat",
        "weight": "1.5+0.5*sin(RTData)",
        "size": "0.5+0.1*cos(RTData)",
    }.items():
        data = pv.Calculator(Input=data, Function=function, ResultArrayName=name)
    data.UpdatePipeline()
    return data


def with_chosen_values():
    pv.DamBreak(
        registrationName="custom",
        Case="Custom",
        Dimension="3",
        Spacing=0.1,
        EndTime=0.5,
        FrameInterval=0.05,
        SmoothingRatio=1.4,
        SoundSpeed=40,
        TankSize=[2, 0.6, 1],
        WaterSize=[0.8, 0.6, 0.5],
        Obstacles=[1.2, 1.5, 0.2, 0.4, 0, 0.3],
        HeightGauges=[0.4, 0.3],
        PressureGauges=[0.4, 0.3, 0.1],
        CheckpointMemory=0.5,
        Backend="CPU",
    )
    common = {"Input": cloud(), "MaximumMeanNeighbors": 500, "DeviceMemoryLimit": 2}
    contact = {**common, "Criterion": "Contact", "RadiusArray": "size", "Skin": 0.05}
    sph = {**common, "SupportRadius": 2.2, "MassArray": "weight"}
    pv.NeighborPairs(registrationName="automatic", **common, GeneratePairs=0)
    pv.NeighborPairs(registrationName="contacts", **contact, **BOX, GenerateNeighborTable=1)
    pv.NeighborPairs(registrationName="near", **common, Radius=1.2, ComputeDistances=0)
    pv.SPHDensity(registrationName="periodic", **sph, **BOX, Kernel="Cubic Spline")
    pv.SPHDensity(registrationName="adaptive", **common, TargetNeighbors=30, Mass=2)
    pv.SPHDensity(
        registrationName="supports",
        **common,
        SupportRadiusArray="size",
        SupportRadiusScale=4,
        Kernel="Poly6",
        Dimension="2",
        ResultArrayName="rho",
    )
    pv.SPHGradient(
        registrationName="spin",
        **sph,
        ScalarArray="flow",
        ComputeDivergence=1,
        ComputeVorticity=1,
        ComputeQCriterion=1,
        VorticityArrayName="curl",
    )
    pv.FreeSurface(registrationName="skin", **sph, Threshold=0.4, Kernel="Wendland C4")
    pv.ParticleClusters(
        registrationName="grains", **contact, MassArray="weight", VelocityArray="flow"
    )
    pv.ParticleClusters(
        registrationName="drops", **common, **BOX, Radius=0.62, MinimumSize=2, ParticleVolume=1
    )
    pv.FluidSurface(
        registrationName="mesh",
        **sph,
        CellSize=0.7,
        IsoValue=0.5,
        SmoothingIterations=3,
        PointArrays=["flow"],
    )
    for target in ["Line", "Fixed Radius Point Source", "Bounded Volume"]:
        probe = pv.SPHResample(registrationName=target.split()[-1], **sph, Target=target)
        probe.Normalize = 0
        probe.MinimumWeight = 0.05
    probe.Target.Resolution = [6, 6, 6]
    pv.SPHResampleWithDataset(
        registrationName="onSphere",
        **sph,
        Target=pv.Sphere(Center=[4, 4, 8], Radius=4),
        DensityArray="weight",
        HideEmptyCells=0,
    )


def main():
    pv.LoadPlugin(str(Path(sys.argv[1]).resolve()), ns=vars(pv))
    folder = Path(__file__).parent / sys.argv[2]
    folder.mkdir(exist_ok=True)

    def save_results(name):
        lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in summaries().items())
        (folder / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")

    smtrace.start_trace()
    on_defaults()
    (folder / "defaults.trace.py").write_text(smtrace.stop_trace() + "\n")
    pv.SaveState(str(folder / "defaults.pvsm"))
    save_results("defaults")

    pv.ResetSession()
    with_chosen_values()
    pv.SaveState(str(folder / "chosen.pvsm"))
    (folder / "chosen.state.py").write_text(smstate.get_state() + "\n")
    save_results("chosen")


main()
