"""Our errors. Each says what is wrong, where, and what cures it."""

from collections.abc import Iterable
from difflib import get_close_matches


class TerminalError(Exception):
    """The base of every error that a user is meant to read."""

    def __init__(self, message: str, cure: str = "") -> None:
        super().__init__(f"{message} {cure}".strip())
        self.message = message
        self.cure = cure


class InputError(TerminalError):
    """A file, option or setting cannot be used."""


class StoreError(TerminalError):
    """A run file cannot be read or written."""


class Fault(TerminalError):
    """A live run cannot go on safely, so Gate 2 pauses it."""

    outside = False
    """Whether the cause lies outside the run, as an outage or a spent budget does."""


def suggest(word: object, known: Iterable[object]) -> str:
    """A sentence that offers the nearest known word and lists the others."""
    names = {str(name).casefold(): str(name) for name in known}
    if not names:
        return "There are none to choose from."
    nearest = get_close_matches(str(word)[:80].casefold(), names, n=1, cutoff=0.5)
    listed = ", ".join(list(names.values())[:16]) + (", ..." if len(names) > 16 else "")
    return (f"Did you mean '{names[nearest[0]]}'? " if nearest else "") + f"Choose from: {listed}."
