"""The roll log. Only the steps on screen are read and worded, so its length costs nothing."""

from functools import cache, lru_cache

from gmdash.core.text import Line, Span
from gmdash.render.boxes import Row
from gmdash.render.countdown import WITHHELD
from gmdash.render.lines import spans, split, width_of, wrap
from gmdash.session.feed import Entry, Feed

LATEST = Span("▎", "focus")
LONGEST_ENTRY = 20_000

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
        return wrap([Span("▸ ", "turn"), *line], width, 2)
    return wrap(line, width, 0 if entry.text.tone in ("story", "secret", "title", "event") else 2)


@lru_cache(maxsize=128)
def _step_rows(feed: Feed, position: int, identity: int, width: int) -> list[Row]:
    return [
        Row(line, WITHHELD) if entry.withheld else Row(line)
        for entry in feed.log(position)
        for line in _lines(entry, width)
    ]


class LogWindow:
    """Follows the latest step until it is scrolled."""

    def __init__(self, *, pages: bool) -> None:
        #: When the pane is full, clear a third of it at once: most steps then repaint only their own rows.
        self._pages = pages
        self._top: Place | None = None
        self._bottom: Place | None = None
        self._pending = 0
        self._following: tuple[Feed, int] | None = None

    @property
    def scrolled(self) -> bool:
        return self._bottom is not None or self._pending != 0

    def scroll(self, rows: int) -> None:
        self._pending += rows

    def rows(self, feed: Feed, position: int, width: int, height: int) -> tuple[list[Row], bool]:
        """The rows to show, and whether there are later ones."""

        @cache
        def step(number: int) -> list[Row]:
            return _step_rows(feed, number, feed.identity(number), width)

        def up_to(place: Place, count: int) -> list[Place]:
            number, row = place
            places: list[Place] = []
            while number >= 0 and len(places) < count:
                stop = min(row + 1, len(step(number))) if number == place[0] else len(step(number))
                places[:0] = [(number, index) for index in range(max(0, stop - count + len(places)), stop)]
                number -= 1
            return places

        def after(place: Place, count: int) -> Place:
            number, row = place[0], place[1] + count
            while number < position and row >= len(step(number)):
                number, row = number + 1, row - len(step(number))
            return number, min(row, len(step(number)) - 1)

        if self._following != (self._following and feed, feed.identity(position)):
            self._following, self._bottom = (feed, feed.identity(position)), None
        end = position, len(step(position)) - 1
        # The opening is read from its start.
        bottom = self._bottom or (min(end, (0, height - 1)) if position == 0 else end)
        if self._pending:
            earlier = up_to(bottom, height - self._pending) if self._pending < 0 else []
            bottom = self._bottom = earlier[:height][-1] if earlier else after(bottom, max(0, self._pending))
            self._pending = 0
        places = up_to(bottom, height)
        if self._pages and self._bottom is None and height >= 10 and places:
            places = places[self._page_start(places, position, height) :]
        self._top = places[0] if places else None
        rows = [step(number)[row] for number, row in places]
        marked = [
            r._replace(mark=LATEST) if p[0] == position > 0 and r.mark != WITHHELD else r
            for p, r in zip(places, rows, strict=True)
        ]
        return marked, bottom < end

    def _page_start(self, places: list[Place], position: int, height: int) -> int:
        if self._top in places:
            start = places.index(self._top)
            return start if start <= height // 2 else 0
        if self._top is None or self._top > places[-1]:
            return 0
        return min(height // 3, next((i for i, place in enumerate(places) if place[0] == position), height))
