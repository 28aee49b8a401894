"""The countdown pane: fuses, then whatever is due."""

from functools import lru_cache

from gmdash.core.display.panels import Fuse
from gmdash.core.text.language import Language
from gmdash.core.text.message import Line, Span, _
from gmdash.present.model import Due, Fight, Threat, Words
from gmdash.terminal.boxes import WITHHELD, Row
from gmdash.terminal.lines import blank, fit, flowed, joined, tinted, width_of, wrap
from gmdash.terminal.panes.pane import Pane, Scroll


class CountdownPane(Pane):
    """A fuse is one line, or a table of the rounds ahead."""

    least = 2

    def __init__(self, fight: Fight, scroll: Scroll, width: int, language: Language) -> None:
        self.title, self._scroll, self._language = language.line(_("Countdown")), scroll, language
        due = [row for item in fight.due for row in _due_rows(item, width)]
        if not due and not fight.threats:
            due = [Row(line) for line in wrap(language.line(_("Nothing is counting down."), "dim"), width)]
        self._lean = [_on_one_line(threat, width) for threat in fight.threats]
        self._full = [_as_a_table(threat, fight.round, width, language) for threat in fight.threats]
        self._due = due
        self.forms = [len(due) + sum(map(len, threats)) for threats in (self._lean, self._full)]

    def rows(self, height: int) -> list[Row]:
        rows, spare = list[Row](), height - self.forms[0]
        for lean, full in zip(self._lean, self._full, strict=True):
            fits = len(full) - len(lean) <= spare
            rows += full if fits else lean
            spare -= len(full) - len(lean) if fits else 0
        rows += self._due
        shown = self._scroll.window(rows, height)
        if self._scroll.offset + height < len(rows):
            self.note = self._language.line(_("more ↓"), "dim")
        return shown


@lru_cache(maxsize=2048)
def _due_rows(due: Due, width: int) -> list[Row]:
    lines = wrap(joined(filter(None, (due.when, due.what)), blank(2)), width, 2)
    return [Row(line, WITHHELD) if due.withheld else Row(line) for line in lines]


def _heading(threat: Threat, width: int, *more: Words) -> list[Line]:
    return flowed(
        [[Span(threat.name, "name"), blank(2), *threat.forecast.summary], *more], blank(2), width, 2
    )


@lru_cache(maxsize=1024)
def _on_one_line(threat: Threat, width: int) -> list[Row]:
    lines, fuse = _heading(threat, width), threat.forecast.fuse
    if fuse and fuse.rounds:
        rounds = [joined(filter(None, (step.loss, step.risk)), Span(" ")) for step in fuse.rounds]
        lines.append([Span("✶ ", "fire"), *joined(rounds, Span(" › ", "fire"))])
    return list(map(Row, lines))


@lru_cache(maxsize=1024)
def _as_a_table(threat: Threat, first_round: int, width: int, language: Language) -> list[Row]:
    fuse = threat.forecast.fuse
    if fuse is None:
        return _on_one_line(threat, width)
    lines = [*_heading(threat, width, fuse.end), *_table(fuse, first_round, width, language)]
    return list(map(Row, lines))


def _table(fuse: Fuse[Words], first_round: int, width: int, language: Language) -> list[Line]:
    """A column for each round. The spark is at the one being played."""
    if not fuse.rounds:
        return []
    labels = [
        language.line(_("round")),
        list(fuse.loss_name),
        *([list(fuse.risk_name)] if fuse.risk_name else []),
    ]
    label_width = 1 + max(map(width_of, labels))
    figures = [figure for step in fuse.rounds for figure in (step.loss, step.risk) if figure]
    size = 1 + max(3, len(str(first_round + len(fuse.rounds))), *map(width_of, figures))
    shown = fuse.rounds[: max(1, (width - label_width - 2) // size)]
    rail, losses, risks = [Span("✶", "fire")], [blank(1)], [blank(1)]
    for number, step in enumerate(shown, first_round):
        rail += [Span("━" * (size - len(str(number))), "fire"), Span(str(number), "name")]
        losses += [blank(size - width_of(step.loss)), *step.loss]
        risk = step.risk or (Span("·", "dim"),)
        risks += [blank(size - width_of(risk)), *risk]
    rail.append(Span("━┅" if len(shown) < len(fuse.rounds) else "", "fire"))
    rows = zip(labels, (rail, losses, risks), strict=False)
    return [[*fit(tinted(label, "dim"), label_width), *cells] for label, cells in rows]
