"""A terminal's output: the fewest bytes that bring it to a new frame."""

from collections.abc import Mapping

from gmdash.terminal.lines import Frame, width_of
from gmdash.terminal.page import caret_in
from gmdash.terminal.theme import ansi, for_terminal

SHOW_CURSOR, HIDE_CURSOR = "\x1b[?25h", "\x1b[?25l"
# The alternate screen, without cursor or line wrap, and with pastes marked; and back.
ENTER = f"\x1b[?1049h{HIDE_CURSOR}\x1b[?7l\x1b[?2004h"
LEAVE = f"\x1b[0m\x1b[?2004l\x1b[?7h{SHOW_CURSOR}\x1b[?1049l"
WITHOUT_ESCAPE_CODES = ("dumb", "unknown", "vt50", "vt52")
CLEAR = "\x1b[0m\x1b[2J"


def move_to(x: int, y: int) -> str:
    return f"\x1b[{y + 1};{x + 1}H"


def changes(shown: Frame, frame: Frame, theme: str) -> str:
    """What turns one frame into another: each row, from the first span that differs to the last."""
    output = []
    for y, line in enumerate(frame):
        old = shown[y] if y < len(shown) else []
        if line == old:
            continue
        start, stop, most = 0, len(line), min(len(line), len(old))
        while start < most and line[start] == old[start]:
            start += 1
        while len(line) - stop < most - start and line[stop - 1] == old[stop - 1 - len(line)]:
            stop -= 1
        output.append(move_to(width_of(line[:start]), y) + ansi(line[start:stop], theme))
    return "".join(output)


class Terminal:
    enter, leave = ENTER, LEAVE

    def __init__(self, theme: str) -> None:
        self._theme = theme
        self._shown: Frame = []
        self._caret: tuple[int, int] | None = None

    def forget(self) -> None:
        self._shown = []

    def update(self, frame: Frame) -> str:
        output = changes(self._shown, frame, self._theme)
        if not self._shown:
            output = CLEAR + output
        self._shown = frame
        return self._with_cursor(output) if output else ""

    def _with_cursor(self, output: str) -> str:
        before = HIDE_CURSOR if self._caret else ""
        self._caret = caret_in(self._shown)
        if self._caret is None:
            return before + output
        return before + output + move_to(*self._caret) + SHOW_CURSOR


class Teletype:
    """A terminal that can only print lines gets each new frame whole, as plain text."""

    enter = leave = ""

    def __init__(self) -> None:
        self._shown = ""

    def forget(self) -> None:
        self._shown = ""

    def update(self, frame: Frame) -> str:
        rows = ("".join(span.text for span in line).rstrip() for line in frame)
        text = "".join(f"{row}\r\n" for row in rows).replace("\u00a0", " ")
        if text == self._shown:
            return ""
        self._shown = text
        return text


def terminal_for(name: str, environment: Mapping[str, str]) -> Terminal | Teletype:
    if name.partition("-")[0] in WITHOUT_ESCAPE_CODES:
        return Teletype()
    return Terminal(for_terminal("dark", {**environment, "TERM": name}))
