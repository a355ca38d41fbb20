"""Cutting a passage into windows, and turning token scores into the words to highlight."""

import re
from collections.abc import Iterator, Sequence

Span = tuple[int, int]
WINDOW_TOKENS = 96
OVERLAP_TOKENS = 32
SPAN_CHARACTERS = 64
SENTENCE_END = re.compile(r"[.!?…][\"'”’*)]{0,3}\s+|\n\s*")
EDGE = ' \t\r\n.,;:!?*"“”'


def windows(text: str, offsets: Sequence[Span]) -> Iterator[Span]:
    """Ranges of tokens that cover the text. They end with a sentence if they can, and overlap to give "it" a noun."""

    def opens_sentence(token: int) -> bool:
        at = offsets[token][0]
        return any(match.end() == at for match in SENTENCE_END.finditer(text, max(at - 8, 0), at))

    start = 0
    while start + WINDOW_TOKENS < len(offsets):
        limit = start + WINDOW_TOKENS
        end = next(filter(opens_sentence, range(limit, limit - OVERLAP_TOKENS, -1)), limit)
        yield start, end
        start = next(filter(opens_sentence, range(end - OVERLAP_TOKENS, end)), end - OVERLAP_TOKENS)
    if offsets:
        yield start, len(offsets)


def highlight(text: str, offsets: Sequence[Span], marks: Sequence[float]) -> Span:
    """The whole words around the likeliest token, for as long as their scores hold up."""
    first = last = max(range(len(marks)), key=marks.__getitem__)
    floor = marks[first] / 2
    while offsets[last][1] - offsets[first][0] < SPAN_CHARACTERS:
        left = marks[first - 1] if first else -1
        right = marks[last + 1] if last + 1 < len(marks) else -1
        if max(left, right) < floor:
            break
        first, last = (first - 1, last) if left > right else (first, last + 1)
    start, end = offsets[first][0], offsets[last][1]
    words = text[start:end]
    if words.strip(EDGE):
        start, end = end - len(words.lstrip(EDGE)), start + len(words.rstrip(EDGE))
    if text[start : start + 1].isalnum() and (rest := re.search(r"\w{1,12}\Z", text[max(start - 12, 0) : start])):
        start -= len(rest[0])
    if text[end - 1 : end].isalnum() and (rest := re.match(r"[\w'’]{0,11}\w", text[end : end + 12])):
        end += len(rest[0])
    return start, end
