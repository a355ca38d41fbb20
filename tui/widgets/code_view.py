"""Text of any size, wrapped, and coloured by pygments one visible line at a time."""

from functools import lru_cache

from pygments.lexers import get_lexer_by_name
from pygments.token import Token
from textual.content import Content

from ..words import ACCENT, BAD, CHANGED, GOOD, MUTED, plain
from .line_list import LineView

LONGEST_COLOURED = 4000
STYLES = {
    Token.Name: ACCENT,
    Token.Keyword: CHANGED,
    Token.Literal.String: GOOD,
    Token.Literal.Number: CHANGED,
    Token.Comment: MUTED,
    Token.Generic.Inserted: GOOD,
    Token.Generic.Deleted: BAD,
    Token.Generic: MUTED,
}


@lru_cache(maxsize=256)
def _coloured(line: str, language: str) -> Content:
    if language == "text":
        return plain(line, f"bold {ACCENT}" if line.startswith("── ") else "")
    tokens = get_lexer_by_name(language, stripnl=False).get_tokens_unprocessed(f"{line}\n")
    parts = (
        plain(text, next((style for kind, style in STYLES.items() if token in kind), "")) for _, token, text in tokens
    )
    return Content("").join(parts)[: len(line)]


class CodeView(LineView):
    text, language = "", "text"

    def show(self, text: str, language: str = "text") -> None:
        self.text, self.language = text, language
        self.scroll_home(animate=False, immediate=True)
        self._wrap()

    def on_resize(self) -> None:
        self._wrap()

    def _wrap(self) -> None:
        rows: list[tuple[str, int, int]] = []
        for line in self.text.split("\n"):
            # From the CJK blocks on, a character may be two cells wide.
            is_wide = not line.isascii() and max(line) >= "\u2e80"
            width, start = max(self.size.width - 2, 20) // (2 if is_wide else 1), 0
            while len(line) - start > width:
                end = line.rfind(" ", start + width // 2, start + width) + 1 or start + width
                rows.append((line, start, end))
                start = end
            rows.append((line, start, len(line)))

        def draw(index: int) -> Content:
            line, start, end = rows[index]
            return plain(line[start:end]) if len(line) > LONGEST_COLOURED else _coloured(line, self.language)[start:end]

        self.fill(len(rows), draw)
