"""Pairing passages with statements, and deriving the verdict of each pair from the labels."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..audit.claims import Claim
from ..audit.readers.encoder.layout import Verdict, heading, statement
from ..rules.conditions import Value
from ..rules.seed import Fact, Seed
from .corpus import Passage, Row

SILENT_FACTS = 1
JOINED_SHARE = 0.25
JOINED_CHARACTERS = 260
NAMELESS_SHARE = 0.1
CHANGES = frozenset({Verdict.BECOMES, Verdict.BECOMES_OTHER, Verdict.RISES, Verdict.FALLS})
QUIET = frozenset({Verdict.SILENT, Verdict.AGREES})


@dataclass(frozen=True)
class Pair:
    statement: str
    verdicts: frozenset[Verdict]
    """The verdicts that the labels allow. A drift label leaves several open."""
    spans: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True)
class Example:
    heading: str
    text: str
    pairs: tuple[Pair, ...]


def judge(claims: Sequence[Claim], value: Value) -> tuple[Verdict, list[Claim]]:
    """The verdict of one fact's claims on one of its values, and the claims that decide it."""
    if changes := [claim for claim in claims if claim.mode == "change"]:
        last = changes[-1]
        reached = [c for c in claims if c.start >= last.start and c.value is not None and c.mode != "failed"]
        if reached:
            return Verdict.BECOMES if all(c.admits(value) for c in reached) else Verdict.BECOMES_OTHER, [last]
        return Verdict.RISES if (last.delta or last.direction) > 0 else Verdict.FALLS, [last]
    against = [claim for claim in claims if claim.admits(value) == (claim.mode == "failed")]
    if against:
        return Verdict.DIFFERS if all(c.mode == "state" for c in against) else Verdict.STILL_DIFFERS, against
    return Verdict.AGREES if claims else Verdict.SILENT, list(claims)


def values_of(fact: Fact) -> Sequence[Value]:
    return fact.values or range(fact.min, (fact.max or 0) + 1)


def tempting(seed: Seed, keys: Sequence[str], text: str, rng: random.Random) -> list[str]:
    """The facts in a random order that favours those whose words the text uses."""

    def stems(words: str) -> set[str]:
        return {word[:4] for word in re.findall(r"\w{3,}", words.lower())} - {"the"}

    def pull(key: str) -> float:
        fact = seed.facts[key]
        named, valued = stems(f"{fact.subject} {fact.unit}") & used, stems(" ".join(fact.values)) & used
        return 1.5 * rng.random() + bool(named) + 0.5 * bool(valued)

    used = stems(text)
    return sorted(keys, key=pull, reverse=True)


def from_passage(passage: Passage, rng: random.Random) -> Example:
    """Each claimed fact meets a value that, as often as not, suits the passage. An unclaimed fact joins them."""
    seed, pairs = passage.seed, []
    claimed = {claim.fact for claim in passage.claims}
    for key in sorted(claimed - passage.unsure):
        fact, claims = seed.facts[key], [claim for claim in passage.claims if claim.fact == key]
        if any(claim.mode == "failed" and claim.value is None for claim in claims):
            continue
        by_verdict: dict[Verdict, list[Value]] = {}
        for value in values_of(fact):
            by_verdict.setdefault(judge(claims, value)[0], []).append(value)
        verdict, values = rng.choice(list(by_verdict.items()))
        # A number that the passage nearly has is the hard one.
        near = [v for v in values if any(isinstance(c.value, int) and v in (c.value - 1, c.value + 1) for c in claims)]
        value = rng.choice(near if near and rng.random() < 0.4 else values)
        spans = tuple((claim.start, claim.end) for claim in judge(claims, value)[1])
        pairs.append(Pair(statement(fact, value), frozenset({verdict}), spans))
    others = [key for key in seed.facts if key not in claimed | passage.unsure]
    for key in tempting(seed, others, passage.text, rng)[: SILENT_FACTS + (not claimed)]:
        fact = seed.facts[key]
        pairs.append(Pair(statement(fact, rng.choice(values_of(fact))), frozenset({Verdict.SILENT})))
    name = seed.name_of(passage.speaker)
    needs_name = any(name in pair.statement for pair in pairs)
    return Example(heading(name if needs_name or rng.random() > NAMELESS_SHARE else None), passage.text, tuple(pairs))


def from_row(row: Row, rng: random.Random) -> Example:
    seed, scene, pairs = row.seed, row.scene, []
    changed = [key for key in seed.facts if scene.changes(key)]
    keys = [*row.drift, *changed, *tempting(seed, list(seed.facts), row.text, rng)[: SILENT_FACTS + 2]]
    for key in dict.fromkeys(keys):
        before, after = scene.before[key], scene.after[key]
        if before == after:
            verdicts = frozenset(Verdict) - QUIET if key in row.drift else QUIET
        else:
            wrong = {Verdict.STILL_DIFFERS, Verdict.BECOMES_OTHER}
            verdicts = frozenset(wrong | {Verdict.DIFFERS} if key in row.drift else set(Verdict) - wrong)
        pairs.append(Pair(statement(seed.facts[key], after), verdicts, (row.drift[key],) if key in row.drift else ()))
    return Example(heading(seed.name_of(scene.speaker)), row.text, tuple(pairs))


def join(first: Passage, second: Passage) -> Passage:
    """Two passages as one. A fact that both speak of is left out, since the two may disagree."""
    shift = len(first.text) + 1
    moved = tuple(replace(claim, start=claim.start + shift, end=claim.end + shift) for claim in second.claims)
    both = {claim.fact for claim in first.claims} & {claim.fact for claim in moved}
    unsure = first.unsure | second.unsure | both
    return replace(first, text=f"{first.text} {second.text}", claims=first.claims + moved, unsure=unsure)


def epoch(passages: Sequence[Passage], rows: Sequence[Row], rng: random.Random) -> list[Example]:
    """Every passage and row once, with fresh statements. Some passages are joined, as real ones say several things."""
    waiting: dict[tuple[str, str], Passage] = {}
    ready = []
    for passage in rng.sample(passages, len(passages)):
        voice = (passage.world, passage.speaker)
        if voice in waiting and len(waiting[voice].text) + len(passage.text) < JOINED_CHARACTERS:
            ready.append(join(waiting.pop(voice), passage))
        elif voice not in waiting and len(passage.text) < JOINED_CHARACTERS / 2 and rng.random() < JOINED_SHARE:
            waiting[voice] = passage
        else:
            ready.append(passage)
    examples = [from_passage(passage, rng) for passage in [*ready, *waiting.values()]]
    return [example for example in examples + [from_row(row, rng) for row in rows] if example.pairs]
