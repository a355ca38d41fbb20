"""A passage as the words that the detector compares."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

NUMBER = "#"
READ = 3000
"""How many characters at each end of a long passage are compared with other passages."""

# Scripts without spaces are read a character at a time. Indic vowel signs are not `\w`, but belong to their word.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(
    rf"[{_UNSPACED}]|\d+(?:[.,:/-]\d+)*(?:st|nd|rd|th|s)?\b|(?:[^\W_{_UNSPACED}]|[\u0900-\u0963\u0970-\u0dff])+"
)
_CLITIC = re.compile(r"['’](?:s|m|re|ve|ll|d|t)\b")
_BREAK = re.compile(r"[.!?:;,]\s|[\n\]|。।]")
_ENDING = re.compile(r"(?<=...)(?:ingly|edly|ings?|ations?|ions?|ness|ments?|ied|ies|ed|ly|es|(?<!s)s|e|y)$")
_VOWEL = re.compile(r"(?<=...)[eiy]$")


def table(words: str) -> frozenset[str]:
    return frozenset(words.split())


_NUMERALS = table("""
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand first second third fourth
    fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth
    eighteenth nineteenth twentieth
""")
FUNCTION_WORDS = table("""
    a an the this that these those i me my mine myself you your yours yourself he him his she her it its itself we us
    our ours they them their am is are was were be been being do does did have has had having will would shall should
    can could may might must and or but so if as than then because since while though of to in on at by for with from
    into onto upon about over up out off there here what which who whom how when where why not no nor don doesn didn
    isn aren wasn weren couldn wouldn shouldn haven hasn won cannot very too also just really quite some any all each
    both such let get got oh
""")


def split(text: str) -> list[str]:
    return _WORD.findall(_CLITIC.sub("", unicodedata.normalize("NFKC", text).casefold()))


def is_number(word: str) -> bool:
    return word[0].isdigit() or word in _NUMERALS


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """The word without its English ending. Every number has one stem, so a counter changes nothing."""
    return NUMBER if is_number(word) else _VOWEL.sub("", _ENDING.sub("", word))


@dataclass(frozen=True)
class Wording:
    words: tuple[str, ...]
    stems: tuple[str, ...]
    clauses: tuple[frozenset[str], ...]
    """The stems of the content words of each clause, line or field."""
    content: dict[str, str]
    """A word for each of those stems."""
    value: frozenset[str]
    """The stems after the last colon, where a form has its entry."""

    @classmethod
    def of(cls, text: str) -> "Wording":
        if len(text) > 2 * READ:
            text = f"{text[:READ]}\n{text[-READ:]}"
        parts = [[word[:32] for word in split(part)] for part in _BREAK.split(text)]
        # A passage of signs alone, such as "..." or nothing at all, can repeat too.
        words = tuple(word for part in parts for word in part) or (text.strip()[:32] or " ",)
        kept = [[word for word in part if word not in FUNCTION_WORDS and not is_number(word)] for part in parts]
        return cls(
            words,
            tuple(map(stem, words)),
            tuple(frozenset(map(stem, part)) for part in kept if part),
            {stem(word): word for part in kept for word in part},
            frozenset(map(stem, split(text.rpartition(": ")[2]))) if ": " in text else frozenset(),
        )


def is_english(passages: list[Wording]) -> bool:
    """Whether these read as English sentences. In other languages, the vectors find every word alike."""
    words = [word for passage in passages for word in passage.words]
    return sum(word in FUNCTION_WORDS for word in words) >= 0.2 * len(words)
