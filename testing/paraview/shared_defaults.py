"""The defaults of the properties that filters share. They are a format."""

SEARCH = {
    "Backend": "Auto",
    "Device": -1,
    "Periodic": [0, 0, 0],
    "PeriodicBox": [0, 0, 0, 0, 0, 0],
    "MaximumMeanNeighbors": 20000,
}
NO_ARRAY = ["POINTS", "None"]
SPH = {
    **SEARCH,
    "Kernel": "Wendland C2",
    "SupportRadius": 0,
    "SupportRadiusArray": NO_ARRAY,
    "SupportRadiusScale": 1,
    "Mass": 0,
    "MassArray": NO_ARRAY,
    "Dimension": "Auto",
}
