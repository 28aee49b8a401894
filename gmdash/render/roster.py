"""Combatants as rows: the party pane, and the initiative list."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from gmdash.core import language
from gmdash.core.controls import Focus
from gmdash.core.encounter import View
from gmdash.core.players import Silhouette
from gmdash.core.sheets import STATUSES, Combatant, Gauge, Person
from gmdash.core.text import Line, Span, Text, _, join
from gmdash.render.boxes import Row
from gmdash.render.lines import blank, cells, fit, page_start, spans, width_of, wrap

SELECTED = Span("▌", "focus")
ACTING, ACTED, TO_COME = Span("▸ ", "heading"), Span("✓ ", "dim"), Span("  ")


class Columns(NamedTuple):
    name: int
    bar: int
    figure: int
    initiative: int = 0


def _figure(gauge: Gauge | None) -> str:
    return f"{gauge.left}/{gauge.full}" if gauge and not gauge.boxes else ""


def _columns(sheets: Sequence[Combatant], width: int) -> Columns:
    name = min(max((cells(sheet.name) for sheet in sheets), default=0), max(9, width * 3 // 10))
    figure = max((len(_figure(sheet.gauge())) for sheet in sheets), default=0)
    return Columns(name, max(4, min(16, (width - name - figure - 8) // 3)) if figure else 4, figure)


def _gauge(sheet: Combatant, columns: Columns) -> Line:
    gauge, width = sheet.gauge(), columns.bar + (columns.figure and columns.figure + 1)
    if not sheet.active:
        return _at_least(spans(STATUSES[sheet.status], "dim" if sheet.status == "waiting" else "bad"), width)
    if isinstance(sheet, Silhouette) or gauge is None:
        word = sheet.health_word() if isinstance(sheet, Silhouette) else None
        return _at_least(spans(word or ""), width)
    share = gauge.left / (gauge.full or 1)
    tone = "good" if share > 0.5 else "warn" if share > 0.25 else "bad"
    if gauge.boxes:
        return [Span("■" * (gauge.full - gauge.left), "bad"), Span("□" * gauge.left, "dim")]
    filled = columns.bar if share == 1 else max(1, min(columns.bar - 1, round(share * columns.bar)))
    figure = Span(" " + _figure(gauge).rjust(columns.figure))
    return [Span("━" * filled, tone), Span("─" * (columns.bar - filled), "faint"), figure]


def _at_least(line: Line, width: int) -> Line:
    return fit(line, max(width, width_of(line)))


def tags_of(sheet: Combatant) -> list[Text]:
    hidden = [_("hidden").toned("secret")] if sheet.hidden else []
    burning = [_("on fire").toned("fire")] if isinstance(sheet, Silhouette) and sheet.burning else []
    figures = sheet.tags() if sheet.status not in ("dead", "wrecked", "exploded") else []
    return [*hidden, *figures, *burning, *(condition.label() for condition in sheet.conditions[:20])]


@lru_cache(maxsize=512)
def _drawn(sheet: Combatant, columns: Columns, lang: str) -> tuple[Line, Line]:
    """A sheet's columns, and its tags."""
    tone = "dim" if not sheet.active else "name" if sheet.kind != "foe" else ""
    number = sheet.initiative if isinstance(sheet, Person) else None
    initiative = (
        [Span(f"{'' if number is None else number:>{columns.initiative}} ", "dim")]
        if columns.initiative
        else []
    )
    line = [
        *initiative,
        *fit(spans(sheet.name, tone), columns.name),
        Span(" "),
        *_gauge(sheet, columns),
        Span(" "),
    ]
    return line, spans(join(tags_of(sheet), " "))


def crew(vehicle: Combatant) -> Text | None:
    driver = getattr(vehicle, "driver", None)
    riders = [name for name in vehicle.aboard[:30] if name != driver]
    if not vehicle.aboard:
        return None
    drives = _("{name} drives", name=driver) if driver else None
    return join([drives, _("{names} aboard", names=join(riders)) if riders else None], "; ")


class Roster:
    """The rows of one list of combatants."""

    def __init__(self, focus: Focus, names: Sequence[str], width: int, pane: str) -> None:
        self.view, self.names, self.width, self.pane = focus.view, names, width, pane
        self.selected = focus.trail[0] if focus.trail else None
        self._acting, self._acted = set(focus.view.acting()), set(focus.view.acted)
        followed = self.selected if self.selected in names else focus.view.turn
        self.anchor = names.index(followed) if followed and followed in names else 0

    def _row(self, name: str, line: Line, first: bool = True) -> Row:
        turn = ACTING if name in self._acting else ACTED if name in self._acted else TO_COME
        chosen = name == self.selected
        return Row(
            [turn, *line] if first else line,
            SELECTED if chosen else Span(" "),
            chosen,
            f"select:{self.pane}:{name}",
        )

    def compact(self, height: int, scrolled: int = 0) -> tuple[list[Row], Text | str]:
        """One row each, and which part of the list that is."""
        anchor = max(0, min(len(self.names) - 1, self.anchor + scrolled))
        start = page_start(len(self.names), anchor, height)
        sheets = [self.view.sheets[name] for name in self.names[start : start + height]]
        numbers = [
            len(str(s.initiative)) for s in sheets if isinstance(s, Person) and s.initiative is not None
        ]
        columns = _columns(sheets, self.width)._replace(
            initiative=max(numbers, default=0) if self.pane == "order" else 0
        )
        rides = self.view.rides()
        rows = []
        for sheet in sheets:
            line, tags = _drawn(sheet, columns, language.current)
            if ride := rides.get(sheet.name):
                seat = spans(_("in {name}", name=ride.name), "dim")
                fits = width_of(line) + width_of(tags) + width_of(seat) + 3 <= self.width
                tags = [*tags, blank(1 if tags else 0), *seat] if fits else tags
            rows.append(self._row(sheet.name, line + tags))
        part = f"{start + 1}-{start + len(sheets)}/{len(self.names)}" if len(sheets) < len(self.names) else ""
        return rows, part

    def detailed(self) -> list[Row]:
        """With nothing cut short: tags that do not fit, traits and crews go on rows of their own."""
        sheets = [self.view.sheets[name] for name in self.names]
        columns = _columns(sheets, self.width)
        rows = []
        for sheet in sheets:
            line, tags = _drawn(sheet, columns, language.current)
            fits = width_of(line) + width_of(tags) + 2 <= self.width
            rows.append(self._row(sheet.name, line + tags if fits else line))
            details = [
                *([] if fits else [tags]),
                *(spans(text, "dim") for text in (*sheet.traits(), crew(sheet)) if text),
            ]
            for detail in details:
                rows += [
                    self._row(sheet.name, [blank(4), *part], False)
                    for part in wrap(detail, self.width - 4)[:3]
                ]
        return rows


def party_names(view: View) -> list[str]:
    return [name for name in view.listed if view.sheets[name].in_party]


def order_names(view: View) -> list[str]:
    """The turn order, then the other side's vehicles."""
    vehicles = (name for name in view.listed[len(view.order) :] if not view.sheets[name].in_party)
    return [*view.order, *vehicles]
