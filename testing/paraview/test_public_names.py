"""The proxies, properties, defaults, menu values and arrays against public_names.txt.

They are in users' state files and scripts. A line may be added to that list, and none may change.
"""

import unittest
from pathlib import Path

from harness import assign, main, pv
from paraview import servermanager

LIST = Path(__file__).with_name("public_names.txt")
CONTACT = {"Criterion": "Contact", "RadiusArray": "Mass"}
# What brings out the optional arrays.
SETTINGS = {
    "NeighborPairs": {
        **CONTACT,
        "GenerateNeighborTable": 1,
        "Periodic": [1, 0, 0],
        "PeriodicBox": [0, 100, 0, 0, 0, 0],
    },
    "ParticleClusters": {"Periodic": [1, 0, 0], "PeriodicBox": [0, 100, 0, 0, 0, 0], "Unwrap": 1},
    "BondOrder": {"ComputeAveraged": 1},
    "WaterGauges": {"HeightGauges": [2.6, 0.5, 0], "Probes": [2.6, 0.5, 0.2], "AllTimeSteps": 0},
    "FluidFlux": {"AllTimeSteps": 0},
    "SPHDensity": {"TargetNeighbors": 8},
    "SPHGradient": {"ComputeDivergence": 1, "ComputeVorticity": 1, "ComputeQCriterion": 1},
    "WaterSimulation": {
        "Spacing": 0.1,
        "WaterLevels": [-0.4, 0, -0.3],
        "HeightGauges": [0, 0, 0],
        "PressureGauges": [0, 0, -0.5],
    },
    "DamBreak": {"Case": "Kleefsman 3D", "Spacing": 0.1},
}


def spindrift_proxies():
    definitions = servermanager.ProxyManager().GetProxyDefinitionManager()
    for group in ["sources", "filters"]:
        entries = definitions.NewSingleGroupIterator(group)
        entries.GoToFirstItem()
        while not entries.IsDoneWithTraversal():
            hints = entries.GetProxyHints()
            menu = hints and hints.FindNestedElementByName("ShowInMenu")
            if menu and menu.GetAttribute("category") == "Particles":
                yield group, entries.GetProxyName()
            entries.GoToNextItem()


def properties_of(proxy):
    for prop in proxy:
        if not prop.GetIsInternal():
            yield prop.SMProperty


def property_lines(name, proxy):
    # The portable plugin's classes lie in its Python module.
    vtk_class = proxy.GetVTKClassName().removeprefix("Spindrift.")
    yield f"{name} is {proxy.GetXMLGroup()}.{proxy.GetXMLName()}, a {vtk_class}"
    for prop in properties_of(proxy):
        script_name = prop.GetXMLLabel().replace(" ", "")
        line = f"{name}.{prop.GetXMLName()}"
        line += f" ({script_name} in scripts)" if script_name != prop.GetXMLName() else ""
        if prop.IsA("vtkSMVectorProperty") and not prop.GetInformationOnly():
            line += f" = {[prop.GetElement(i) for i in range(prop.GetNumberOfElements())]}"
        yield line
        if menu := prop.FindDomain("vtkSMEnumerationDomain"):
            for i in range(menu.GetNumberOfEntries()):
                yield f"{name}.{prop.GetXMLName()} {menu.GetEntryValue(i)}: {menu.GetEntryText(i)}"


def array_lines(name, proxy):
    proxy.UpdatePipeline()
    for port in range(proxy.GetNumberOfOutputPorts()):
        data = proxy.GetClientSideObject().GetOutputDataObject(port)
        for kind, number in {"point": 0, "cell": 1, "field": 2, "row": 6}.items():
            arrays = data.GetAttributesAsFieldData(number)
            count = arrays.GetNumberOfArrays() if arrays else 0
            for array in sorted(arrays.GetArrayName(index) for index in range(count)):
                yield f"{name}[{port}] {proxy.GetOutputPortName(port)}, {kind} array: {array}"


def water_simulation():
    gate = pv.Plane(Origin=[0.4, -0.5, -0.5], Point1=[0.4, 0.5, -0.5], Point2=[0.4, -0.5, 0.5])
    return pv.WaterSimulation(Input=[pv.Box(), gate], FloatingBodies=pv.Sphere(Radius=0.2))


def create(group, name):
    if group == "sources":
        return getattr(pv, name)()
    # It has active scalars, which no optional array may pick up.
    water = pv.DamBreak(Case="Kleefsman 3D", Spacing=0.1)
    water.UpdatePipeline()
    if name == "WaterSimulation":
        return water_simulation()
    target = {"Target": pv.PointSource()} if name == "SPHResampleWithDataset" else {}
    if name == "FluidForce":
        target = {"Surface": pv.OutputPort(water, 1), "AllTimeSteps": 0}
    return getattr(pv, name)(Input=water, **target)


class PublicNames(unittest.TestCase):
    maxDiff = None

    def test_they_are_those_of_the_list(self):
        lines = []
        for group, name in sorted(spindrift_proxies()):
            proxy = create(group, name)
            lines += sorted(property_lines(name, proxy))
            assign(proxy, **SETTINGS.get(name, {}))
            lines += array_lines(name, proxy)
        plane = pv.SPHResample(Input=pv.Wavelet()).Target
        lines += sorted(line.split(" = ")[0] for line in property_lines("Plane", plane))
        lines += sorted(property_lines("ParticleFileReader", pv.ParticleFileReader()))
        self.assertEqual("\n".join(lines) + "\n", LIST.read_text())

    def test_each_has_help(self):
        for group, name in spindrift_proxies():
            proxy = create(group, name)
            for item in [proxy.SMProxy, *properties_of(proxy)]:
                words = item.GetDocumentation().GetDescription().split()
                self.assertGreater(len(words), 5, (name, item.GetXMLName()))


main()
