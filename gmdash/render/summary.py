"""An encounter, and charts, as text for a pipe or a terminal."""

from collections.abc import Iterable, Iterator

from gmdash.core.controls import Chart, Focus
from gmdash.core.encounter import View
from gmdash.core.players import Silhouette
from gmdash.core.sheets import STATUSES, Combatant
from gmdash.core.text import Line, Span, Text, _, join, plain
from gmdash.games import GAMES
from gmdash.render import roster
from gmdash.render.board import TITLES
from gmdash.render.countdown import countdown_rows
from gmdash.render.lines import blank, cells, fit, spans, width_of, wrap

UNLIMITED = 1_000_000


def standing(view: View, sheet: Combatant) -> Text:
    """All that the view holds of a combatant, in words."""
    health = sheet.health_word() if isinstance(sheet, Silhouette) else None
    status = None if sheet.active else STATUSES[sheet.status]
    hidden = _("hidden") if sheet.hidden else None
    burning = _("on fire") if sheet.burning else None
    conditions = [condition.label() for condition in sheet.conditions]
    return join(
        [
            status,
            hidden,
            health,
            *sheet.figures(),
            burning,
            *conditions,
            roster.crew(view, sheet),
            *sheet.traits(),
        ],
        " · ",
    )


def summary(view: View) -> Iterator[str]:
    game, acting, acted = GAMES[view.system], set(view.acting()), set(view.acted)
    yield str(join([view.setting.title or _("Encounter"), game.title, _("Round {n}", n=view.round)], " · "))
    for prose in (view.setting.intro, view.setting.notes):
        if prose:
            yield f"\n{join([prose])}"
    column = max(map(cells, view.listed), default=0)
    yield f"\n{TITLES['order']}"
    for name in (*view.order, *view.listed[len(view.order) :]):
        sheet = view.sheets[name]
        mark = "▸" if name in acting else "✓" if name in acted else " "
        yield f"  {mark} {plain(fit(spans(name), column))}  {standing(view, sheet)}".rstrip()
        if sheet.notes:
            yield f"      {plain(spans(sheet.notes))}"
    panel = game.panel(Focus(view))
    sections = {
        str(panel.title): panel.lines,
        str(TITLES["countdown"]): [row.line for row in countdown_rows(view, game, UNLIMITED)],
    }
    for title, lines in sections.items():
        if lines:
            yield f"\n{title}"
            yield from (f"  {plain(line)}".replace("\u00a0", " ") for line in lines if line)


def chart_lines(charts: Iterable[Chart], width: int = UNLIMITED) -> Iterator[Line]:
    for chart in charts:
        yield from wrap(spans(chart.title, "heading"), width)
        labels = [spans(label, "key") for label, _detail in chart.rows]
        column = max(
            (size for label in labels if (size := width_of(label)) <= min(width * 2 // 5, 44)), default=0
        )
        for label, (_label, detail) in zip(labels, chart.rows, strict=True):
            if width_of(label) > column:
                yield from wrap([blank(2), *label], width, 4)
                label = []
            first, *others = wrap(spans(detail), width - column - 4)
            yield [blank(2), *fit(label, column), Span("  "), *first]
            yield from ([blank(column + 4), *line] for line in others)
        yield []
