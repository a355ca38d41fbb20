"""An online detector of exact repeats."""

import re
from collections import defaultdict, deque
from dataclasses import dataclass

from pydantic import Field

from ..rules.seed import Table

VERSION = "1"
CONFIRM_TURNS = 4
"""How many more of its own turns a speaker needs, after an onset, for the loop to be confirmed."""


class LoopSettings(Table):
    threshold: float = Field(default=0.5, gt=0, lt=1)
    """Higher asks for closer repeats."""


@dataclass(frozen=True)
class Loop:
    speaker: str
    onset: str
    detected: str
    kind: str


def loops_inside(text: str) -> bool:
    """Whether one passage repeats a phrase over and over."""
    return bool(re.search(r"(\b\w.{3,60}?)\1{4}", text[:2000]))


class Detector:
    def __init__(self, settings: LoopSettings | None = None) -> None:
        self._said: dict[str, deque[str]] = defaultdict(lambda: deque(maxlen=6))
        self._streak: dict[str, list[str]] = defaultdict(list)

    def feed(self, passage: str, speaker: str, text: str) -> Loop | None:
        """Take the next passage. Returns a loop at the passage that makes it certain."""
        repeats = text in self._said[speaker]
        self._said[speaker].append(text)
        streak = self._streak[speaker] = [*self._streak[speaker], passage][:4] if repeats else []
        return Loop(speaker, streak[0], passage, "exact") if len(streak) == 3 else None

    def level(self, speaker: str) -> float:
        """From 0 to 1, how near the speaker is to a loop."""
        return min(len(self._streak[speaker]) / 3, 1)

    def looping(self, speaker: str) -> bool:
        return self.level(speaker) == 1
