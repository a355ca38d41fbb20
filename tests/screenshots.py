"""Remake screenshots/ from the real app: python -m tests.screenshots"""

import asyncio
import os
import re
from contextlib import chdir
from tempfile import TemporaryDirectory

from tests.helpers import ROOT
from tests.scenes import SCENES

SIZES = {"drift": (140, 42)}


async def photograph(name, app, steps):
    async with app.run_test(size=SIZES.get(name, (100, 28))) as pilot:
        await steps(pilot)
        # The picture must not fetch a font.
        picture = re.sub(r"@font-face \{.*?\}", "", app.export_screenshot(), flags=re.S)
        (ROOT / "screenshots" / f"{name}.svg").write_text(picture)


for name, scene in SCENES.items():
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ["LIBRARY_TERMINAL_HOME"] = folder
        asyncio.run(photograph(name, *scene()))
