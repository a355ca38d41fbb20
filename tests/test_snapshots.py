import pytest

from tests.scenes import SCENES

LOOKS = {"small": ((80, 24), "lamplight"), "large": ((140, 40), "daybook")}


@pytest.mark.parametrize(("name", "look"), [*((name, "small") for name in SCENES), ("drift", "large")])
def test_scene(snap_compare, name, look):
    app, steps = SCENES[name]()
    size, app.theme = LOOKS[look]
    assert snap_compare(app, terminal_size=size, run_before=steps)
