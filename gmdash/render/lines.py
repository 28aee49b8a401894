"""Measuring, cutting and wrapping lines, in terminal cells."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rich.cells import cell_len, chop_cells, set_cell_size

from gmdash.core.text import Line, Span, Text, Value, verbatim

Frame = list[Line]

# French puts a space before some marks, and a line must not break there.
PIECES = re.compile(r"\n| +|(?:« )?[^ \n]+(?: [:;!?%»]+(?![^ \n,.)]))*")


def cells(text: str) -> int:
    return len(text) if text.isascii() else _wide_cells(text) if len(text) < 200 else cell_len(text)


_wide_cells = lru_cache(maxsize=4096)(cell_len)


def width_of(line: Iterable[Span]) -> int:
    return sum([cells(span.text) for span in line])


def spans(value: Value, tone: str = "") -> Line:
    """On one line, whatever the text holds."""
    line = (value if isinstance(value, Text) else verbatim(value)).spans(tone)
    return [Span(s.text.replace("\n", " "), s.tone) if "\n" in s.text else s for s in line]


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
    for index, span in enumerate(line):
        size = cells(span.text)
        if size > column:
            left = set_cell_size(span.text[: column * 8], column) if column else ""
            right = span.text[len(left) :] if span.text.startswith(left) else " " + span.text[len(left) :]
            head = [Span(left, span.tone, span.action)] if left else []
            return [*line[:index], *head], [Span(right, span.tone, span.action), *line[index + 1 :]]
        column -= size
    return list(line), []


def spread(left: Line, right: Line, width: int) -> Line:
    """Two ends of one line. The left one gives way."""
    return fit([*fit(left, max(0, width - width_of(right))), *right], width)


def tinted(line: Iterable[Span], tone: str = "", action: str = "") -> Line:
    """With a tone under each span's own, and an action for those that have none."""
    return [Span(s.text, f"{tone} {s.tone}" if tone else s.tone, s.action or action) for s in line]


def wrap(line: Sequence[Span], width: int, indent: int = 0) -> list[Line]:
    """Broken at spaces and line feeds. Lines after the first are indented."""
    if width_of(line) <= width and not any("\n" in span.text for span in line):
        return [list(line)]
    width, indent = max(width, 2), indent if width > indent + 8 else 0
    rows: list[Line] = [[]]
    used = gap = 0
    for word in _words(line):
        size, text = width_of(word), word[0].text
        if text[0] == " ":
            gap = size
            continue
        if text == "\n" or (used + gap + size > width and used > indent):
            rows.append([blank(indent)])
            used, gap = indent, 0
        if text == "\n":
            continue
        if gap and used + gap < width:
            rows[-1].append(blank(gap))
            used += gap
        gap = 0
        for span in word:
            for chunk in [span.text] if size <= width - indent else chop_cells(span.text, width - indent):
                if used + cells(chunk) > width:
                    rows.append([blank(indent)])
                    used = indent
                rows[-1].append(Span(chunk, span.tone, span.action))
                used += cells(chunk)
    return rows


def _words(line: Sequence[Span]) -> Iterable[Line]:
    """Words, gaps and line feeds. A word may be made of several spans."""
    remaining = iter(line)
    span, offset = Span(""), 0
    for piece in PIECES.findall("".join(part.text for part in line)):
        word, missing = [], len(piece)
        while missing:
            while offset == len(span.text):
                span, offset = next(remaining), 0
            text = span.text[offset : offset + missing]
            word.append(Span(text, span.tone, span.action))
            offset, missing = offset + len(text), missing - len(text)
        yield word


def action_at(line: Iterable[Span], column: int) -> str:
    for span in line:
        column -= cells(span.text)
        if column < 0:
            return span.action
    return ""


def page_start(count: int, anchor: int, height: int) -> int:
    """Where a list starts so that `anchor` shows. Turning pages repaints far less than scrolling."""
    stride = max(1, height - 2)
    return max(0, min(max(0, anchor - (height > 2)) // stride * stride, count - height))
