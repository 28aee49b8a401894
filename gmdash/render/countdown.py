"""What lies ahead: the game's own threats, then arrivals, events and conditions that will end."""

from collections.abc import Iterator
from functools import lru_cache

from gmdash.core import language
from gmdash.core.controls import Focus
from gmdash.core.encounter import Rules, View
from gmdash.core.game import Game
from gmdash.core.sheets import Combatant
from gmdash.core.text import Line, Span, Text, Value, _, _n, excerpt, join
from gmdash.render.boxes import WITHHELD, Row
from gmdash.render.lines import blank, spans, width_of, wrap
from gmdash.render.roster import crew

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


@lru_cache(maxsize=256)
def _forecast_rows(game: Game, rules: Rules, sheet: Combatant, width: int, lang: str) -> list[Row]:
    return list(map(Row, _flowed(spans(sheet.name, "name"), game.forecast(rules, sheet), width)))


@lru_cache(maxsize=256)
def _ahead_rows(rounds: int, what: str, known: bool, width: int, lang: str) -> list[Row]:
    when = _("next round").toned("event") if rounds == 1 else _n("in {n} round", "in {n} rounds", rounds)
    lines = wrap([*spans(when, "accent"), blank(2), *spans(what)], width, 2)
    return [Row(line) if known else Row(line, WITHHELD) for line in lines]


def _ahead(view: View) -> list[tuple[int, Value, bool]]:
    """For each thing: the round that it precedes, what it is, and whether players know."""
    ahead: list[tuple[int, Value, bool]] = [(e.round, e.text, e.public) for e in view.events]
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
        yield from _forecast_rows(game, view.rules, sheet, width, language.current)
    for number, what, known in _ahead(view):
        yield from _ahead_rows(
            max(1, number - view.round), excerpt(what, LONGEST), known, width, language.current
        )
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
            else [join([*sheet.figures(), *conditions, crew(view, sheet), *sheet.traits()], " · ")]
        )
        lines = wrap(spans(sheet.notes[: width * height], "secret"), width) if sheet.notes else []
        lines += [part for text in about if text.values for part in wrap(spans(text, "dim"), width)]
        if lines:
            rows += [Row(spans(sheet.name, "label"), divides=True), *map(Row, lines)]
    if len(rows) > height > 1:
        rows[height - 1] = Row([*rows[height - 1].line, Span(" …", "dim")])
    return rows[:height] if height > 1 else []
