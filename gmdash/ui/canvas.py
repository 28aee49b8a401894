"""Frames on Textual's line API. Only the rows that changed are repainted."""

from functools import cache
from itertools import groupby

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from gmdash.core.text.message import Line
from gmdash.terminal.lines import Frame, split
from gmdash.terminal.panes.layout import last_column_starts
from gmdash.terminal.theme import ansi, look_of


@cache
def _style(tones: str, theme: str) -> Style:
    attributes, *colours = look_of(tones, theme)
    colour, background = (f"color({number})" if number is not None else None for number in colours)
    return Style.parse(" ".join(attributes) or "none") + Style(color=colour, bgcolor=background)


class PrintedRow(Strip):
    """One row of a column, holding whichever line is on show there.

    Textual would spell out each segment's whole style. This sends only what changes, which counts over SSH.
    It holds no segments, so it is handed over only whole, which Textual then prints without cutting.
    """

    def __init__(self, width: int, theme: str) -> None:
        super().__init__([], width)
        self.line: Line = []
        self._theme = theme

    def in_segments(self) -> Strip:
        """For whatever needs more than to print it whole."""
        return Strip(Segment(s.text.replace("\u00a0", " "), _style(s.tone, self._theme)) for s in self.line)

    def render(self, console: Console) -> str:
        return ansi(self.line, self._theme)


class Column(Widget):
    """Textual repaints a row from its widget's left edge, so the screen is two widgets, cut at the log."""

    DEFAULT_CSS = "Column { width: auto; height: 100%; }"

    def __init__(self, *, is_left: bool) -> None:
        super().__init__()
        self._is_left = is_left
        self._printed: list[PrintedRow] = []

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return (
            last_column_starts(viewport.width)
            if self._is_left
            else viewport.width - last_column_starts(viewport.width)
        )

    def reset(self, size: Size, theme: str) -> None:
        self._printed = [PrintedRow(self.get_content_width(size, size), theme) for _row in range(size.height)]

    def show(self, rows: dict[int, Line]) -> None:
        changed = [y for y, line in rows.items() if line != self._printed[y].line]
        for y in changed:
            self._printed[y].line = rows[y]
        # Textual's work grows with the number of regions, so rows that touch go as one.
        for _offset, run in groupby(enumerate(changed), key=lambda pair: pair[1] - pair[0]):
            ys = [y for _rank, y in run]
            self.refresh(Region(0, ys[0], self._printed[0].cell_length, len(ys)))

    def render_lines(self, crop: Region) -> list[Strip]:
        rows, printing = self._printed[crop.y : crop.bottom], not self.app.is_headless
        strips = [
            row if printing and row.cell_length == crop.width else row.in_segments().crop(crop.x, crop.right)
            for row in rows
        ]
        return strips + [Strip([])] * (crop.height - len(rows))


class Canvas:
    def __init__(self) -> None:
        self.columns = Column(is_left=True), Column(is_left=False)
        self.frame: Frame = []
        self._look = (Size(), "")

    def show(self, frame: Frame, size: Size, theme: str) -> None:
        if self._look != (size, theme):
            self._look, self.frame = (size, theme), [[]] * size.height
            for column in self.columns:
                column.reset(size, theme)
        cut, rows = last_column_starts(size.width), enumerate(zip(frame, self.frame, strict=False))
        changed = {y: split(line, cut) for y, (line, old) in rows if line != old}
        self.frame = frame
        for side, column in enumerate(self.columns):
            column.show({y: halves[side] for y, halves in changed.items()})
