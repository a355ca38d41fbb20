"""A list of any length that draws only the lines in view."""

from collections.abc import Callable

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.visual import Visual


class LineView(ScrollView, can_focus=True):
    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.count = 0
        self._draw: Callable[[int], Content] = lambda index: Content()

    def fill(self, count: int, draw: Callable[[int], Content]) -> None:
        self.count, self._draw = count, draw
        self.virtual_size = Size(0, count)
        self.refresh()

    def line(self, index: int) -> Content:
        return self._draw(index)

    def render_line(self, y: int) -> Strip:
        index, width = y + self.scroll_offset.y, max(self.scrollable_content_region.width, 1)
        content = self.line(index) if index < self.count else Content(" ")
        return Visual.to_strips(
            self, content.truncate(width, ellipsis=True, pad=True), width, 1, self.visual_style, pad=True
        )[0]


class LineList(LineView):
    KEYS_TITLE = "In the list"
    BINDINGS = [
        Binding("up", "move(-1)", "Previous", show=False),
        Binding("down", "move(1)", "Next", show=False),
        Binding("pageup", "move(-15)", "Page up", show=False),
        Binding("pagedown", "move(15)", "Page down", show=False),
        Binding("home", "move(-1000000000)", "First", show=False),
        Binding("end", "move(1000000000)", "Last", show=False),
        Binding("enter", "pick", "Open"),
    ]

    class Moved(Message):
        pass

    class Picked(Message):
        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    index = 0

    def fill(self, count: int, draw: Callable[[int], Content]) -> None:
        super().fill(count, draw)
        self.index = max(min(self.index, count - 1), 0)
        self.post_message(self.Moved())

    def line(self, index: int) -> Content:
        if index != self.index:
            return Content("  ") + super().line(index)
        return (
            (Content("▸ ") + super().line(index)).truncate(self.size.width, pad=True).stylize_before("on $primary 22%")
        )

    def action_move(self, by: int) -> None:
        self.index = max(min(self.index + by, self.count - 1), 0)
        self.scroll_to_region(Region(0, self.index, 1, 1), animate=False, immediate=True)
        self.refresh()
        self.post_message(self.Moved())

    def action_pick(self) -> None:
        if self.count:
            self.post_message(self.Picked(self.index))

    def on_click(self, event: events.Click) -> None:
        if place := event.get_content_offset(self):
            self.action_move(place.y + self.scroll_offset.y - self.index)
            if event.chain > 1:
                self.action_pick()
