"""Random pipelines of ParaView's own sources and filters, with what is known of their particles.

Every point has the array "seven", which is 7 in a random type. Those of a described source also
have "reach" and "load", which are their right support radius and mass.
"""

from dataclasses import dataclass, replace

import numpy as np
from datasets import RANKS, polydata, recorded, series_of
from paraview import simple as pv
from vtkmodules.util.numpy_support import numpy_to_vtk

# All sources have these steps. Their particles are about 1 apart, and within 30 of the origin.
TIMES = (0, 1, 2, 3)


@dataclass(frozen=True)
class Input:
    proxy: object
    story: str
    is_described: bool = False
    is_composite: bool = False
    # It has several sources, whose arrays may differ.
    is_joined: bool = False
    # Its sources are one dataset by now, with the description of one at most.
    is_merged: bool = False
    # The description may be lost or wrong by now.
    is_stale: bool = False
    # Some particles may be there twice, without a sign of it.
    has_copies: bool = False
    spacing: float = 1

    def then(self, proxy, words, **changes):
        return replace(self, proxy=proxy, story=f"{self.story} > {words}", **changes)


def pick(random, *choices):
    return choices[random.integers(len(choices))]


def calculated(proxy, name, function, kind="Double"):
    return pv.Calculator(Input=proxy, ResultArrayName=name, Function=function, ResultArrayType=kind)


def transformed(proxy, **how):
    transform = pv.Transform(Input=proxy)
    for name, value in how.items():
        setattr(transform.Transform, name, [float(part) for part in value])
    return transform


def files(random, stem):
    kind, is_flat, is_legacy = (
        pick(random, "f4", "f8"),
        random.random() < 0.3,
        random.random() < 0.5,
    )
    empty, seven = pick(random, None, *TIMES), pick(random, "f4", "f8")
    is_described = random.random() < 0.5
    reach, load = random.uniform(1.8, 2.6), random.uniform(0.5, 5)
    lattice = np.indices((14, 12, 1) if is_flat else (7, 6, 5)).reshape(3, -1).T
    steps = []
    for time in TIMES:
        points = lattice + random.uniform(-0.2, 0.2, lattice.shape) * [1, 1, not is_flat]
        points = points[: 0 if time == empty else None].astype(kind)
        ones = np.ones(len(points))
        truth = {"reach": reach * ones, "load": load * ones, "Mass": np.float32(load * ones)}
        steps.append(
            polydata(points, seven=(7 * ones).astype(seven), **truth if is_described else {})
        )
        for name, value in {"Radius": reach, "Mass": load}.items() if is_described else []:
            array = numpy_to_vtk(np.array([value]), deep=True)
            array.SetName(f"Spindrift{name}")
            steps[-1].GetFieldData().AddArray(array)
    story = f"files({kind}, {seven}, {is_flat=}, {is_legacy=}, {empty=}, {is_described=})"
    return Input(series_of(steps, stem, is_legacy), story, is_described)


def dam_break(random, _stem):
    case, spacing = pick(
        random, ("Lobovsky 2D", 0.03), ("Lobovsky 2D", 0.02), ("Kleefsman 3D", 0.1)
    )
    water = pv.DamBreak(Case=case, Spacing=spacing, EndTime=0.06, FrameInterval=0.02)
    water.UpdatePipeline(0)
    reach, load = (recorded(water, name) for name in ["SpindriftRadius", "SpindriftMass"])
    proxy = calculated(calculated(water, "reach", repr(reach)), "load", repr(load))
    proxy = calculated(proxy, "seven", "7", pick(random, "Float", "Double"))
    proxy = pv.TemporalShiftScale(Input=proxy, Scale=50)
    return Input(proxy, f"DamBreak({case}, {spacing})", is_described=True, spacing=spacing)


def mesh(random, _stem):
    proxy = pv.Wavelet(WholeExtent=[1, 7, 1, 6, 1, 5])
    has_tetrahedra = random.random() < 0.5
    proxy = pv.Tetrahedralize(Input=proxy) if has_tetrahedra else proxy
    proxy = calculated(proxy, "seven", "7", pick(random, "Float", "Double"))
    return Input(proxy, f"Wavelet({has_tetrahedra=})")


def threshold(random, before, _stem):
    cut = pick(random, 2.5, 4.5, -1000) * before.spacing
    proxy = calculated(before.proxy, "along", "abs(coordsX)")
    proxy = pv.Threshold(Input=proxy, Scalars=["POINTS", "along"])
    proxy.LowerThreshold, proxy.UpperThreshold = -2000, cut if cut < 0 else cut + 30
    return before.then(proxy, f"Threshold({cut})")


def turn(random, before, _stem):
    angles = pick(random, random.uniform(0, 360, 3), [0.01, 0, 0], [0, 90, 0])
    return before.then(transformed(before.proxy, Rotate=angles), f"Turn({angles})")


def scale(random, before, _stem):
    factor = pick(random, 0.01, 1000)
    proxy = transformed(before.proxy, Scale=[factor] * 3)
    return before.then(proxy, f"Scale({factor})", is_stale=True, spacing=before.spacing * factor)


def reflect(random, before, _stem):
    centre = -random.uniform(60, 70) * before.spacing
    return before.then(pv.Reflect(Input=before.proxy, Plane="X", Center=centre), "Reflect")


def beside(random, before, stem):
    other = random_source(random, stem)
    shift = random.uniform(150, 300, 3) * before.spacing
    ratio = before.spacing / other.spacing
    is_scaled = not 0.2 < ratio < 5
    proxy = transformed(other.proxy, Translate=shift, Scale=[ratio if is_scaled else 1] * 3)
    is_stale = before.is_stale or is_scaled or before.is_described != other.is_described
    return (
        other,
        [before.proxy, proxy],
        replace(
            before,
            is_joined=True,
            is_stale=is_stale,
            is_described=before.is_described and other.is_described,
        ),
    )


def group(random, before, stem):
    other, both, joined = beside(random, before, stem)
    proxy = pv.GroupDatasets(Input=both)
    return joined.then(proxy, f"Group({other.story})", is_composite=True)


def append(random, before, stem):
    if before.is_composite:
        # ParaView 6.1 crashes in merging the points of an empty block.
        proxy, words = pv.MergeBlocks(Input=before.proxy, MergePoints=0), "Merge"
    else:
        other, both, before = beside(random, before, stem)
        proxy, words = pv.AppendDatasets(Input=both), f"Append({other.story})"
    # Both drop an array whose types differ.
    proxy = calculated(proxy, "seven", "7")
    return before.then(proxy, words, is_composite=False, is_merged=True, is_stale=True)


def twice(_random, before, _stem):
    proxy = pv.GroupDatasets(Input=[before.proxy, calculated(before.proxy, "seven", "7", "Float")])
    return before.then(proxy, "Twice", is_composite=True, has_copies=True)


def redistribute(_random, before, _stem):
    return before.then(pv.RedistributeDataSet(Input=before.proxy), "Redistribute")


def retype(random, before, _stem):
    kind = pick(random, "Float", "Double")
    return before.then(calculated(before.proxy, "seven", "7", kind), f"Calculator({kind})")


def in_time(random, before, _stem):
    make = pick(random, pv.TemporalCache, pv.TemporalSnaptoTimeStep, pv.TemporalShiftScale)
    return before.then(make(Input=before.proxy), make.__name__)


def random_source(random, stem):
    return pick(random, files, files, dam_break, mesh)(random, stem)


def random_input(random, stem):
    """Files are written to names that begin with `stem`."""
    result = random_source(random, stem)
    steps = [threshold, turn, scale, reflect, group, group, append, twice, retype, in_time]
    steps += [redistribute] * (2 if RANKS > 1 else 0)
    for place in range(random.integers(1, 4)):
        result = pick(random, *steps)(random, result, f"{stem}_{place}")
    return result
