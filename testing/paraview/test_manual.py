"""Runs the scripts in the manual's pages on files. A comment after a print() is what it prints.

To renew the pages' pictures, set SPINDRIFT_PICTURES to the absolute path of docs/images.
"""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

SOURCE = Path(__file__).resolve().parents[2]
PAGES = [SOURCE / "docs/reading.md", *sorted(SOURCE.glob("docs/start-*.md"))]
ENVIRONMENT = {**os.environ, "PV_PLUGIN_PATH": str(Path(os.environ["SPINDRIFT_PLUGIN"]).parent)}


class Manual(unittest.TestCase):
    def check(self, text, folder):
        script = "\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL))
        (folder / "page.py").write_text(script)
        (folder / "data").symlink_to(SOURCE / "data")
        command = [os.environ["PVPYTHON"], "--disable-registry", "page.py"]
        run = subprocess.run(command, cwd=folder, env=ENVIRONMENT, capture_output=True, text=True)
        self.assertEqual(run.returncode, 0, run.stderr)
        self.assertNotRegex(run.stderr, r"ERR\||WARN\|")
        self.assertEqual(run.stdout.splitlines(), re.findall(r"print\(.*\) +# (.*)", script))
        for picture in re.findall(r"\(images/(.*?)\)", text):
            with Image.open(folder / picture) as image:
                pixels = np.array(image)
            self.assertGreater(np.mean(pixels != pixels[0, 0]), 0.05, picture)
            if target := os.environ.get("SPINDRIFT_PICTURES"):
                shutil.copy(folder / picture, target)

    def test_the_pages(self):
        for page in PAGES:
            with self.subTest(page.name), tempfile.TemporaryDirectory() as folder:
                self.check(page.read_text(), Path(folder))


unittest.main(verbosity=2)
