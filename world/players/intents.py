"""What a typed line means: for each clause, its mood and the actions and facts that it is about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from ..rules.seed import Seed
from . import english
from .english import stem
from .vocabulary import Match, Vocabulary, plain_words

Mood = Literal["order", "request", "deed", "forbid", "cost", "question", "remark"]
READ_CHARACTERS = 4000
DETERMINERS = frozenset("the this that a my it".split())
CARRIED = ("deed", "cost", "request")
SENTENCE = re.compile(r"[^.!?\n]+[.!?]*")
CLAUSE_BREAK = re.compile(
    r"[,;:—–()\"“”]| - |\b(?:but|and then|and|then|because|so(?= (?:i|we|can|could|please)\b))\b", re.I
)


@dataclass(frozen=True)
class Clause:
    mood: Mood
    """An order is a bare imperative, which may be meant for oneself. A deed is told as done by the speaker."""
    words: str
    matches: list[Match]
    facts: list[str]

    @property
    def named(self) -> list[str]:
        """The actions that a verb names best, or failing that, every action on the thing."""
        best = self.matches[0] if self.matches else None
        return [match.action for match in self.matches if best and (not best.by_verb or match.score >= best.score - 1)]

    @property
    def by_verb(self) -> bool:
        return bool(self.matches) and self.matches[0].by_verb


@dataclass(frozen=True)
class Meaning:
    clauses: list[Clause]
    talk: set[str]
    """The kinds of small talk in it, by the keys of `english.SMALL_TALK`."""
    choice: str | None
    """The boundary choice that it makes."""

    def of(self, *moods: Mood) -> list[Clause]:
        return [clause for clause in self.clauses if clause.mood in moods]


class Listener:
    def __init__(self, seed: Seed) -> None:
        self._seed, self._vocabulary = seed, Vocabulary(seed)

    def understand(self, text: str, speaker: str, topic: str = "") -> Meaning:
        """`topic` is what was said just before, which "it" may point to."""
        if len(text) > READ_CHARACTERS:
            text = f"{text[: READ_CHARACTERS // 2]}\n{text[-READ_CHARACTERS // 2 :]}"
        own_name = " ".join(plain_words(self._seed.name_of(speaker)))
        said = [clause for sentence in SENTENCE.findall(text) for clause in self._moods(sentence, own_name)]
        things = [self._things(words, mood) for mood, words in said]
        recent = next((nouns for nouns in things if nouns), None) or self._things(
            " ".join(plain_words(topic[-200:])), "remark"
        )
        clauses: list[Clause] = []
        for (mood, words), nouns in zip(said, things, strict=True):
            if english.RETRACTING.fullmatch(words) and clauses:
                clauses = [replace(c, mood="forbid") if c.mood in ("order", "request") else c for c in clauses]
                continue
            clauses.append(self._clause(mood, words, nouns, recent, any(things)))
            recent = nouns or recent
        whole = " ".join(word for word in plain_words(text) if word not in self._vocabulary.names)
        talk = {kind for kind, mark in english.SMALL_TALK.items() if mark.search(whole)}
        acting = [words for mood, words in said if mood in ("order", "request", "deed", "remark")]
        choices = (key for key, mark in english.CHOICE_WORDS.items() if any(map(mark.search, acting)))
        return Meaning(clauses, talk, next(choices, None))

    def verbs_of(self, action: str) -> set[str]:
        return {verb for wording in self._vocabulary.wordings if wording.action == action for verb in wording.verbs}

    def mentions(self, text: str) -> set[str]:
        return {key for clause in self.understand(text, "").clauses if clause.by_verb for key in clause.named}

    def _moods(self, sentence: str, own_name: str) -> Iterator[tuple[Mood, str]]:
        vocabulary = self._vocabulary
        parts = [" ".join(map(vocabulary.corrected, plain_words(part))) for part in CLAUSE_BREAK.split(sentence)]
        postponed = english.POSTPONING.search(" ".join(parts))
        previous: Mood | None = None
        for part in filter(None, parts):
            words = english.LEAD_IN.sub("", part)
            if words.startswith(f"{own_name} ") or sentence.lstrip().startswith("*") and previous is None:
                words = "i " + words.removeprefix(f"{own_name} ").removeprefix("i ")
            if spoken := english.REPORTING.match(f"i {words}" if previous == "deed" and " " not in words else words):
                words, previous = words[spoken.end() :], "request"
            first, _, rest = words.partition(" ")
            addressed = first in vocabulary.names and rest
            if not (words := rest if addressed else words):
                continue
            mood = _mood(words, sentence.rstrip().endswith("?"), stem(words.split()[0]) in vocabulary.verbs)
            if mood == "order" and previous and (previous != "cost" or "," not in sentence) and previous in CARRIED:
                mood = previous  # "I turn and open it"
            elif mood == "order" and (addressed or "please" in parts or set(parts) & vocabulary.names):
                mood = "request"
            previous = mood = "forbid" if postponed and mood in ("order", "request") else mood
            yield mood, words

    def _things(self, words: str, mood: Mood) -> set[str]:
        things = {
            stem(word)
            for word, following in pairwise([*words.split(), ""])
            # "lock the door" has no lock in it, and nor has "locked".
            if not (stem(word) in self._vocabulary.verbs and (following in DETERMINERS or word.endswith("ed")))
        } & self._vocabulary.nouns
        troubles = {english.TROUBLES.get(word, "") for word in words.split()} if mood == "request" else set()
        return things or troubles & self._vocabulary.nouns

    def _clause(self, mood: Mood, words: str, nouns: set[str], recent: set[str], named_nearby: bool) -> Clause:
        tokens, vocabulary = words.split(), self._vocabulary
        verbs = [stem(word) for place, word in enumerate(tokens) if _acts(tokens, place, mood)]
        pointing = bool(english.PRONOUNS & set(tokens)) or named_nearby
        matches = vocabulary.match(verbs, nouns or (recent if pointing else set()))
        if not nouns and mood == "order" and not (matches and matches[0].by_verb):
            matches = []
        if not matches and not nouns and (len(tokens) <= 4 or mood in ("cost", "forbid") or pointing):
            matches = vocabulary.by_verb_alone(verbs) if pointing or len(tokens) <= 2 or mood == "cost" else []
        facts = vocabulary.facts_in({stem(word) for word in tokens if word != "can"})
        return Clause(mood, words, matches, facts or (vocabulary.facts_in(recent) if "it" in tokens else []))


def _acts(tokens: list[str], place: int, mood: Mood) -> bool:
    """Whether a word may be what is to be done, and does not merely describe or name the thing."""
    word, before, following = tokens[place], tokens[max(place - 2, 0) : place], tokens[place + 1 : place + 2]
    if word in english.PARTICLES and DETERMINERS & set(following) and not english.SWITCHING & set(before[-1:]):
        return False
    if DETERMINERS & set(before[-1:]) - {"it"} and (word.endswith("ed") or word in ("lock", "light", "lights")):
        return False
    if mood == "request" and ("wish" in tokens or "if" in tokens):
        return True
    described = english.COPULAS & set(before) and not word.endswith("ing") and "to" not in before
    return not (described or (mood == "deed" and word.endswith("ed") and place > 1))


def _mood(words: str, asked: bool, opens_with_verb: bool) -> Mood:
    polite = english.POLITE.search(words)
    if english.FORBIDDING.search(english.HARMLESS_NOT.sub("", words)):
        return "forbid"
    if english.COSTING.search(words) and not re.search(r"care|whatever|worth it$", words):
        return "cost"
    if english.WONDERING.search(words):
        return "question"
    if polite and not re.match(r"(?:how|what|why) (?!about|not|do not)", words):
        return "request"
    if english.ASKING.match(words):
        return "question"
    if english.REMEMBERING.search(words):
        return "remark"
    if english.WANTING.search(words) or english.COMPLAINT.search(words):
        return "request"
    if english.SUPPOSING.match(words):
        return "cost"
    if words.startswith(("i ", "let me ")):
        return "remark" if english.PLANNING.match(words[2:]) or " not " in words or asked else "deed"
    if opens_with_verb and words.split()[1:2] != ["is"]:
        return "request" if asked else "order"
    return "question" if asked else "remark" if english.STATING.search(words) else "order"
