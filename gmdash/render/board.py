"""The four panes, laid out for a terminal of any size."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import islice
from operator import add

from gmdash.core.controls import Focus
from gmdash.core.encounter import View
from gmdash.core.game import Game
from gmdash.core.text import Line, Span, Text, Value, _, join
from gmdash.games import GAMES
from gmdash.render import roster
from gmdash.render.boxes import MARGINS, Row, bar, box
from gmdash.render.countdown import countdown_rows, note_rows
from gmdash.render.lines import Frame, spans, width_of, wrap
from gmdash.render.log import LogWindow
from gmdash.session.feed import Feed

TITLES = {"party": _("Party"), "order": _("Initiative"), "countdown": _("Countdown"), "log": _("Roll log")}
PANES = tuple(TITLES)
# Below this size one pane shows at a time; from this width the log has a column to itself.
SMALLEST = (60, 14)
WIDE = 156
LOG_PAGE = 6


def log_column(width: int) -> int:
    return width * 32 // 100 * 2 if width >= WIDE else width * 9 // 20


def header(view: View, status: Sequence[Value | None], width: int) -> Line:
    title = spans(view.setting.title[:width] or _("Encounter"), "title")
    right = spans(join([_("Round {n}", n=view.round).toned("title"), *status], " · "))
    game = [Span(" · ", "dim"), Span(GAMES[view.system].title, "dim")]
    if width_of(right) > width * 3 // 4:
        right = spans(_("Round {n}", n=view.round), "title")
    return bar(title + game if width_of(title + game + right) + 3 <= width else title, right, width)


class Board:
    """Holds only where the viewer is looking: the pane in focus, and how far each is scrolled."""

    def __init__(self, *, log_pages: bool = False) -> None:
        self.pane = "order"
        self._log = LogWindow(pages=log_pages)
        self._scrolls = dict.fromkeys(PANES, 0)
        self._column, self._splits = 0, (0, 0)
        self._size = (0, 0)
        self._drawn: tuple[object, Frame] | None = None

    @property
    def scrolled(self) -> bool:
        return self._log.scrolled or any(self._scrolls.values())

    def press(self, key: str) -> None:
        if key in ("tab", "shift+tab"):
            self.pane = PANES[(PANES.index(self.pane) + (1 if key == "tab" else -1)) % len(PANES)]
        elif key in ("up", "down"):
            self.scroll(self.pane, 1 if key == "down" else -1)
        elif key in ("pageup", "pagedown"):
            self.scroll("log", LOG_PAGE if key == "pagedown" else -LOG_PAGE)

    def scroll(self, pane: str, rows: int) -> None:
        self._drawn = None
        if pane == "log":
            self._log.scroll(rows)
        else:
            self._scrolls[pane] += rows

    def pane_at(self, x: int, y: int) -> str:
        width, height = self._size
        if width < SMALLEST[0] or height < SMALLEST[1]:
            return self.pane
        if x < self._column:
            return "party" if y < self._splits[0] else "countdown"
        return "order" if (x < log_column(width) if width >= WIDE else y < self._splits[1]) else "log"

    def draw(self, feed: Feed, position: int, focus: Focus, width: int, height: int) -> Frame:
        """The last frame is reused while nothing changes under a dialog."""
        look = (feed.identity(position), tuple(focus.trail), focus.modifier, self.pane, width, height)
        if self._drawn is None or self._drawn[0] != look:
            self._drawn = look, self._draw(feed, position, focus, width, height)
        return self._drawn[1]

    def _draw(self, feed: Feed, position: int, focus: Focus, width: int, height: int) -> Frame:
        game = GAMES[focus.view.system]
        self._size = width, height

        def log(width: int, height: int) -> Frame:
            rows, note = self._log.rows(feed, position, width - MARGINS, max(1, height - 2))
            return self._box("log", rows, width, height, note)

        if width < SMALLEST[0] or height < SMALLEST[1]:
            alone: dict[str, Callable[[], Frame]] = {
                "party": lambda: self._party(focus, width, height, height),
                "order": lambda: self._order(focus, game, width, height, height),
                "countdown": lambda: self._countdown(focus, game, width, height),
                "log": lambda: log(width, height),
            }
            return alone[self.pane]()
        edge = log_column(width)
        self._column = left = edge // 2 if width >= WIDE else edge
        busy_countdown = sum(sheet.burning for sheet in focus.view.sheets.values()) > 1
        party = self._party(
            focus, left, max(5, height // 3), height // 2 if busy_countdown else height * 5 // 8
        )
        first = party + self._countdown(focus, game, left, height - len(party))
        if width >= WIDE:
            columns = [
                first,
                self._order(focus, game, edge - left, height, height),
                log(width - edge, height),
            ]
        else:
            order = self._order(focus, game, width - edge, max(7, height // 3), height * 3 // 5)
            columns = [first, order + log(width - edge, height - len(order))]
            self._splits = 0, len(order)
        self._splits = len(party), self._splits[1]
        return [reduce(add, parts) for parts in zip(*columns, strict=True)]

    def _box(self, pane: str, rows: Sequence[Row], width: int, height: int, note: Value = "") -> Frame:
        return box(
            TITLES[pane], rows, width, height, focused=pane == self.pane, note=note, action=f"pane:{pane}"
        )

    def _compact(self, listed: roster.Roster, height: int) -> tuple[list[Row], Value]:
        scrolled = max(-listed.anchor, min(self._scrolls[listed.pane], len(listed.names) - 1 - listed.anchor))
        self._scrolls[listed.pane] = scrolled if listed.names else 0
        return listed.compact(height, scrolled)

    def _party(self, focus: Focus, width: int, least: int, most: int) -> Frame:
        listed = roster.Roster(focus, roster.party_names(focus.view), width - MARGINS, "party")
        rows = listed.detailed(most - 2)
        rows, note = (rows, "") if rows else self._compact(listed, max(1, most - 2))
        rows = rows or _hint(_("No characters yet."), width)
        return self._box("party", rows, width, max(least, min(most, len(rows) + 2)), note)

    def _order(self, focus: Focus, game: Game, width: int, least: int, most: int) -> Frame:
        panel = game.panel(focus)
        lines = [Row(part) for line in panel.lines for part in wrap(line, width - MARGINS)]
        below = [Row(spans(panel.title, "label"), divides=True), *lines][: max(0, most - 4)]
        listed = roster.Roster(focus, roster.order_names(focus.view), width - MARGINS, "order")
        rows, note = self._compact(listed, max(1, most - 2 - len(below)))
        rows = rows or _hint(_("Nobody is in the fight yet."), width)
        height = max(least, min(most, len(rows) + len(below) + 2))
        gap = [Row([])] * (height - 2 - len(rows) - len(below))
        return self._box("order", [*rows, *gap[:2], *below], width, height, note)

    def _countdown(self, focus: Focus, game: Game, width: int, height: int) -> Frame:
        inside = max(1, height - 2)
        start = max(0, self._scrolls["countdown"])
        ahead = list(islice(countdown_rows(focus.view, game, width - MARGINS), start + inside + 1))
        ahead = ahead or _hint(_("Nothing is counting down."), width)
        notes = note_rows(focus, width - MARGINS, max(inside * 2 // 5, inside - len(ahead)))
        room = inside - len(notes)
        self._scrolls["countdown"] = start = max(0, min(start, len(ahead) - room))
        rows = ahead[start : start + room]
        more = _("more ↓") if len(ahead) > start + room else ""
        return self._box("countdown", [*rows, *[Row([])] * (room - len(rows)), *notes], width, height, more)


def _hint(text: Text, width: int) -> list[Row]:
    return [Row(line) for line in wrap(spans(text, "dim"), width - MARGINS)]
