"""The roll log. Only the steps on screen are read and worded, so its length costs nothing."""

import sys
from collections.abc import Iterator
from itertools import islice

from gmdash.core.text import Line, Span, Value, _
from gmdash.render.boxes import SPACE, WITHHELD, Row
from gmdash.render.lines import spans, split, width_of, wrap
from gmdash.session.feed import Entry, Feed

LATEST = Span("▎", "focus")
LONGEST_ENTRY = 20_000
PROSE = ("story", "secret", "title", "event")

#: A step, one of its entries, and one of that entry's rows.
Place = tuple[int, int, int]
START: Place = (0, 0, 0)


def _lines(entry: Entry, width: int) -> list[Line]:
    if entry.text.tone == "heading":
        title = [Span("── ", "faint"), *spans(entry.text), Span(" ")]
        return [[*title, Span("─" * (width - width_of(title)), "faint")]]
    line = entry.text.spans()
    if width_of(line) > LONGEST_ENTRY:
        line = [*split(line, LONGEST_ENTRY)[0], Span("…", "dim")]
    if entry.text.tone == "turn":
        line = [Span("▸ ", "turn"), *line]
    return wrap(line, width, 0 if entry.text.tone in PROSE else 2)


class Layout:
    """The log up to one step, at one width. An entry is laid out when needed, unless `earlier` has it."""

    def __init__(self, feed: Feed, last: int, width: int, earlier: "Layout | None") -> None:
        self._feed, self._last, self.width = feed, last, width
        self.identity = feed.identity(last)
        self._steps: dict[int, tuple[list[Entry], dict[int, list[Line]]]] = {}
        self._earlier = earlier._steps if earlier and earlier.width == width else {}

    def _step(self, number: int) -> tuple[list[Entry], dict[int, list[Line]]]:
        if (identity := self._feed.identity(number)) not in self._steps:
            self._steps[identity] = self._earlier.get(identity) or (self._feed.log(number), {})
        return self._steps[identity]

    def walk(self, start: Place, direction: int) -> Iterator[tuple[Place, Row]]:
        """The rows from `start` on, backwards if `direction` is -1."""
        for number in range(start[0], self._last + 1 if direction > 0 else -1, direction):
            entries, laid_out = self._step(number)
            for rank in range(len(entries))[::direction]:
                if number == start[0] and (rank - start[1]) * direction < 0:
                    continue
                if rank not in laid_out:
                    laid_out[rank] = _lines(entries[rank], self.width)
                mark = WITHHELD if entries[rank].withheld else LATEST if number == self._last > 0 else SPACE
                for row in range(len(laid_out[rank]))[::direction]:
                    if (number, rank) != start[:2] or (row - start[2]) * direction >= 0:
                        yield (number, rank, row), Row(laid_out[rank][row], mark)

    def moved(self, start: Place, rows: int) -> Place:
        """So many rows on, or back; as far as there are any."""
        return [
            start,
            *(place for place, _row in islice(self.walk(start, 1 if rows > 0 else -1), abs(rows) + 1)),
        ][-1]


class LogWindow:
    """Follows the latest step of one feed, until it is scrolled."""

    def __init__(self, *, pages: bool) -> None:
        #: When the pane is full, clear a third of it at once: most steps then repaint only their own rows.
        self._pages = pages
        self._layout: Layout | None = None
        self._top: Place | None = None
        self._bottom: Place | None = None
        self._pending = self._height = 0

    @property
    def scrolled(self) -> bool:
        return self._bottom is not None or self._pending != 0

    def scroll(self, rows: int) -> None:
        self._pending += rows

    def rows(self, feed: Feed, position: int, width: int, height: int) -> tuple[list[Row], Value]:
        """The rows to show, and a note if later ones, or some of the latest step's, are out of sight."""
        layout = Layout(feed, position, width, self._layout)
        if self._layout is None or self._layout.identity != layout.identity:
            self._bottom = None
        if self._layout and (self._layout.width != width or height > self._height + 3):
            self._top = None
        self._layout, self._height = layout, height
        end = layout.moved((position, sys.maxsize, 0), 0)
        # The opening is read from its start.
        bottom = self._bottom or (layout.moved(START, height - 1) if position == 0 else end)
        if self._pending:
            bottom = self._bottom = max(layout.moved(bottom, self._pending), layout.moved(START, height - 1))
            self._pending = 0
        shown = list(islice(layout.walk(bottom, -1), height))[::-1]
        if self._pages and self._bottom is None and height >= 10:
            shown = shown[self._page_start([place for place, _row in shown], position, height) :]
        self._top = shown[0][0]
        cut_short = _("more ↑ (PgUp)").toned("warn") if self._top > (position, 0, 0) else ""
        return [row for _place, row in shown], _("more ↓") if bottom < end else cut_short

    def _page_start(self, places: list[Place], position: int, height: int) -> int:
        if self._top in places:
            start = places.index(self._top)
            return start if start <= height // 2 else 0
        if self._top is None or self._top > places[-1]:
            return 0
        return min(height // 3, next((i for i, place in enumerate(places) if place[0] == position), height))
