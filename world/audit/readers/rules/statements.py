"""Reads "SUBJECT is VALUE" word for word, so that it holds in any seed, however odd its words."""

from collections.abc import Iterator

from ....rules.seed import Seed
from ...claims import Claim
from .inflection import Phrase, phrases
from .mood import sentences
from .passage import Passage
from .tokens import PhraseIndex, phrase_of

_LINKS = phrases("is are stands_at stand_at is_at :")


class Statements:
    def __init__(self, seed: Seed) -> None:
        self._facts = seed.facts
        self._subjects: PhraseIndex[str] = PhraseIndex()
        self._values: dict[str, dict[Phrase, str]] = {}
        for key, fact in seed.facts.items():
            self._subjects.add(phrase_of(fact.subject), key)
            self._values[key] = {phrase_of(value): value for value in fact.values}

    def read(self, passage: Passage) -> Iterator[Claim]:
        said = passage.words
        for start, end in sentences(said):
            link, keys = self._subjects.at(said, start)
            if not keys or said[end] == "?" or start in passage.under_heading:
                continue
            rests = [
                tuple(said[link + len(verb) : end]) for verb in _LINKS if tuple(said[link : link + len(verb)]) == verb
            ]
            told = [(key, value) for rest in rests for key in keys if (value := self._value(key, rest)) is not None]
            # Two facts of one subject may share a value, and then the sentence is true of either.
            true = [(key, value) for key, value in told if passage.scene.after[key] == value]
            for key, value in (true or told)[:1]:
                yield Claim(key, *passage.tokens.span(start, end - 1), value)

    def _value(self, key: str, rest: Phrase) -> str | int | None:
        fact = self._facts[key]
        if not fact.is_count:
            return self._values[key].get(rest)
        if not rest or not rest[0].removeprefix("-").isdecimal() or len(rest[0]) > 18:
            return None
        return int(rest[0]) if len(rest) == 1 or rest == phrase_of(fact.spell(int(rest[0]))) else None
