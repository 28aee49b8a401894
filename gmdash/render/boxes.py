"""Frames around panes and dialogs, and the bars above and below them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gmdash.core.text import Line, Span, Value, _
from gmdash.render.lines import Frame, blank, fit, spans, spread, tinted, width_of

#: The cells that a box takes from its width: a border and a margin on each side.
MARGINS = 4
SPACE, SELECTED, WITHHELD = Span(" "), Span("▌", "focus"), Span("┆", "secret")


class Row(NamedTuple):
    line: Line
    #: One cell, drawn in the left margin.
    mark: Span = SPACE
    selected: bool = False
    action: str = ""
    #: Drawn as a rule across the box, with `line` as its title.
    divides: bool = False


def _rule(ends: str, title: Line, note: Line, width: int, tone: str, action: str) -> Line:
    room = width - MARGINS
    if note and (size := width_of(note)) + 12 < room:
        note, room = [Span(" ", tone), *note, Span(" ", tone)], room - size - 2
    else:
        note = []
    if title and room > 2:
        size = min(width_of(title), room - 2)
        title, room = [Span(" ", tone), *fit(title, size), Span(" ", tone)], room - size - 2
    else:
        title = []
    return [
        Span(f"{ends[0]}─", tone),
        *title,
        Span("─" * room, tone, action),
        *note,
        Span(f"─{ends[1]}", tone),
    ]


def box(
    title: Value,
    rows: Sequence[Row],
    width: int,
    height: int,
    *,
    focused: bool = False,
    note: Value = "",
    action: str = "",
) -> Frame:
    tone = "focus" if focused else "border"
    edge = Span("│", tone)
    heading = tinted(spans(title, "focused" if focused else "label"), action=action)
    frame = [_rule("╭╮", heading, [], width, tone, action)]
    for row in rows[: max(0, height - 2)]:
        if row.divides:
            frame.append(_rule("├┤", row.line, [], width, tone, action))
            continue
        inside = [row.mark, *fit(row.line, width - MARGINS), SPACE]
        start = Span("│", tone, row.action or action)
        frame.append([start, *(tinted(inside, "selected") if row.selected else inside), edge])
    frame += [[Span("│", tone, action), blank(width - 2), edge]] * (height - 1 - len(frame))
    return [*frame, _rule("╰╯", [], spans(note, "dim"), width, tone, action)][:height]


def bar(left: Line, right: Line, width: int) -> Line:
    return tinted(spread([Span(" "), *left], [Span(" "), *right, Span(" ")] if right else [], width), "bar")


ESCAPE = _("Esc")
KEY_LABELS: dict[str, Value] = {"enter": "⏎", " ": _("Space")}


def key_label(key: str) -> str:
    return str(KEY_LABELS.get(key) or (key if len(key) == 1 else key.title()))


def hint(key: Value, label: Value, action: str = "") -> Line:
    return tinted([*spans(key, "key"), Span(" "), *spans(label)], action=action)


def hints(optional: Iterable[Line], width: int, always: Iterable[Line] = ()) -> Line:
    """A bar with as many of the optional hints as fit."""
    right = [span for line in always for span in (Span("  "), *line)][1:]
    left: Line = []
    room = width - 1 - (width_of(right) + 3 if right else 0)
    for line in optional:
        if left and width_of(left) + width_of(line) > room:
            break
        left += [*line, Span("  ")]
    return bar(left[:-1], right, width)
