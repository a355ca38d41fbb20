"""Tokens with their places in the text, which version 1 of `tokenizers` does not give."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from .text import Span

# The tokenizer splits at spaces itself, so word by word gives the same tokens. It refuses lone surrogates.
WORD = re.compile("[^\\s\ud800-\udfff]{1,60}")
CACHED_WORDS = 20_000


class Tokens:
    def __init__(self, path: Path) -> None:
        loaded: Any = Tokenizer.from_file(str(path))
        self._tokenizer = loaded.compile() if hasattr(loaded, "compile") else loaded
        self._pieces = lru_cache(CACHED_WORDS)(self._split)
        self.first: int = self._tokenizer.token_to_id("[CLS]")
        self.last: int = self._tokenizer.token_to_id("[SEP]")

    def _split(self, word: str) -> list[tuple[int, int, int]]:
        ids, pieces, start = self._tokenizer.encode(word, add_special_tokens=False).ids, [], 0
        for place, token in enumerate(ids, 1):
            # Normalizing can change a word's length, so its pieces are held inside it.
            end = min(start + len(self._tokenizer.id_to_token(token).lstrip("▁")), len(word))
            pieces.append((token, min(start, len(word) - 1), len(word) if place == len(ids) else max(end, 1)))
            start = end
        return pieces

    def __call__(self, text: str) -> tuple[list[int], list[Span]]:
        found = [(word.start(), *piece) for word in WORD.finditer(text) for piece in self._pieces(word[0])]
        return [token for _, token, _, _ in found], [(at + start, at + end) for at, _, start, end in found]
