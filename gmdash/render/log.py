"""The roll log. Only the steps on screen are read and worded, so its length costs nothing."""

from gmdash.core.text import Line, Span, Value, _
from gmdash.render.boxes import WITHHELD, Row
from gmdash.render.lines import spans, split, width_of, wrap
from gmdash.session.feed import Entry, Feed

LATEST = Span("▎", "focus")
LONGEST_ENTRY = 20_000
PROSE = ("story", "secret", "title", "event")

#: A step, and one of its rows.
Place = tuple[int, int]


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
    """The log up to one step, at one width. A step is laid out when needed, unless `earlier` has it."""

    def __init__(self, feed: Feed, last: int, width: int, earlier: "Layout | None") -> None:
        self._feed, self._last, self.width = feed, last, width
        self.identity = feed.identity(last)
        self._laid_out: dict[int, list[Row]] = {}
        self._earlier = earlier._laid_out if earlier and earlier.width == width else {}

    def step(self, number: int) -> list[Row]:
        identity = self._feed.identity(number)
        if identity not in self._laid_out:
            self._laid_out[identity] = self._earlier.get(identity) or [
                Row(line, WITHHELD) if entry.withheld else Row(line)
                for entry in self._feed.log(number)
                for line in _lines(entry, self.width)
            ]
        return self._laid_out[identity]

    @property
    def end(self) -> Place:
        return self._last, len(self.step(self._last)) - 1

    def up_to(self, place: Place, count: int) -> list[Place]:
        places: list[Place] = []
        for number in range(place[0], -1, -1):
            stop = min(len(self.step(number)), place[1] + 1) if number == place[0] else len(self.step(number))
            places[:0] = [(number, row) for row in range(max(0, stop - count + len(places)), stop)]
            if len(places) >= count:
                break
        return places

    def after(self, place: Place, count: int) -> Place:
        number, row = place[0], place[1] + count
        while number < self._last and row >= len(self.step(number)):
            number, row = number + 1, row - len(self.step(number))
        return min((number, row), self.end)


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
        # The opening is read from its start.
        bottom = self._bottom or (min(layout.end, (0, height - 1)) if position == 0 else layout.end)
        if self._pending:
            earlier = layout.up_to(bottom, height - self._pending) if self._pending < 0 else []
            bottom = self._bottom = (
                earlier[:height][-1] if earlier else layout.after(bottom, max(0, self._pending))
            )
            self._pending = 0
        places = layout.up_to(bottom, height)
        if self._pages and self._bottom is None and height >= 10 and places:
            places = places[self._page_start(places, position, height) :]
        self._top = places[0] if places else None
        rows = []
        for number, index in places:
            row = layout.step(number)[index]
            rows.append(Row(row.line, LATEST) if number == position > 0 and row.mark != WITHHELD else row)
        if bottom < layout.end:
            return rows, _("more ↓")
        return rows, _("more ↑ (PgUp)").toned("warn") if places and places[0] > (position, 0) else ""

    def _page_start(self, places: list[Place], position: int, height: int) -> int:
        if self._top in places:
            start = places.index(self._top)
            return start if start <= height // 2 else 0
        if self._top is None or self._top > places[-1]:
            return 0
        return min(height // 3, next((i for i, place in enumerate(places) if place[0] == position), height))
