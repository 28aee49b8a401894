"""A viewer's terminal: the fewest bytes that bring it to a new frame."""

from collections.abc import Mapping

from gmdash.terminal.lines import Frame, width_of
from gmdash.terminal.page import caret_in
from gmdash.terminal.theme import ansi, for_terminal

SHOW_CURSOR, HIDE_CURSOR = "\x1b[?25h", "\x1b[?25l"
# The alternate screen, without cursor or line wrap, and with pastes marked; and back.
ENTER = f"\x1b[?1049h{HIDE_CURSOR}\x1b[?7l\x1b[?2004h"
LEAVE = f"\x1b[0m\x1b[?2004l\x1b[?7h{SHOW_CURSOR}\x1b[?1049l"
WITHOUT_ESCAPE_CODES = ("dumb", "unknown", "vt50", "vt52")


class Terminal:
    enter, leave = ENTER, LEAVE

    def __init__(self, theme: str) -> None:
        self._theme = theme
        self._shown: Frame = []
        self._caret: tuple[int, int] | None = None

    def forget(self) -> None:
        self._shown = []

    def update(self, frame: Frame) -> str:
        output = [] if self._shown else ["\x1b[0m\x1b[2J"]
        for y, line in enumerate(frame):
            old = self._shown[y] if y < len(self._shown) else []
            if line == old:
                continue
            start, stop, most = 0, len(line), min(len(line), len(old))
            while start < most and line[start] == old[start]:
                start += 1
            while len(line) - stop < most - start and line[stop - 1] == old[stop - 1 - len(line)]:
                stop -= 1
            output.append(f"\x1b[{y + 1};{width_of(line[:start]) + 1}H{ansi(line[start:stop], self._theme)}")
        self._shown = frame
        return self._with_cursor("".join(output)) if output else ""

    def _with_cursor(self, changes: str) -> str:
        before = HIDE_CURSOR if self._caret else ""
        self._caret = caret_in(self._shown)
        if self._caret is None:
            return before + changes
        x, y = self._caret
        return f"{before}{changes}\x1b[{y + 1};{x + 1}H{SHOW_CURSOR}"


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
