"""Measuring, cutting and wrapping lines, in terminal cells."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from operator import attrgetter

from rich.cells import cell_len, set_cell_size

from gmdash.core.text import Line, Span, Text, Value, verbatim

Frame = list[Line]

# French puts a space before some marks, and a line must not break there.
LAST_GAP = re.compile(r".*[^ «](?= +[^ :;!?%»]|  )", re.S)
LAST_WIDE_GAP = re.compile(r".*[^ ](?=  )", re.S)
GAP = re.compile(r" *\n?")


# Beyond these, Latin letters and the signs that the panes draw, a character may not be one cell wide.
UNUSUAL = re.compile(r"[^ -~\xa0-\xac\xae-\u02ff\u2010-\u2027\u2190-\u22ff\u2500-\u25fc⏎✓✗›]")

_text_of = attrgetter("text")


def cells(text: str) -> int:
    return len(text) if text.isascii() or not UNUSUAL.search(text) else cell_len(text)


def width_of(line: Iterable[Span]) -> int:
    return cells("".join(map(_text_of, line)))


def spans(value: Value, tone: str = "") -> Line:
    """On one line, whatever the text holds."""
    line = (value if isinstance(value, Text) else verbatim(value)).spans(tone)
    if "\n" in "".join(map(_text_of, line)):
        return [Span(span.text.replace("\n", " "), span.tone) for span in line]
    return line


def blank(width: int, tone: str = "") -> Span:
    return Span(" " * width, tone)


def fit(line: Sequence[Span], width: int) -> Line:
    """Exactly `width` cells: padded, or cut with an ellipsis."""
    spare = width - width_of(line)
    if spare >= 0:
        return [*line, blank(spare)] if spare else list(line)
    return [*split(line, width - 1)[0], Span("…", "dim")] if width > 0 else []


def split(line: Sequence[Span], column: int) -> tuple[Line, Line]:
    """The cells before a column, and the rest. A wide character across it becomes spaces."""
    texts = list(map(_text_of, line))
    ends = [0, *accumulate(map(cells if UNUSUAL.search("".join(texts)) else len, texts))]
    if (index := bisect_right(ends, column) - 1) == len(line):
        return list(line), []
    if not (inside := column - ends[index]):
        return list(line[:index]), list(line[index:])
    span = line[index]
    left = set_cell_size(span.text[: inside * 8], inside)
    right = span.text[len(left) :] if span.text.startswith(left) else " " + span.text[len(left) :]
    return [*line[:index], Span(left, span.tone, span.action)], [
        Span(right, span.tone, span.action),
        *line[index + 1 :],
    ]


def spread(left: Line, right: Line, width: int) -> Line:
    """Two ends of one line. The left one gives way."""
    return fit([*fit(left, max(0, width - width_of(right))), *right], width)


def tinted(line: Iterable[Span], tone: str = "", action: str = "") -> Line:
    """With a tone under each span's own, and an action for those that have none."""
    return [Span(s.text, f"{tone} {s.tone}" if tone else s.tone, s.action or action) for s in line]


def wrap(line: Sequence[Span], width: int, indent: int = 0) -> list[Line]:
    """Broken at spaces and line feeds. Lines after the first are indented."""
    whole = "".join(map(_text_of, line))
    if cells(whole) <= width and "\n" not in whole:
        return [list(line)]
    width, indent = max(width, 2), indent if width > indent + 8 else 0
    rows: list[Line] = []
    for start, stop in _breaks(whole, width, indent):
        row, offset = [blank(indent)] if rows and indent else [], 0
        for span in line:
            if text := span.text[max(0, start - offset) : max(0, stop - offset)]:
                row.append(Span(text, span.tone, span.action))
            offset += len(span.text)
        rows.append(row)
    return rows


def _breaks(text: str, width: int, indent: int) -> Iterator[tuple[int, int]]:
    """Where each row starts and stops in the text."""
    start = 0
    while start < len(text):
        fitting = text[start : start + width].partition("\n")[0]
        while cells(fitting) > width and len(fitting) > 1:
            fitting = fitting[: -max(1, (cells(fitting) - width) // 2)]
        stop = start + len(fitting)
        if stop < len(text) and text[stop] != "\n":
            gap = LAST_WIDE_GAP.match(text, start + width // 2, stop + 2) or LAST_GAP.match(
                text, start, stop + 2
            )
            stop = gap.end() if gap else stop
        yield start, stop
        start, width, indent = GAP.match(text, stop).end(), width - indent, 0  # type: ignore[union-attr]


def action_at(line: Iterable[Span], column: int) -> str:
    """What a click triggers: the span's own action, else the one on the border of the box around it.

    An action that ends in @ is told the column.
    """
    rest, enclosing = column, ""
    for span in line:
        enclosing = span.action if span.text == "│" and span.tone in ("border", "focus") else enclosing
        rest -= cells(span.text)
        if rest < 0:
            return f"{span.action}{column}" if span.action.endswith("@") else span.action or enclosing
    return ""


def page_start(count: int, anchor: int, height: int) -> int:
    """Where a list starts so that `anchor` shows. Turning pages repaints far less than scrolling."""
    stride = max(1, height - 2)
    return max(0, min(max(0, anchor - (height > 2)) // stride * stride, count - height))
