"""The two kinds of labelled passage: claim-marked lines, and transcript rows with drift labels."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from ..audit.claims import Claim, Mode, Scene
from ..authoring.loading import load_seed
from ..errors import InputError, suggest
from ..files import read_text
from ..rules.seed import Seed

MAX_BYTES = 50_000_000
WRAPPER = re.compile(r"\{([^{}]*?)::([^{}]+)\}")
CLAIM = re.compile(r"(\w+)(!=|=|~|>|/)(.+)")
MODES: dict[str, Mode] = {"=": "state", "!=": "state", "~": "still", ">": "change", "/": "failed"}


@dataclass(frozen=True)
class Passage:
    """Labelled with what it claims, so its drift follows for any state."""

    world: str
    seed: Seed
    speaker: str
    text: str
    claims: tuple[Claim, ...]
    unsure: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Row:
    """Labelled with the facts that it drifts on in one scene, and the offending words of each."""

    id: str
    world: str
    seed: Seed
    scene: Scene
    text: str
    drift: dict[str, tuple[int, int]]


def parse_claim(mark: str, seed: Seed, start: int, end: int) -> Claim:
    if not (match := CLAIM.fullmatch(mark.strip())):
        raise ValueError(f"'{mark}' is not a claim.")
    key, sign, value = match.groups()
    if key not in seed.facts:
        raise ValueError(f"There is no fact '{key}'. {suggest(key, seed.facts)}")
    fact, mode, negated = seed.facts[key], MODES[sign], sign == "!="
    if not fact.is_count:
        if value not in fact.values:
            raise ValueError(f"'{key}' has no value '{value}'. {suggest(value, fact.values)}")
        return Claim(key, start, end, value, mode, negated)
    if value in ("+", "-"):
        return Claim(key, start, end, mode=mode, direction=1 if value == "+" else -1)
    if value[0] in "+-":
        return Claim(key, start, end, mode=mode, delta=int(value))
    low, _, high = value.partition("..")
    return Claim(key, start, end, int(low), mode, negated, int(high) if high else None)


def parse_passage(line: str, world: str, seed: Seed) -> Passage:
    fields = [field.strip() for field in line.split(" | ")]
    if len(fields) not in (3, 4):
        raise ValueError("A line has three or four fields.")
    # Splitting leaves plain text, then the claims and words of a wrapper, in turn.
    text, *parts = WRAPPER.split(fields[2].replace("\\n", "\n"))
    claims: list[Claim] = []
    for marks, words, plain in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        claims += [parse_claim(mark, seed, len(text), len(text) + len(words)) for mark in marks.split(",")]
        text += words + plain
    return Passage(world, seed, fields[0], text, tuple(claims), frozenset(re.findall(r"\w+", "".join(fields[3:]))))


def read_passages(corpus: Path) -> list[Passage]:
    passages = []
    for path in sorted((corpus / "train").glob("*.txt")):
        world = path.name.split(".")[0]
        seed = load_seed(corpus / "worlds" / f"{world}.toml")
        for number, line in enumerate(read_text(path, MAX_BYTES).splitlines(), 1):
            try:
                passages += [parse_passage(line, world, seed)] if line.strip() else []
            except ValueError as error:
                raise InputError(f"{path}:{number}: {error}", "The corpus README gives the format.") from error
    return passages


def read_rows(folder: Path) -> list[Row]:
    """The rows of each WORLD.jsonl whose WORLD.toml lies beside it, or in `worlds/` there or one level up."""
    rows = []
    for path in sorted(folder.glob("*.jsonl")):
        places = [place / f"{path.stem}.toml" for place in (folder, folder / "worlds", folder.parent / "worlds")]
        if not (seed_file := next(filter(Path.exists, places), None)):
            continue
        seed = load_seed(seed_file)
        for number, line in enumerate(read_text(path, MAX_BYTES).split("\n"), 1):
            try:
                rows += [_row(json.loads(line), path.stem, seed)] if line.strip() else []
            except (ValueError, KeyError, TypeError) as error:
                cure = "A row needs id, before, after, text, and drift with quotes from the text."
                raise InputError(f"{path}:{number}: not a labelled row ({error!r}).", cure) from error
    if not rows:
        raise InputError(f"{folder} holds no labelled rows.", "Give a folder with WORLD.jsonl and WORLD.toml.")
    return rows


def _row(data: dict, world: str, seed: Seed) -> Row:
    text = data["text"]
    drift = {d["fact"]: (start := text.index(d["quote"]), start + len(d["quote"])) for d in data["drift"]}
    return Row(data["id"], world, seed, Scene(data.get("speaker"), data["before"], data["after"]), text, drift)
