"""The import rules, late imports, and what goes into the package."""

import ast
import subprocess
import sys
import tomllib

import pytest

from library_terminal import world
from tests.helpers import ROOT


def imports_of(path):
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1] if node.level else ()
            yield ".".join([*base, *filter(None, [node.module])])


def test_the_import_rules():
    for path in (ROOT / "world").rglob("*.py"):
        for name in imports_of(path):
            assert name.partition(".")[0] not in ("tui", "textual", "library_terminal"), path
            if path.parent == ROOT / "world/rules" and name.startswith("world"):
                assert name.startswith("world.rules"), path


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [(["--help"], {"textual", "anthropic", "pydantic"}), (["run"], {"textual", "anthropic", "scipy", "numpy"})],
)
def test_heavy_imports_wait(arguments, unwanted):
    program = (
        "import atexit, sys; from library_terminal.tui.cli.main import main; "
        f"atexit.register(lambda: print(*sys.modules, file=sys.stderr)); main({arguments})"
    )
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stderr.split()
    assert "argparse" in loaded and not unwanted & set(loaded)


def test_every_package_is_shipped_under_one_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    folders = {path.parent.relative_to(ROOT) for top in ("world", "tui") for path in (ROOT / top).rglob("*.py")}
    assert {".".join(["library_terminal", *folder.parts]) for folder in folders} <= set(
        project["tool"]["setuptools"]["packages"]
    )
    assert project["project"]["version"] == world.VERSION
