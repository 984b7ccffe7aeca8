"""Copies the licenses of a wheel's bundled libraries into it. scripts/build-wheel runs this.

python add_licenses.py UNPACKED_WHEEL CONDA_PREFIX
"""

import json
import re
import shutil
import sys
from pathlib import Path


def owners_in(prefix: Path) -> dict[str, tuple[str, Path]]:
    """The package of each library, and the folder of its licenses."""
    owners = {"libhwy": ("highway", prefix / "highway-licenses")}
    for path in prefix.glob("conda-meta/*.json"):
        package = json.loads(path.read_text())
        licenses = Path(package["extracted_package_dir"], "info/licenses")
        for name in package["files"]:
            if library := re.fullmatch(r"lib/(lib[^/]+?)\.so\.[.\d]+", name):
                owners[library[1]] = package["name"], licenses
    return owners


def add_licenses(wheel: Path, prefix: Path) -> None:
    owners = owners_in(prefix)
    (facts,) = wheel.glob("*.dist-info")
    for library in wheel.glob("*.libs/*"):
        # auditwheel has put a hash after the name.
        package, licenses = owners[library.name.rpartition("-")[0]]
        shutil.copytree(licenses, facts / "licenses" / package, dirs_exist_ok=True)


if __name__ == "__main__":
    add_licenses(*map(Path, sys.argv[1:]))
