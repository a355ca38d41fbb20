"""Keeping other people's words as text, wherever they are shown."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..audit.findings import Finding

if TYPE_CHECKING:
    from jinja2 import Environment


def marked_parts(text: str, findings: Iterable[Finding]) -> Iterator[tuple[str, Finding | None]]:
    """The text in pieces, each with the finding that covers it."""
    place = 0
    for finding in sorted(findings, key=lambda finding: finding.start):
        if finding.end > place:
            yield text[place : max(finding.start, place)], None
            yield text[max(finding.start, place) : finding.end], finding
            place = finding.end
    yield text[place:], None


def markdown_escaped(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]#|~]|^[-+=]", lambda sign: f"{sign[0][:-1]}\\{sign[0][-1]}", text, flags=re.M)
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


@cache
def pages() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    loader = FileSystemLoader(Path(__file__).parent)
    return Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined)
