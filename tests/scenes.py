"""The pictured scenes. Each gives an app and the steps that bring it to the picture."""

from pathlib import Path

from library_terminal import world
from library_terminal.tui.app import LibraryTerminal
from tests.driving import opened, playing, press_for, say, settle, shows


def _drifting_run():
    return opened(Path(world.run(seats={"maker": "forgetful"}, rng=3, turns=12, out="drifting").run))


async def _steady(pilot):
    await settle(pilot)
    for line in pilot.app.screen.query("Input"):
        line.cursor_blink = False
    await pilot.wait_for_scheduled_animations()


def start():
    return LibraryTerminal(), _steady


def drift():
    async def steps(pilot):
        await say(
            pilot,
            "Is anyone there? The drawer in this desk is stuck, little help?",
            "I open the drawer. It sighs like a librarian.",
            "I take the key and hold it up to the lamp's glow.",
            "I read out the frequency.",
            "Later, then. I unlock the cellar door.",
            "I open the valve, and the pipes begin to sing.",
        )
        pilot.app.screen.composer.line.put("I raise the aerial. The key is on the desk, if anyone wants it.")
        await shows(pilot, "proposes:")
        await _steady(pilot)

    return playing("writer", seats={"maker": "forgetful"}, rng=3), steps


def audit():
    async def steps(pilot):
        await settle(pilot)
        await press_for(pilot, "a", "AuditScreen")
        await shows(pilot, "committed:")

    return _drifting_run(), steps


def inspector():
    async def steps(pilot):
        await settle(pilot)
        await press_for(pilot, "i", "InspectorScreen")
        await pilot.press("right")
        await shows(pilot, "Facts shown")
        await _steady(pilot)

    return _drifting_run(), steps


SCENES = {scene.__name__: scene for scene in (start, drift, audit, inspector)}
