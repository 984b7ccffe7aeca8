"""Puts each filter behind random pipelines, and compares it with the oracle at every time step.

usage: pvbatch --symmetric run_random.py PLUGIN FOLDER FIRST_SEED CASES
"""

import collections
import os
import sys
import traceback

import checks
import numpy as np
import oracle
from datasets import CELL, RANK, messages, of_each_rank, positions_of, recorded
from paraview import simple as pv
from random_inputs import TIMES, random_input


def update(check, time):
    """What the filter has said of its result, which may be that of an earlier time."""
    output = check.proxy.GetClientSideObject().GetOutputDataObject
    before = output(0).GetUpdateTime()
    with messages() as said:
        check.proxy.UpdatePipeline(time)
    if any(of_each_rank(output(0).GetUpdateTime() != before)) or said:
        # ParaView's own filters have their complaints too.
        check.said = [text for text in said if check.proxy.GetVTKClassName() in text]
    check.time = time
    return check.said


def outcome_at(time, check, source):
    """What went wrong, if that does not begin with "fine"."""
    said = update(check, time)
    if any("ERROR" in text for text in said):
        return f"an error: {said}"
    points = positions_of(check.proxy.Input)
    if len(points) == 0:
        return f"a warning of an empty step: {said}" if said else "fine, and empty"
    if said:
        lacks_mass = recorded(check.proxy.Input, "SpindriftMass") is None
        has_cause = source.has_copies or (not check.radius and (source.is_stale or lacks_mass))
        has_cause |= "off the particles' plane" in said[0] and oracle.dimension(points) == 2
        has_cause |= "2-D" in said[0] and oracle.dimension(points) == 3
        has_cause |= oracle.has_near_copies(points, 1e-3 * source.spacing)
        return "fine, with a warning" if has_cause else f"a needless warning: {said}"
    try:
        check.compare()
    except AssertionError as error:
        return f"a wrong result: {error}"
    return "fine"


def are_steady(steps, may_grow):
    """Each step has a set of the layouts that its blocks and ranks have."""
    if any(len(layouts) > 1 for layouts in steps):
        return False
    layouts = [layout for layouts in steps for layout in layouts]
    if not may_grow:
        return len(set(layouts)) <= 1
    names = [[(kind, name) for kind, name, *_ in layout if kind != CELL] for layout in layouts]
    return all(later[: len(earlier)] == earlier for earlier, later in zip(names, names[1:]))


def outcomes_of(seed, folder):
    random = np.random.default_rng(seed)
    source = random_input(random, f"{folder}/{seed}")
    kind = checks.ALL[seed % len(checks.ALL)]
    is_automatic = random.random() < 0.6 and kind.knows_automatic_values(source)
    check = kind(source, 0 if is_automatic else source.spacing * random.uniform(2.1, 2.7))
    story = f"seed {seed}: {source.story} > {kind.__name__}({check.radius})"
    ports = range(check.proxy.GetNumberOfOutputPorts())
    layouts = [[] for _ in ports]
    has_points = False
    for time in random.permutation(TIMES):
        yield f"{story} at {time}", outcome_at(float(time), check, source)
        has_points |= len(positions_of(source.proxy)) > 0
        for port in ports:
            layouts[port].append(check.layouts(port))
    for port in ports:
        if not are_steady(layouts[port], may_grow=source.is_joined or not has_points):
            yield story, f"the arrays of output {port} differ: {layouts[port]}"


def main(plugin, folder, first_seed, cases):
    pv.LoadPlugin(plugin, ns=vars(pv))
    tally = collections.Counter()
    for seed in range(int(first_seed), int(first_seed) + int(cases)):
        if RANK == 0:
            print("seed", seed, flush=True)
        for story, outcome in outcomes_of(seed, folder):
            is_fine = all(of_each_rank(outcome.startswith("fine")))
            tally[outcome if is_fine else "WRONG"] += 1
            if not is_fine and RANK == 0:
                print(f"WRONG {story}\n{outcome}", flush=True)
        for proxy in reversed(list(pv.GetSources().values())):
            pv.Delete(proxy)
    if RANK == 0:
        print("Time steps:", dict(tally), flush=True)


try:
    main(*sys.argv[1:])
except Exception:
    # The other ranks would wait for this one.
    traceback.print_exc()
    os._exit(1)
