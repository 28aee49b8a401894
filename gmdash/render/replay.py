"""A session played back, at any size and in either direction."""

import asyncio
import time
from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache

from gmdash.core import language
from gmdash.core.controls import Focus
from gmdash.core.text import Line, Span, Text, _, join
from gmdash.core.vocabulary import fold
from gmdash.render.board import Board, header
from gmdash.render.boxes import bar, hint, hints
from gmdash.render.editor import Editor
from gmdash.render.lines import Frame, spans, width_of
from gmdash.render.page import Page
from gmdash.session.feed import Feed
from gmdash.storage.journal import Journal

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
# The seconds that a step stays on screen at normal speed, however short or long it really took.
SHORTEST, LONGEST = 0.5, 2.5
# A search gives way this often, so that it delays nobody else.
SEARCH_SLICE = 0.002


@lru_cache(maxsize=64)
def _shared_board(feed: Feed, live: bool, pane: str, width: int, height: int) -> Board:
    """A board keeps its last frame, so all who look at one step at one size share a single drawing."""
    board = Board(log_pages=live)
    board.pane = pane
    return board


@lru_cache(maxsize=128)
def _keys(playing: bool, width: int, lang: str) -> Line:
    keys = [
        hint(_("Space"), _("pause") if playing else _("play"), "key: "),
        hint("←→", _("step")),
        hint(_("PgUp/PgDn"), _("round")),
        hint(_("End"), _("live"), "key:end"),
        hint("/", _("search"), "key:/"),
        hint("+-", _("speed")),
        hint("n", _("next match"), "key:n"),
        hint(_("Home"), _("start"), "key:home"),
        hint("0-9", _("jump")),
        hint("Tab ↑↓", _("scroll")),
    ]
    return hints(keys, width, [hint("q", _("quit"), "key:q")])


class Replay(Page):
    def __init__(self, feed: Feed, *, live: bool) -> None:
        self._feed = feed
        #: None follows the end of the journal.
        self._position: int | None = None if live else 0
        self._playing, self._speed = False, SPEEDS.index(1)
        self._board = Board(log_pages=live)
        self._search: Editor | None = None
        self._query = ""
        #: The timeline's first column, and its length.
        self._track = 0, 1
        #: The next step to search, the direction, and how many steps are left.
        self._hunt: tuple[int, int, int] | None = None
        self._notice: Text | None = None

    @property
    def position(self) -> int:
        return self._feed.last if self._position is None else min(self._position, self._feed.last)

    @property
    def typing(self) -> bool:
        return self._search is not None and bool(self._search.text)

    def _go(self, position: int) -> None:
        self._position = None if position >= self._feed.last else max(0, position)
        self._playing = self._playing and self._position is not None

    def _round_start(self, direction: int) -> int:
        feed, here = self._feed, self.position
        start = here if direction > 0 else max(0, here - 1)
        span = range(start, feed.last + 1) if direction > 0 else range(start, -1, -1)
        change = bisect_left(span, True, key=lambda position: feed.chapter(position) != feed.chapter(start))
        return start + change if direction > 0 else start - change + 1

    def press(self, key: str) -> None:
        self._notice = self._hunt = None
        if self._search:
            self._type_query(self._search, key)
            return
        jumps = {"left": self.position - 1, "right": self.position + 1, "home": 0, "end": self._feed.last}
        jumps |= {str(tenths): self._feed.last * tenths // 10 for tenths in range(10)}
        if key in jumps:
            self._playing = False
            self._go(jumps[key])
        elif key in ("pageup", "pagedown"):
            self._go(self._round_start(1 if key == "pagedown" else -1))
        elif key == " ":
            self._position = 0 if self.position == self._feed.last else self.position
            self._playing = not self._playing
        elif key in ("+", "=", "-"):
            self._speed = max(0, min(len(SPEEDS) - 1, self._speed + (-1 if key == "-" else 1)))
        elif key == "/":
            self._search, self._playing = Editor(), False
        elif key in ("n", "N"):
            self._start_hunt(1 if key == "n" else -1)
        else:
            self.done = key == "q"
            self._board.press(key)

    def _type_query(self, search: Editor, key: str) -> None:
        if key == "enter":
            self._query = search.text.strip() or self._query
            self._start_hunt(1)
        if key in ("enter", "escape"):
            self._search = None
        else:
            search.press(key)

    def paste(self, text: str) -> None:
        if self._search:
            self._search.insert(text)

    def act(self, action: str) -> None:
        kind, _colon, value = action.partition(":")
        if kind == "seek":
            start, length = self._track
            self._go(round((int(value.removeprefix("@")) - start) * self._feed.last / length))
        elif kind == "pane":
            self._board.pane = value
        else:
            super().act(action)

    def wheel(self, x: int, y: int, rows: int) -> None:
        self._board.scroll("log", rows)

    def _start_hunt(self, direction: int) -> None:
        if fold(self._query):
            self._hunt = self.position + direction, direction, self._feed.last + 1

    @property
    def wait(self) -> float | None:
        if self._hunt:
            return 0
        if not self._playing or self.position == self._feed.last:
            return None
        pause = self._feed.time(self.position + 1) - self._feed.time(self.position)
        return max(SHORTEST, min(LONGEST, pause)) / SPEEDS[self._speed]

    def tick(self) -> None:
        if self._hunt:
            self._go_on_hunting(*self._hunt)
        elif self._playing:
            self._go(self.position + 1)

    def _go_on_hunting(self, position: int, direction: int, left: int) -> None:
        deadline, wanted = time.perf_counter() + SEARCH_SLICE, fold(self._query)
        while left and time.perf_counter() < deadline:
            position %= self._feed.last + 1
            if any(
                wanted in "".join(map(fold, str(entry.text).split())) for entry in self._feed.log(position)
            ):
                self._hunt = None
                self._go(position)
                return
            position, left = position + direction, left - 1
        self._hunt = (position, direction, left) if left else None
        if not left:
            self._notice = _('no step mentions "{text}"', text=self._query)

    def draw(self, width: int, height: int) -> Frame:
        feed, position = self._feed, self.position
        foot = (
            [self._timeline(width), self._footer(width)]
            if height > 7 or self._search
            else [self._timeline(width)]
        )
        view, inside = feed.view(position), max(1, height - 1 - len(foot))
        board = self._board
        if not board.scrolled:
            board = _shared_board(feed, self._position is None, board.pane, width, inside)
        panes = board.draw(feed, position, Focus(view), width, inside)
        audience = _("players' view") if feed.for_players else _("GM's view").toned("secret")
        return [header(view, [audience], width), *panes, *foot][:height]

    def _timeline(self, width: int) -> Line:
        position, last = self.position, self._feed.last
        if self._position is None and not self._feed.damage:
            state = _("● live").toned("good")
        else:
            state = _("▶ playing").toned("good") if self._playing else _("‖ paused").toned("warn")
        left = [*spans(join([state, f"×{SPEEDS[self._speed]:g}"], " ")), Span(" ")]
        right = [Span(f"{position:>{len(str(last))}}/{last}")]
        room = max(0, width - width_of(left + right) - 3)
        here = round(position / last * (room - 1)) if last else room - 1
        self._track = width_of(left) + 1, max(1, room - 1)
        track = (
            [Span("━" * here + "●", "focus", "seek:@"), Span("─" * (room - here - 1), "faint", "seek:@")]
            if room
            else []
        )
        return bar([*left, *track], right, width)

    def _footer(self, width: int) -> Line:
        if self._search:
            return bar([Span("/", "key"), *self._search.draw(width - 3)], [], width)
        if notice := _("searching…") if self._hunt else self._notice or self._feed.damage:
            return bar(spans(notice, "warn"), [], width)
        return _keys(self._playing, width, language.current)


class FollowingReplay(Replay):
    """A replay that reads its own journal as it grows. The SSH server does that once for all its viewers."""

    def __init__(self, journal: Journal, feed: Feed) -> None:
        super().__init__(feed, live=False)
        self._journal = journal

    async def attend(self, changed: Callable[[], None]) -> None:
        while True:
            await asyncio.sleep(0.05)
            if self._journal.catch_up():
                changed()
