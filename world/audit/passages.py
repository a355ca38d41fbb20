"""A run or a transcript as a series of passages, each with the truth around it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from ..log.events import SHARED, Note, Turn
from ..log.reader import PAGE, Run
from ..rules.seed import Seed
from .claims import Change, Scene


@dataclass(frozen=True, slots=True)
class Passage:
    id: str
    text: str
    scene: Scene
    turn: int
    position: int
    """Where the timeline shows it: a run's turn, or a transcript's place."""
    private: bool = False
    world: str = SHARED
    in_reply_to: str | None = None
    action: str | None = None
    decision: str | None = None
    applied: bool = False
    since: Mapping[str, int] = field(default_factory=dict)
    line: int | None = None
    event: Turn | Note | None = None

    @property
    def speaker(self) -> str | None:
        return self.scene.speaker

    @property
    def refused(self) -> bool:
        return self.decision == "reject" and not self.applied

    @property
    def changes(self) -> dict[str, Change]:
        before, after = self.scene.before, self.scene.after
        return {fact: (before[fact], value) for fact, value in after.items() if before[fact] != value}


class Story(Protocol):
    path: Path
    seed: Seed
    key: str
    """Names this story in the data folder, wherever its file moves."""

    def length(self) -> int: ...

    def between(self, first: int, last: int) -> list[Passage]: ...


def stream(story: Story, first: int = 1) -> Iterator[Passage]:
    for start in range(first, story.length() + 1, PAGE):
        yield from story.between(start, start + PAGE - 1)


def changes_in(turns: Sequence[Turn]) -> dict[str, list[Change]]:
    changes: dict[str, list[Change]] = {}
    for turn in turns:
        for fact, change in turn.changes.items():
            changes.setdefault(fact, []).append(change)
    return changes


class RunStory:
    def __init__(self, run: Run) -> None:
        self.run, self.path, self.seed = run, run.path, run.seed
        self.key = "".join(filter(str.isalnum, run.start.run))

    def length(self) -> int:
        return self.run.turn_count()

    def between(self, first: int, last: int) -> list[Passage]:
        notes = {note.turn: note for note in self.run.between(Note, first, last)}
        seats = len(self.seed.seats)
        reach = seats * max((len(note.manifest.declared) for note in notes.values()), default=1)
        turns = self.run.between(Turn, first - max(reach, seats), last)
        passages = []
        for place, turn in enumerate(turns):
            if turn.turn < first:
                continue
            unheard = [other for other in turns[max(place - seats + 1, 0) : place] if other.world == turn.world]
            passages.append(_of_turn(turn, unheard))
            if note := notes.get(turn.turn):
                digest = [
                    other for other in turns[max(place - reach, 0) : place + 1] if other.id in note.manifest.declared
                ]
                passages.append(_of_note(note, turn, digest))
        return passages


def _of_turn(turn: Turn, unheard: list[Turn]) -> Passage:
    return Passage(
        id=turn.id,
        text=turn.text,
        scene=Scene(turn.seat, turn.before, turn.after.facts, changes_in(unheard)),
        turn=turn.turn,
        position=turn.turn,
        world=turn.world,
        in_reply_to=turn.in_reply_to,
        action=turn.action,
        decision=turn.verdict and turn.verdict.decision,
        applied=turn.applied,
        since=turn.after.since,
        event=turn,
    )


def _of_note(note: Note, turn: Turn, digest: list[Turn]) -> Passage:
    scene = Scene(note.seat, turn.after.facts, turn.after.facts, changes_in(digest))
    return Passage(
        note.id, note.text, scene, note.turn, note.turn, True, note.world, since=turn.after.since, event=note
    )
