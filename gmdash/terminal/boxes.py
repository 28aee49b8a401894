"""Frames around panes and dialogs."""

from collections.abc import Sequence
from typing import NamedTuple

from gmdash.core.text.message import Line, Span
from gmdash.terminal.lines import Frame, blank, fit, tinted, width_of

#: The cells that a box takes from its width: a border and a margin on each side.
MARGINS = 4
SPACE, SELECTED, WITHHELD = Span(" "), Span("▌", "focus"), Span("┆", "secret")


class Row(NamedTuple):
    line: Line
    #: One cell, drawn in the left margin.
    mark: Span = SPACE
    selected: bool = False
    action: str = ""

    def with_margins(self, width: int) -> Line:
        """`width` is the line's own."""
        cells = [self.mark, *fit(self.line, width), SPACE]
        return tinted(cells, "selected") if self.selected else cells


class Section(NamedTuple):
    """Some rows under a titled rule."""

    title: Line
    rows: Sequence[Row]
    height: int
    note: Line = []
    focused: bool = False
    action: str = ""


def _rule(ends: str, title: Line, note: Line, width: int, tone: str, action: str = "") -> Line:
    room = width - MARGINS
    if note and width_of(note) + min(12, width_of(title)) + 5 <= room:
        note = [SPACE, *note, SPACE]
        room -= width_of(note)
    else:
        note = []
    if title and room > 2:
        title = [SPACE, *fit(title, min(width_of(title), room - 2)), SPACE]
        room -= width_of(title)
    else:
        title = []
    start = Span(f"{ends[0]}─", tone, action, opens_region=True)
    return [start, *title, Span("─" * room, tone), *note, Span(f"─{ends[1]}", tone)]


def stack(sections: Sequence[Section], width: int, footnote: Line | None = None) -> Frame:
    """One box, with a rule between its sections."""
    frame: Frame = []
    tone = "border"
    for section in sections:
        tone = "focus" if section.focused else "border"
        title = tinted(section.title, "focused" if section.focused else "label")
        frame.append(_rule("├┤" if frame else "╭╮", title, section.note, width, tone, section.action))
        edge, rows = Span("│", tone), section.rows[: section.height]
        for row in rows:
            start = Span("│", tone, row.action or section.action, opens_region=True)
            frame.append([start, *row.with_margins(width - MARGINS), edge])
        empty = [Span("│", tone, section.action, opens_region=True), blank(width - 2), edge]
        frame += [empty] * (section.height - len(rows))
    return [*frame, _rule("╰╯", [], footnote or [], width, tone)]


def box(title: Line, rows: Sequence[Row], width: int, height: int, footnote: Line | None = None) -> Frame:
    """A dialog or a page, which has the focus."""
    return stack([Section(title, rows, max(0, height - 2), focused=True)], width, footnote)[:height]


def divider(title: Line, width: int) -> Row:
    """A heading among rows."""
    return Row([*tinted(title, "label"), SPACE, Span("─" * (width - MARGINS - width_of(title) - 1), "faint")])


def side_by_side(rows: Sequence[Row], height: int, width: int) -> list[Row]:
    """A long list as several, each of `height` rows and `width` cells."""
    merged = []
    for y in range(min(height, len(rows))):
        line: Line = []
        for row in rows[y::height]:
            mark, *cells = row.with_margins(width)
            line += [Span(mark.text, mark.tone, row.action, opens_region=True), *cells]
        merged.append(Row(line[1:-1], line[0]))
    return merged
