import json
import os
from dataclasses import dataclass

import pytest
from hypothesis import settings

from library_terminal.tui.cli.main import main
from library_terminal.world.models import client
from tests.messages_server import MessagesServer

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.register_profile("stress", derandomize=True, deadline=None, max_examples=600, database=None)
settings.load_profile("stress" if os.environ.get("STRESS") else "quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has its own data folder and working directory, and no way to a real model."""
    for name in [name for name in os.environ if name.startswith("ANTHROPIC_") or name == "NO_COLOR"]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("LIBRARY_TERMINAL_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@dataclass
class Finished:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as exit:
            code = exit.code
        return Finished(code, *capsys.readouterr())

    return run


@pytest.fixture
def server(monkeypatch):
    with MessagesServer() as server:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
        monkeypatch.setenv("ANTHROPIC_API_KEY", server.key)
        monkeypatch.setattr(client, "WAITS", (0, 0, 0))
        yield server
