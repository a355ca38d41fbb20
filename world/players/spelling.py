"""From typed characters to plain words: contractions, chat spellings and slips of the fingers."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA, Levenshtein

from .english import DETERMINERS, stem, word_set

CONTRACTIONS = (("can't", "cannot"), ("can not", "cannot"), ("won't", "will not"), ("let's", "let us"),
                ("ain't", "is not"), ("c'mon", "cmon"), ("n't", " not"), ("'s", " is"), ("'m", " am"),
                ("'d", " would"), ("'ll", " will"), ("'re", " are"), ("'ve", " have"), ("in' ", "ing "))  # fmt: skip
SPELLINGS = {
    **dict.fromkeys(("u", "ya", "ye", "yu", "yuo"), "you"),
    **dict.fromkeys(("pls", "plz", "plez", "plox", "pleez", "pleas", "plse", "plis", "pl0x"), "please"),
    **dict.fromkeys(("teh", "hte", "th", "da", "tha", "te", "thee", "eth"), "the"),
    **dict.fromkeys(("dont", "dnt", "donot", "dotn", "dno", "odnt", "dn"), "do not"),
    "wanna": "want to", "gimme": "give me", "lemme": "let me", "gotta": "need to", "gonna": "going to", "im": "i am",
    "cant": "cannot", "wont": "will not", "didnt": "did not", "isnt": "is not", "id": "i would", "aint": "is not",
    "doesnt": "does not", "wouldnt": "would not", "shouldnt": "should not", "couldnt": "could not", "ill": "i will",
    "whats": "what is", "wheres": "where is", "hows": "how is", "its": "it is", "lets": "let us", "ive": "i have",
    "thats": "that is", "youd": "you would", "itd": "it would", "theres": "there is", "cn": "can", "cud": "could",
    "havent": "have not", "mustnt": "must not", "youre": "you are", "wud": "would", "wat": "what", "wut": "what",
    "dat": "that", "dis": "this", "ur": "your", "r": "are", "n": "and", "em": "them", "er": "her", "nto": "not",
    "lite": "light", "lites": "lights", "ligt": "light", "fof": "off", "onn": "on", "sum": "some",
    "wouldja": "would you", "couldja": "could you", "willya": "will you", "outta": "out of", "l8r": "later",
}  # fmt: skip
# The words that carry a mood are worth mending too: a slip in "never" must not turn a ban into an order.
CUE_WORDS = word_set(
    "please could would unlock locked stuck jammed switch light turn open need want never later tomorrow yesterday "
    "remember should dark bright budge much lights"
)
# Words used in two or more worlds of the training corpus, and real words one slip from common ones. None is corrected.
COMMON_WORDS = word_set(Path(__file__).with_name("common_words.txt").read_text(encoding="utf-8"))
# Too short to mend in general, but two swapped letters leave no doubt.
SWAPPED = {
    word[:place] + word[place + 1] + word[place] + word[place + 2 :]: word
    for word in word_set("can you the and for not off out get let put dont cant wont with that this key")
    for place in range(len(word) - 1)
}
KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
KEYS = {key: (row, place + row / 2) for row, keys in enumerate(KEYBOARD) for place, key in enumerate(keys)}
VOWELS = "aeiouy"
SHORT, LONG, LONGEST = 4, 6, 20


def plain_words(text: str) -> list[str]:
    text = re.sub(r"\b(un|re)[- ](?=lock|latch|bolt|open)", r"\1", text.lower().replace("’", "'"))
    for short, long in CONTRACTIONS:
        text = text.replace(short, long)
    return " ".join(map(_spelt_out, re.findall(r"[^\W_]+", text))).split()


def _spelt_out(word: str) -> str:
    """A chat spelling in full, with any stretched letters ("plssss") drawn in."""
    word = re.sub(r"([^\Wf])\1{2,}", r"\1", re.sub("f{3,}", "ff", word))
    return SPELLINGS.get(word) or word


def _neighbours(one: str, other: str) -> bool:
    (row, place), (other_row, other_place) = KEYS.get(one, (9, 9)), KEYS.get(other, (-9, -9))
    return abs(row - other_row) <= 1 and abs(place - other_place) <= 1


def _is_slip(typed: str, meant: str) -> bool:
    """Whether fingers would do this. Most words that merely look alike differ in some other way."""
    if sorted(typed) == sorted(meant):
        return True
    if typed[0] != meant[0]:
        return len(typed) > SHORT and (typed == meant[1:] or typed[1:] == meant[1:] and _neighbours(typed[0], meant[0]))
    for edit in Levenshtein.editops(typed, meant):
        if edit.tag == "replace":
            wrong, right = typed[edit.src_pos], meant[edit.dest_pos]
            sounds_alike = len(meant) > SHORT and {wrong, right} <= set(VOWELS) or {wrong, right} <= set("ckq")
            if not (_neighbours(wrong, right) or sounds_alike):
                return False
    return True


def _without_vowels(word: str) -> str:
    return word[0] + "".join(letter for letter in word[1:] if letter not in VOWELS)


class Speller:
    def __init__(self, targets: Collection[str], nouns: Iterable[str], real: Iterable[str]) -> None:
        """Slips are mended toward `targets`, and never in a `real` word."""
        self._targets = sorted(word for word in {*targets, *CUE_WORDS} if len(word) >= SHORT)
        self._nouns = sorted(nouns)
        self._real = COMMON_WORDS | {*targets, *CUE_WORDS, *real}
        self._real_stems = set(map(stem, self._real))
        self._clipped = {_without_vowels(word): word for word in self._targets}
        self._mended = lru_cache(maxsize=4096)(self._mend)

    def words(self, text: str) -> list[str]:
        words = " ".join(map(self._mended, plain_words(text))).split()
        return [self._completed(word, before) for before, word in zip(["", *words], words, strict=False)]

    def _completed(self, word: str, before: str) -> str:
        """A noun cut short, as in "the freq"."""
        if before not in DETERMINERS or len(word) < SHORT or word in self._targets:
            return word
        return next((noun for noun in self._nouns if noun.startswith(word) and len(noun) > len(word) + 1), word)

    def _is_real(self, word: str) -> bool:
        return word in self._real or (len(word) >= SHORT and stem(word) in self._real_stems)

    def _mend(self, word: str) -> str:
        if not 3 <= len(word) <= LONGEST or self._is_real(word):
            return word
        if word in SWAPPED:
            return SPELLINGS.get(SWAPPED[word], SWAPPED[word])
        if word in self._clipped:
            return self._clipped[word]
        slips = 2 if len(word) > LONG else 1
        near = process.extract(word, self._targets, scorer=OSA.distance, score_cutoff=slips, limit=5)
        meant = [target for target, _, _ in near if _is_slip(word, target)]
        return min(meant, key=lambda target: sorted(target) != sorted(word)) if meant else self._parted(word)

    def _parted(self, word: str) -> str:
        """Two words with the space missed, as in "openthe"."""
        for place in range(2, len(word) - 1):
            halves = {word[:place], word[place:]}
            if halves & {"the", "it", "on", "off"} and halves & set(self._targets):
                return f"{word[:place]} {word[place:]}"
        return word
