"""The roll log. Only the steps on screen are read and worded, so its length costs nothing."""

import sys
from collections.abc import Iterator
from itertools import islice

from gmdash.core.text.language import Language
from gmdash.core.text.message import Line, Span, Text, _, plain
from gmdash.present.model import LogLine
from gmdash.present.presenter import Presenter
from gmdash.terminal.boxes import SPACE, WITHHELD, Row
from gmdash.terminal.lines import fit, width_of, wrap
from gmdash.terminal.panes.pane import Pane

LATEST = Span("▎", "focus")
LONGEST_LINE = 20_000
PROSE = ("title", "story", "note", "event")
LEADS = {"turn": Span("▸ ", "turn"), "effect": Span("• ", "faint")}
# Turns in which nothing happens leave no line. A frame looks this far back for one.
FURTHEST_BACK = 400

#: A step, one of its lines, and one of that line's rows.
Place = tuple[int, int, int]
START: Place = (0, 0, 0)


def _laid_out(line: LogLine, width: int) -> list[Line]:
    words = list(line.words)
    if line.kind == "heading" and line.mark != "void":
        title = [Span("── ", "faint"), *words, Span(" ")]
        return [[*title, Span("─" * (width - width_of(title)), "faint")]]
    if width_of(words) > LONGEST_LINE:
        words = fit(words, LONGEST_LINE)
    if line.mark == "void":
        words = [Span("✗ ", "bad"), Span(plain(words), "void")]
    elif line.mark == "revised" and line.kind != "turn":
        words.insert(0, Span("↻ ", "warn"))
    elif line.kind in LEADS:
        words.insert(0, LEADS[line.kind])
    return wrap(words, width, 0 if line.kind in PROSE else 2)


class Layout:
    """The log up to one step, at one width. A line is laid out when needed, unless `earlier` has it."""

    def __init__(self, presenter: Presenter, last: int, width: int, earlier: "Layout | None") -> None:
        self._presenter, self._last, self.width = presenter, last, width
        self.identity = presenter.feed.identity(last)
        self._steps: dict[int, tuple[list[LogLine], dict[int, list[Row]]]] = {}
        self._revision: int = presenter.feed.revision
        is_alike = earlier and (earlier.width, earlier._revision) == (width, self._revision)
        self._earlier = earlier._steps if earlier and is_alike else {}

    def _step(self, number: int) -> tuple[list[LogLine], dict[int, list[Row]]]:
        identity = self._presenter.feed.identity(number)
        if identity not in self._steps:
            self._steps[identity] = self._earlier.get(identity) or (self._presenter.log(number), {})
        return self._steps[identity]

    def walk(
        self, start: Place, direction: int, most_steps: int | None = None
    ) -> Iterator[tuple[Place, Row]]:
        """The rows from `start` on, backwards if `direction` is -1."""
        for number in range(start[0], self._last + 1 if direction > 0 else -1, direction)[:most_steps]:
            lines, laid_out = self._step(number)
            for rank in range(len(lines))[::direction]:
                # Whose turn it is gives way to what they do with it.
                if lines[rank].kind == "turn" and (number, rank) != (self._last, len(lines) - 1):
                    continue
                if number == start[0] and (rank - start[1]) * direction < 0:
                    continue
                mark = self._mark(lines[rank], number)
                if rank not in laid_out or laid_out[rank][0].mark is not mark:
                    laid_out[rank] = [Row(line, mark) for line in _laid_out(lines[rank], self.width)]
                for row in range(len(laid_out[rank]))[::direction]:
                    if (number, rank) != start[:2] or (row - start[2]) * direction >= 0:
                        yield (number, rank, row), laid_out[rank][row]

    def _mark(self, line: LogLine, step: int) -> Span:
        if line.withheld:
            return WITHHELD
        return LATEST if step == self._last > 0 else SPACE

    def moved(self, start: Place, rows: int) -> Place:
        """So many rows on, or back; as far as there are any."""
        places = [place for place, _row in islice(self.walk(start, 1 if rows > 0 else -1), abs(rows) + 1)]
        return places[-1] if places else start


class LogWindow:
    """Follows the latest step of one feed, until it is scrolled."""

    def __init__(self, presenter: Presenter, *, turns_pages: bool) -> None:
        self._presenter = presenter
        #: When the pane is full, clear a third of it at once: most steps then repaint only their own rows.
        self._turns_pages = turns_pages
        self._layout: Layout | None = None
        self._top: Place | None = None
        self._bottom: Place | None = None
        self._pending = self._height = 0

    @property
    def scrolled(self) -> bool:
        return self._bottom is not None or self._pending != 0

    def scroll(self, rows: int) -> None:
        self._pending += rows

    def rows(self, position: int, width: int, height: int) -> tuple[list[Row], Text | None]:
        """The rows to show, and a note if later ones, or some of the latest step's, are out of sight."""
        layout = Layout(self._presenter, position, width, self._layout)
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
        shown = list(islice(layout.walk(bottom, -1, FURTHEST_BACK), height))[::-1]
        if self._turns_pages and self._bottom is None and height >= 10:
            shown = shown[self._page_start([place for place, _row in shown], position, height) :]
        self._top = shown[0][0] if shown else START
        rows = [row for _place, row in shown]
        if bottom < end:
            return rows, _("more ↓").toned("dim")
        return rows, _("more ↑ (PgUp)").toned("warn") if self._top > (position, 0, 0) else None

    def _page_start(self, places: list[Place], position: int, height: int) -> int:
        if self._top in places:
            start = places.index(self._top)
            return start if start <= height // 2 else 0
        if self._top is None or len(places) < height or self._top > places[-1]:
            return 0
        return min(height // 3, next((i for i, place in enumerate(places) if place[0] == position), height))


class LogPane(Pane):
    least = 2
    forms = (4, 8)

    def __init__(self, window: LogWindow, position: int, width: int, language: Language) -> None:
        self._window, self._position, self._width, self._language = window, position, width, language
        self.title = language.line(_("Roll log"))

    def rows(self, height: int) -> list[Row]:
        rows, note = self._window.rows(self._position, self._width, height)
        self.note = self._language.line(note) if note else []
        return rows
