"""What one clause is for: to ask, to forbid, to tell of a deed, or only to talk."""

from typing import Literal

from . import marks
from .cures import cure_for, without_complaints
from .syntax import Syntax

Mood = Literal["order", "request", "complaint", "deed", "forbid", "cost", "question", "remark"]
"""An order is a bare imperative, which may be meant for oneself. A deed is told as done by the speaker."""
ASKS: tuple[Mood, ...] = ("order", "request", "complaint")


def mood_of(words: str, syntax: Syntax, asked: bool, exclaimed: bool) -> Mood:
    """The tests run from the most cautious reading to the least, since a wrong deed is worse than none."""
    if marks.COSTING.search(words) and not marks.CARELESS.search(words):
        return "cost"
    mood = _as_if_allowed(words, syntax, asked, exclaimed)
    if mood == "question" and marks.ASKING.match(words):
        return mood
    only_dated = mood == "remark" and marks.DATING.search(words)
    return "forbid" if _forbids(words) or (marks.POSTPONING.search(words) and not only_dated) else mood


def _as_if_allowed(words: str, syntax: Syntax, asked: bool, exclaimed: bool) -> Mood:
    tokens = words.split()
    if marks.WONDERING.search(words) and not cure_for(words):
        return "question"
    if _is_polite(words) or _asks_for_help(words):
        return "request"
    if marks.ASKING.match(words) and (asked or not words.startswith(("what a ", "what i "))):
        return "complaint" if marks.RHETORICAL.match(words) and _complains(words) else "question"
    if marks.REMEMBERING.search(words) or marks.QUOTING.search(words):
        return "remark"
    if _wants(words):
        return "question" if asked and tokens[0] in ("we", "i") else "request"
    if marks.SUPPOSING.match(words):
        return "cost"
    if _complains(words) and not syntax.opens_with_verb(tokens):
        return "complaint"
    if tokens[0] == "i" or words.startswith("let me "):
        return _first_person(words, syntax, asked)
    return _unmarked(tokens, syntax, asked, exclaimed)


def _forbids(words: str) -> bool:
    """A "not" inside a complaint is part of the complaint: "it will not open"."""
    rest = marks.HARMLESS_NOT.sub("", without_complaints(words))
    return bool(marks.FORBIDDING.search(rest)) and not marks.URGING.search(words)


def _is_polite(words: str) -> bool:
    reported = marks.QUOTING.search(words) or words.startswith(("did ", "i remember "))
    return bool(marks.POLITE.search(words)) and not (reported or marks.OPEN_QUESTION.match(words))


def _asks_for_help(words: str) -> bool:
    """As in "is there anything you can do?"."""
    return words.startswith(("is there", "are you")) and bool(marks.PLEA.search(words))


def _wants(words: str) -> bool:
    return bool(marks.WANTING.search(words) or marks.PLEA.search(words)) and not marks.SOMEONE_ELSE_WANTS.match(words)


def _complains(words: str) -> bool:
    return cure_for(words) is not None and not marks.OVER.search(words)


def _first_person(words: str, syntax: Syntax, asked: bool) -> Mood:
    if asked or "not" in words.split():
        return "remark"
    if marks.PLANNING.match(words):
        return "order" if words.startswith("i am ") and syntax.hides_an_order(words.split()[2:]) else "remark"
    return "deed"


def _unmarked(tokens: list[str], syntax: Syntax, asked: bool, exclaimed: bool) -> Mood:
    """The mood of a clause that has only its shape to go by."""
    suggested = asked and tokens[0] in ("maybe", "perhaps") and len(tokens) > 1
    if syntax.opens_with_verb(tokens[1:] if suggested else tokens):
        return "request" if asked else "order"
    if asked:
        return "question"
    if syntax.opens_with_participle(tokens):
        return "deed"
    if syntax.is_terse(tokens):
        if any(map(syntax.is_command_word, tokens)):
            return "order"
        return "request" if exclaimed or tokens[-1] in ("me", "now", "first") else "remark"
    return "order" if syntax.hides_an_order(tokens) or syntax.names_a_result(tokens) else "remark"
