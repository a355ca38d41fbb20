"""Run files: durability, one writer, bad files, damage and forks."""

import os
import random
import re
import resource
import shutil
import signal
import time
from pathlib import Path

import pytest

from library_terminal import world
from library_terminal.world.log import reader
from tests.helpers import ROOT, failures, forge, spawn, sql, turns_of

KILLS = 200 if os.environ.get("STRESS") else 4


@pytest.fixture
def run():
    return world.run(out="r", rng=1).run


def test_no_committed_turn_is_lost_to_kill_9():
    chance, known = random.Random(1), 0
    world.run("library-long", out="r", turns=0)
    for _ in range(KILLS):
        with spawn("resume", "r") as process:
            first = process.stdout.readline()
            time.sleep(chance.random() / 20)
            process.kill()
            printed = len(re.findall(rb"^\w+-\d+  ", first + process.stdout.read(), re.M))
        assert world.open_run("r").turn_count() >= known + printed > known
        known = world.open_run("r").turn_count()
    assert world.resume("r", turns=3).turns == known + 3
    assert not failures("r") and os.listdir() == ["r"]


def test_a_second_writer_is_refused_and_sigterm_stops_cleanly(cli):
    with spawn("run", "--seed", "library-long", "--out", "r", "--every", "60", env={}, cwd=".") as process:
        process.stdout.readline()
        second = cli("resume", "r")
        assert second.code == 2 and "Another process is writing" in second.err
        assert cli("verify", "r").code == 0
        process.send_signal(signal.SIGTERM)
        assert process.wait() == 0 and b"Stopped after 1 turns" in process.stdout.read()
    assert os.listdir() == ["r"]


def test_a_full_disk_is_explained_and_harms_nothing():
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    with spawn("run", "--seed", "library-long", "--out", "r", "--json", preexec_fn=small_disk) as process:
        _, error = process.communicate()
    assert process.returncode == 2 and b"disk has room" in error and b"Traceback" not in error
    kept = world.open_run("r").turn_count()
    assert kept > 0 and world.resume("r", turns=2).turns == kept + 2 and not failures("r")


def test_an_unwritable_place_is_explained(cli):
    Path("file").touch()
    refused = cli("run", "--out", "file/r")
    assert refused.code == 2 and "writable" in refused.err


def test_no_command_overwrites(cli, run):
    before = Path(run).read_bytes()
    assert cli("run", "--out", run).code == cli("fork", run, "--at", 1, "--out", run).code == 2
    for command in ("resume", "verify", "audit", "loops", "export"):
        assert cli(command, run).code in (0, 1)
    assert Path(run).read_bytes() == before and os.listdir() == ["r"]


def test_a_run_opens_from_read_only_media(run, monkeypatch):
    sql(run, "PRAGMA journal_mode = WAL")
    monkeypatch.setattr(reader.os, "access", lambda *_: False)
    assert world.verify(run).valid and os.listdir() == ["r"]


BAD_FILES = {
    "empty": lambda path: path.write_bytes(b""),
    "cut off": lambda path: path.write_bytes(path.read_bytes()[:9000]),
    "noise": lambda path: path.write_bytes(random.Random(1).randbytes(5000)),
    "foreign": lambda path: sql(path, "PRAGMA application_id = 7"),
    "newer": lambda path: sql(path, "PRAGMA user_version = 2"),
}


@pytest.mark.parametrize("spoil", BAD_FILES.values(), ids=BAD_FILES)
def test_a_bad_file_is_named_and_left_untouched(cli, run, spoil):
    spoil(Path(run))
    before = Path(run).read_bytes()
    for command in ("resume", "verify", "audit", "loops", "export", "open"):
        refused = cli(command, run)
        assert refused.code == 2 and " r " in refused.err.replace(",", " ")
    assert Path(run).read_bytes() == before


def test_verify_names_the_turn_of_any_edited_or_removed_row(run):
    for seq, turn, kind in sql(run, "SELECT seq, turn, kind FROM events"):
        for damage in ("UPDATE events SET body = body || ' '", "UPDATE events SET body = '{}'", "DELETE FROM events"):
            shutil.copy(run, "copy")
            sql("copy", f"{damage} WHERE seq = ?", seq)
            named = int(failures("copy")["hash chain"].split()[1].rstrip(":"))
            assert named == turn if damage.startswith("UPDATE") or kind == "turn" else abs(named - turn) <= 1


@pytest.mark.parametrize(
    ("check", "change"),
    [
        ("replies", lambda turn: turn.update(in_reply_to="maker-0001")),
        ("decisions", lambda turn: turn["verdict"].update(decision="reject")),
        ("decisions", lambda turn: turn.update(applied=False)),
        ("replay", lambda turn: turn["after"]["facts"].update(fuel=9)),
        ("delivery", lambda turn: turn["manifest"]["delivered"].update({"writer-0002": "0"})),
        ("delivery", lambda turn: turn["manifest"].update(declared=[], delivered={}, left_out=3)),
        ("turn order", lambda turn: turn.update(seat="writer")),
        ("isolation", lambda turn: turn.update(world="maker")),
    ],
)
def test_verify_works_from_evidence_even_under_a_sound_chain(run, check, change):
    forge(run, "turn", 4, change)
    found = failures(run)
    assert found[check].startswith("Turn 4:") and "hash chain" not in found


def test_a_fork_records_its_parent_and_goes_its_own_way(cli, run):
    assert cli("fork", run, "--at", 7, "--out", "f").code == 0
    assert turns_of("f") == turns_of(run)[:7]
    parent = world.open_run("f").start.parent
    assert (parent.turn, parent.run) == (7, world.open_run(run).start.run)
    assert world.resume("f", seats={"maker": "forgetful"}).status == "ended" and not failures("f")
    assert "from 0 to 15" in cli("fork", run, "--at", 99, "--out", "g").err


def test_no_turn_is_built_on_an_edited_row(cli):
    world.run(out="r", turns=4)
    sql("r", "UPDATE events SET body = replace(body, '\"fuel\":1', '\"fuel\":9') WHERE turn = 4")
    refused = cli("resume", "r")
    assert refused.code == 2 and "damaged at turn 4" in refused.err


def test_a_fork_does_not_launder_an_edit(cli, run):
    sql(run, "UPDATE events SET body = replace(body, 'drawer', 'drawer') || ' ' WHERE turn = 2")
    assert cli("fork", run, "--at", 5, "--out", "f").code == 2 and os.listdir() == ["r"]


def test_format_1_opens_whole_and_goes_on(cli):
    shutil.copy(ROOT / "tests/fixtures/format-1.sqlite", "old")
    assert cli("export", "old").out == (ROOT / "tests/fixtures/format-1.jsonl").read_text()
    assert world.verify("old").valid
    assert world.resume("old", seats={"maker": "planner"}, judge="rules").status == "ended"
    assert world.verify("old").valid
