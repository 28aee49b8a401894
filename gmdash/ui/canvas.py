"""Frames on Textual's line API. Textual prints a whole screen; after a key, only the changes are sent."""

from functools import cache

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip

from gmdash.core.text.message import Line
from gmdash.terminal.lines import Frame
from gmdash.terminal.output import changes
from gmdash.terminal.theme import ansi, look_of


@cache
def _style(tones: str, theme: str) -> Style:
    attributes, *colours = look_of(tones, theme)
    colour, background = (f"color({number})" if number is not None else None for number in colours)
    return Style.parse(" ".join(attributes) or "none") + Style(color=colour, bgcolor=background)


class PrintedRow(Strip):
    """Textual would spell out each segment's whole style. This sends only what changes: it counts over SSH.

    It holds no segments, so it is handed over only whole, which Textual then prints without cutting.
    """

    def __init__(self, line: Line, width: int, theme: str) -> None:
        super().__init__([], width)
        self._line = line
        self._theme = theme

    def in_segments(self) -> Strip:
        """For whatever needs more than to print it whole."""
        return Strip(Segment(s.text.replace("\u00a0", " "), _style(s.tone, self._theme)) for s in self._line)

    def render(self, console: Console) -> str:
        return ansi(self._line, self._theme)


class Canvas(Screen[None], inherit_css=False):
    """The only screen. It has no widgets, and no style sheet to parse."""

    def __init__(self) -> None:
        super().__init__()
        self.frame: Frame = []
        self._frame_size = Size()
        self._theme = ""

    def show(self, frame: Frame, size: Size, theme: str) -> str:
        """Return what the terminal must be sent; nothing if Textual is to print it all."""
        shown = self.frame
        self.frame = frame
        if (size, theme) == (self._frame_size, self._theme):
            return changes(shown, frame, theme)
        self._frame_size = size
        self._theme = theme
        self.refresh()
        return ""

    def render_lines(self, crop: Region) -> list[Strip]:
        width = self._frame_size.width
        rows = [PrintedRow(line, width, self._theme) for line in self.frame[crop.y : crop.bottom]]
        strips: list[Strip] = list(rows)
        if self.app.is_headless or crop.width != width:
            strips = [row.in_segments().crop(crop.x, crop.right) for row in rows]
        return strips + [Strip([])] * (crop.height - len(strips))
