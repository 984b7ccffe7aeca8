"""python -m spindrift paraview FOLDER writes the portable ParaView plugin into FOLDER."""

from __future__ import annotations

import argparse
import shlex
import shutil
from pathlib import Path

PACKAGE = Path(__file__).parent
# Where auditwheel puts the libraries that ours need. They look for it beside their own folder.
BUNDLED = PACKAGE.with_name("spindrift_particles.libs")


def copy(source: Path, target: Path) -> None:
    """Replaces the target as a whole, since a running ParaView may have it mapped."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f"{target.name}.partial")
    shutil.copyfile(source, partial)
    partial.replace(target)


def write_plugin(folder: Path) -> None:
    portable = PACKAGE / "portable"
    for part in (*PACKAGE.glob("libSpindriftWheel*"), *PACKAGE.glob("_filters.*")):
        copy(part, folder / "lib" / part.name)
    for library in BUNDLED.glob("*"):
        copy(library, folder / BUNDLED.name / library.name)
    copy(portable / "proxies.xml", folder / "lib" / "proxies.xml")
    copy(portable / "sitecustomize.py", folder / "mend" / "sitecustomize.py")
    copy(portable / "Spindrift.py", folder / "Spindrift.py")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m spindrift")
    commands = parser.add_subparsers(dest="command", required=True)
    paraview = commands.add_parser("paraview", help="write a plugin for any ParaView with Python")
    paraview.add_argument("folder", type=Path, help="it is made if it does not exist")
    folder = parser.parse_args().folder.absolute()
    if not (PACKAGE / "portable").is_dir():
        parser.exit(
            1,
            "This Spindrift was built without the portable plugin. Install Python's headers "
            "(python3-dev on Debian), and run `pip install .` in the checkout.\n",
        )
    try:
        write_plugin(folder)
    except OSError as error:
        parser.exit(1, f"The plugin cannot be written to {folder}: {error}\n")
    print(
        f"Load {folder / 'Spindrift.py'} under Tools > Manage Plugins, or start ParaView with\n"
        f"  PV_PLUGIN_PATH={shlex.quote(str(folder))}\n"
        "ParaView 5.11 on Python 3.11, as in Debian 12, also needs\n"
        f"  PYTHONPATH={shlex.quote(str(folder / 'mend'))}"
    )


if __name__ == "__main__":
    main()
