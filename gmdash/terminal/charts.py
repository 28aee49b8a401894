"""Charts as lines: a label on the left, and what it means on the right."""

from collections.abc import Iterable, Iterator

from gmdash.core.display.panels import Chart
from gmdash.core.text.language import Language
from gmdash.core.text.message import Line
from gmdash.terminal.lines import blank, fit, width_of, wrap

UNLIMITED = 1_000_000
WIDEST_LABEL = 44


def chart_rows(chart: Chart, width: int, language: Language) -> list[Line]:
    labels = [language.line(label, "key") for label, _detail in chart.rows]
    widest = min(width * 2 // 5, WIDEST_LABEL)
    column = max((size for size in map(width_of, labels) if size <= widest), default=0)
    lines: list[Line] = []
    for label, (_label, detail) in zip(labels, chart.rows, strict=True):
        if width_of(label) > column:
            lines += wrap(label, width, 2)
            label = []
        first, *others = wrap(language.line(detail), width - column - 2)
        lines.append([*fit(label, column), blank(2), *first])
        lines += ([blank(column + 2), *line] for line in others)
    return lines


def chart_lines(charts: Iterable[Chart], language: Language, width: int = UNLIMITED) -> Iterator[Line]:
    """One after the other, each under its title."""
    for chart in charts:
        yield from wrap(language.line(chart.title, "heading"), width)
        yield from ([blank(2), *line] for line in chart_rows(chart, width - 2, language))
        yield []
