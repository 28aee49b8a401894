"""What lies ahead: the game's own threats, then arrivals, events and conditions that will end."""

from collections.abc import Iterator

from gmdash.core.controls import Focus
from gmdash.core.encounter import View
from gmdash.core.game import Game
from gmdash.core.sheets import Combatant
from gmdash.core.text import Line, Span, Text, Value, _, _n, excerpt, join
from gmdash.render.boxes import Row
from gmdash.render.lines import blank, spans, width_of, wrap
from gmdash.render.roster import crew

WITHHELD = Span("┆", "secret")
LONGEST = 400


def _flowed(head: Line, parts: list[Text], width: int) -> Iterator[Line]:
    """Parts side by side while they fit."""
    line = head
    for part in map(spans, parts):
        if line is not head and width_of(line) + width_of(part) + 2 > width:
            yield from wrap(line, width, 2)
            line = []
        line = [*line, blank(2), *part]
    yield from wrap(line, width, 2)


def _ahead(view: View) -> list[tuple[int, Value, bool]]:
    """For each thing: the round that it precedes, what it is, and whether players know."""
    ahead: list[tuple[int, Value, bool]] = [
        (e.round, excerpt(e.text, LONGEST), e.public) for e in view.events
    ]
    arrivals: dict[int, list[str]] = {}
    for sheet in view.every(Combatant):
        if sheet.status == "waiting" and sheet.arrives:
            arrivals.setdefault(sheet.arrives, []).append(sheet.name)
    for number, names in arrivals.items():
        who = join([*names[:6], "…" if names[6:] else None])
        ahead.append((number, _n("{who} arrives", "{who} arrive", len(names), who=who), False))
    return sorted(ahead, key=lambda item: item[0])


def countdown_rows(view: View, game: Game, width: int) -> Iterator[Row]:
    for sheet in game.threatened(view):
        yield from map(Row, _flowed(spans(sheet.name, "name"), game.forecast(view, sheet), width))
    for number, what, known in _ahead(view):
        rounds = max(1, number - view.round)
        when = _("next round") if rounds == 1 else _n("in {n} round", "in {n} rounds", rounds)
        for line in wrap(
            [*spans(when, "event" if rounds == 1 else "accent"), blank(2), *spans(what)], width, 2
        ):
            yield Row(line) if known else Row(line, WITHHELD)
    ending: dict[tuple[int, str, bool], list[str]] = {}
    for sheet in view.every(Combatant):
        for condition in sheet.conditions if sheet.active else ():
            if condition.until:
                ending.setdefault((condition.until, condition.name, condition.secret), []).append(sheet.name)
    for (until, name, secret), names in sorted(ending.items()):
        who = join([*names[:3], f"+{len(names) - 3}" if names[3:] else None])
        text = _("{condition} ends in round {n} ({names})", condition=name, n=until, names=who)
        for part in wrap(spans(text, "dim"), width, 2):
            yield Row(part, WITHHELD) if secret else Row(part)


def note_rows(focus: Focus, width: int, height: int) -> list[Row]:
    """The acting person's notes; and the selection's, with whatever its row has no room for."""
    view, rows = focus.view, list[Row]()
    acting = [view.sheets[name] for name in view.acting()]
    selected = focus.selected(Combatant) if focus.trail else None
    noted = {
        sheet.notes: sheet
        for sheet in (*reversed(acting), view.sheets.get(view.turn or ""))
        if sheet and sheet.notes
    }
    sheets = list(noted.values())[::-1][:3]
    if (
        selected
        and selected not in sheets
        and (not selected.in_party or selected.notes)
        and selected.notes not in noted
    ):
        sheets.append(selected)
    for sheet in sheets:
        conditions = [condition.label() for condition in sheet.conditions[:20]]
        about = (
            []
            if sheet.in_party
            else [join([*sheet.figures(), *conditions, crew(sheet), *sheet.traits()], " · ")]
        )
        lines = wrap(spans(sheet.notes[: width * height], "secret"), width) if sheet.notes else []
        lines += [part for text in about if text.values for part in wrap(spans(text, "dim"), width)]
        if lines:
            rows += [Row(spans(sheet.name, "label"), divides=True), *map(Row, lines)]
    if len(rows) > height > 1:
        rows[height - 1] = Row([*rows[height - 1].line, Span(" " * width)])
    return rows[:height] if height > 1 else []
