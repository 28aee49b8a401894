"""Combatants as rows: the party pane, and the initiative list."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from gmdash.core import language
from gmdash.core.controls import Focus
from gmdash.core.encounter import View
from gmdash.core.players import Silhouette
from gmdash.core.sheets import FALLEN, STATUSES, Combatant, Gauge, Person
from gmdash.core.text import Line, Span, Text, _, join, verbatim
from gmdash.render.boxes import SELECTED, Row
from gmdash.render.lines import blank, cells, fit, page_start, spans, width_of, wrap

ACTING, ACTED, TO_COME = Span("▸ ", "heading"), Span("✓ ", "dim"), Span("  ")


class Columns(NamedTuple):
    name: int
    bar: int
    figure: int
    initiative: int = 0


def _figure(gauge: Gauge | None) -> str:
    return f"{gauge.left}/{gauge.full}" if gauge and not gauge.boxes else ""


def _columns(sheets: Sequence[Combatant], width: int, initiative: int = 0) -> Columns:
    """Names give way before figures do."""
    figure = max((len(_figure(sheet.gauge())) for sheet in sheets), default=0)
    name = min(max((cells(sheet.name) for sheet in sheets), default=0), max(13, width * 3 // 10, width - 28))
    name = max(1, min(name, width - initiative - figure - 11))
    return Columns(
        name, max(4, min(16, (width - name - figure - 8) // 3)) if figure else 4, figure, initiative
    )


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


def _name(name: str, tone: str, width: int) -> Line:
    """A name that is cut keeps its number, which is what tells a group's members apart."""
    stem, _space, number = name.rpartition(" ")
    if cells(name) > width and number.isdigit() and len(number) < 5:
        return fit([*fit(spans(stem, tone), width - cells(number)), Span(number, tone)], width)
    return fit(spans(name, tone), width)


def _at_least(line: Line, width: int) -> Line:
    return fit(line, max(width, width_of(line)))


def tags_of(sheet: Combatant) -> list[Text]:
    hidden = [_("hidden").toned("secret")] if sheet.hidden else []
    burning = [_("on fire").toned("fire")] if isinstance(sheet, Silhouette) and sheet.burning else []
    figures = sheet.tags() if sheet.status not in FALLEN else []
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
        *_name(sheet.name, tone, columns.name),
        Span(" "),
        *_gauge(sheet, columns),
        Span(" "),
    ]
    return line, spans(join(tags_of(sheet), " "))


@lru_cache(maxsize=512)
def _detailed(
    sheet: Combatant, aboard: str, columns: Columns, width: int, lang: str
) -> tuple[Line, list[Line], list[Line]]:
    """A sheet's own line, then its details: wrapped, and all on one line."""
    line, tags = _drawn(sheet, columns, lang)
    fits = width_of(line) + width_of(tags) + 2 <= width
    details = [] if fits else [tags]
    details += [
        spans(text, "dim") for text in (*sheet.traits(), verbatim(aboard) if aboard else None) if text
    ]
    wrapped = [part for d in details for part in wrap(fit(d, min(width_of(d), 3 * width)), width - 4)]
    joined = [[blank(3), *(span for detail in details for span in (blank(1), *detail))]] if details else []
    return line + tags if fits else line, [[blank(4), *part] for part in wrapped], joined


def crew(view: View, vehicle: Combatant) -> Text | None:
    if not vehicle.aboard:
        return None
    driver = view.at_the_wheel(vehicle)
    riders = [name for name in vehicle.aboard[:30] if not driver or name != driver.name]
    drives = _("{name} drives", name=driver.name) if driver else _("nobody drives")
    return join([drives, _("{names} aboard", names=join(riders)) if riders else None], " · ")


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
        columns = _columns(sheets, self.width, max(numbers, default=0) if self.pane == "order" else 0)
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

    def detailed(self, height: int) -> list[Row]:
        """With rows of their own for traits, crews and tags that do not fit: all they need, else one each.

        Empty if even that is too much.
        """
        if len(self.names) > height:
            return []
        sheets = [self.view.sheets[name] for name in self.names]
        columns = _columns(sheets, self.width)
        roomy, tight = list[Row](), list[Row]()
        for sheet in sheets:
            first, wrapped, joined = _detailed(
                sheet, str(crew(self.view, sheet) or ""), columns, self.width, language.current
            )
            for rows, lines in ((roomy, wrapped), (tight, joined)):
                rows += [
                    self._row(sheet.name, first),
                    *(self._row(sheet.name, line, False) for line in lines),
                ]
        return next((rows for rows in (roomy, tight) if len(rows) <= height), [])


def party_names(view: View) -> list[str]:
    return [name for name in view.listed if view.sheets[name].in_party]


def order_names(view: View) -> list[str]:
    """The turn order, then the other side's vehicles."""
    vehicles = (name for name in view.listed[len(view.order) :] if not view.sheets[name].in_party)
    return [*view.order, *vehicles]
