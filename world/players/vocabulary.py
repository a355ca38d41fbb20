"""The words by which a seed's actions and facts are known, and the matching of typed words to them."""

import re
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ..rules.seed import Action, Seed
from . import english
from .english import families_of, stem

CONTRACTIONS = (("can't", "cannot"), ("won't", "will not"), ("let's", "let us"), ("n't", " not"), ("'s", " is"),
                ("'m", " am"), ("'d", " would"), ("'ll", " will"), ("'re", " are"), ("'ve", " have"))  # fmt: skip
FUNCTION_WORDS = "please could would unlock locked stuck jammed switch light".split()


def plain_words(text: str) -> list[str]:
    text = re.sub(r"\b(un|re)[- ](?=lock|latch|bolt|open)", r"\1", text.lower().replace("’", "'"))
    for short, long in CONTRACTIONS:
        text = text.replace(short, long)
    words = (re.sub(r"(\w)\1{2,}", r"\1", word) for word in re.findall(r"[^\W_]+", text))
    return " ".join(english.SPELLINGS.get(word, word) for word in words).split()


def _nouns(text: str) -> set[str]:
    return {stem(word) for word in plain_words(text) if word not in english.FILLERS | english.PARTICLES}


@dataclass(frozen=True)
class Wording:
    """One way to name an action."""

    action: str
    verbs: frozenset[str]
    objects: frozenset[str]
    """The nouns of the phrase itself."""
    subjects: frozenset[str]
    """The names of the facts that the action changes."""


@dataclass(frozen=True)
class Match:
    action: str
    score: int
    by_verb: bool


class Vocabulary:
    def __init__(self, seed: Seed) -> None:
        self.names = {word for seat in seed.seats.values() for word in plain_words(seat.name)}
        self.facts = {
            key: [nouns for name in (fact.subject, *fact.aliases) if (nouns := _nouns(name) - english.NEUTRAL_VERBS)]
            for key, fact in seed.facts.items()
        }
        self.wordings = [
            self._wording(key, action, phrase)
            for key, action in seed.actions.items()
            for phrase in (action.label, *action.phrases)
        ]
        phrases = [phrase for action in seed.actions.values() for phrase in (action.label, *action.phrases)]
        subjects = [name for fact in seed.facts.values() for name in (fact.subject, *fact.aliases)]
        self._spelt = sorted({*plain_words(" ".join((*phrases, *subjects))), *FUNCTION_WORDS})
        self._known = {stem(word) for word in (*self._spelt, *" ".join(english.FAMILIES).split())}
        self.verbs = {stem(word) for word in " ".join(english.FAMILIES).split()} - english.PARTICLES
        self.verbs |= (
            english.NEUTRAL_VERBS | {verb for wording in self.wordings for verb in wording.verbs} - english.PARTICLES
        )
        self.nouns = {noun for wording in self.wordings for noun in wording.objects | wording.subjects}

    def _wording(self, key: str, action: Action, phrase: str) -> Wording:
        verb, *rest = plain_words(phrase) or [key]
        particles = [word for word in rest[:1] + rest[-1:] if word in ("on", "off")]
        verbs = particles if verb in english.NEUTRAL_VERBS and particles else [stem(verb)]
        heads = {stem(family.split()[0]) for family in english.FAMILIES}
        known_as = {name for verb in verbs for name in ({verb} if verb in heads else families_of(verb))}
        subjects = {noun for fact in action.sets for nouns in self.facts[fact] for noun in nouns}
        plain = subjects - self.names - {"can"}
        return Wording(key, frozenset(known_as), frozenset(_nouns(" ".join(rest))), frozenset(plain))

    def corrected(self, word: str) -> str:
        if len(word) < 3 or stem(word) in self._known or word in english.NOT_TYPOS | english.FILLERS | self.names:
            return word
        slips = 2 if len(word) > 6 else 1
        near = process.extract(word, self._spelt, scorer=OSA.distance, score_cutoff=slips, limit=3)
        fitting = (
            known
            for known, _, _ in near
            if len(known) > 3 and (known[0] == word[0] or sorted(known) == sorted(word) or known[1:] == word)
        )
        return next(fitting, word)

    def facts_in(self, nouns: set[str]) -> list[str]:
        """The facts that these nouns name most fully."""
        fits = {
            key: max((len(name & nouns) / len(name) for name in names), default=0) for key, names in self.facts.items()
        }
        best = max(fits.values())
        return [key for key, fit in fits.items() if fit and fit == best]

    def match(self, verbs: list[str], nouns: set[str]) -> list[Match]:
        """The actions that these words may name, best first."""
        meant = {name for verb in verbs for name in families_of(verb)}
        if "off" in meant and ("on" not in verbs or "off" in verbs):
            meant.discard("on")
        best: dict[str, Match] = {}
        for wording in self.wordings:
            by_verb = bool(wording.verbs & meant)
            named = 3 * len(wording.objects & nouns) + 2 * bool((wording.subjects - wording.objects) & nouns)
            opposed = not by_verb and any(english.OPPOSITES.get(verb) in meant for verb in wording.verbs)
            if opposed or not (named or (by_verb and not wording.objects)):
                continue
            score = named - len(wording.objects - nouns) + 10 * by_verb + bool(wording.verbs & set(verbs))
            if wording.action not in best or score > best[wording.action].score:
                best[wording.action] = Match(wording.action, score, by_verb)
        return sorted(best.values(), key=lambda match: -match.score)

    def by_verb_alone(self, verbs: list[str]) -> list[Match]:
        found = {wording.action for wording in self.wordings if wording.verbs & set(verbs) - english.PARTICLES}
        return [Match(action, 10, True) for action in sorted(found)]
