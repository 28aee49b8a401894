"""Frames on Textual's line API. Only the rows that changed are repainted."""

from rich.segment import Segment
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from gmdash.core.text import Line
from gmdash.render.board import log_column
from gmdash.render.lines import Frame, split, width_of
from gmdash.render.theme import styled


class Column(Widget):
    """Textual repaints a row from its widget's left edge, so the screen is two widgets, cut at the log."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Column { width: auto; height: 100%; }"

    def __init__(self, *, is_left: bool) -> None:
        super().__init__()
        self._is_left = is_left
        self._lines: Frame = []
        self._strips: list[Strip] = []

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return log_column(viewport.width) if self._is_left else viewport.width - log_column(viewport.width)

    def reset(self, height: int) -> None:
        self._lines, self._strips = [[]] * height, [Strip([])] * height
        self.refresh()

    def show(self, rows: dict[int, Line], theme: str) -> None:
        regions = []
        for y, line in rows.items():
            if line != (old := self._lines[y]):
                same = 0
                while same < min(len(line), len(old)) and line[-1 - same] == old[-1 - same]:
                    same += 1
                regions.append(Region(0, y, width_of(line[: len(line) - same]), 1))
                self._lines[y] = line
                self._strips[y] = Strip(
                    [Segment(text, style) for text, style in styled(line, theme)], width_of(line)
                )
        if regions:
            self.refresh(*regions)

    def render_lines(self, crop: Region) -> list[Strip]:
        strips = self._strips[crop.y : crop.bottom]
        return [strip.crop(crop.x, crop.right) for strip in strips] + [Strip([])] * (
            crop.height - len(strips)
        )


class Canvas:
    def __init__(self) -> None:
        self.columns = Column(is_left=True), Column(is_left=False)
        self.frame: Frame = []
        self._look = (Size(), "")

    def show(self, frame: Frame, size: Size, theme: str) -> None:
        if self._look != (size, theme):
            self._look, self.frame = (size, theme), [[]] * size.height
            for column in self.columns:
                column.reset(size.height)
        cut = log_column(size.width)
        changed = {
            y: split(line, cut)
            for y, (line, old) in enumerate(zip(frame, self.frame, strict=False))
            if line != old
        }
        self.frame = frame
        for side, column in enumerate(self.columns):
            column.show({y: halves[side] for y, halves in changed.items()}, theme)
