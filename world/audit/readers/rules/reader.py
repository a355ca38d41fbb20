"""Reads plain statements of the form "SUBJECT is VALUE"."""

import re

from ....rules.seed import Seed
from ...claims import Claim, Scene


class RulesReader:
    name = "rules"
    version = "0"

    def __init__(self, seed: Seed) -> None:
        self._facts = seed.facts

    def read(self, text: str, scene: Scene) -> list[Claim]:
        claims = []
        for key, fact in self._facts.items():
            values = "|".join(map(re.escape, fact.values)) or r"\d{1,9}"
            pattern = rf"(?:^|(?<=[.!] )){re.escape(fact.subject)} (?:is|stands at) ({values})\b(?![^.!?]{{0,80}}\?)"
            for match in re.finditer(pattern, text, re.IGNORECASE):
                value = int(match[1]) if fact.is_count else fact.canonical(match[1])
                claims.append(Claim(key, *match.span(), value))
        return claims
