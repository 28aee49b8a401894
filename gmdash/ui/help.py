"""The help page: how to join, the keys, the game's charts and the commands, all from their declarations."""

from collections.abc import Callable

from gmdash.core.controls import Chart
from gmdash.core.text import Value, _
from gmdash.render.boxes import ESCAPE, MARGINS, Row, box, hint, hints, key_label
from gmdash.render.lines import Frame, blank, fit
from gmdash.render.page import Page
from gmdash.render.summary import chart_lines
from gmdash.session.session import Session
from gmdash.share.address import Status
from gmdash.ui.preferences import Keymap

MOVING: list[tuple[Value, Value]] = [
    ("↑↓ ←→ Tab", _("Select a combatant; change pane")),
    (_("PgUp/PgDn"), _("Scroll the log")),
]
WORDS = Chart(
    _("In commands"),
    [
        (_("WHO"), _("a name or its start; a dot is the acting person")),
        (_("WHOM"), _("names with commas between, a group, party, foes, all, or @VEHICLE")),
        ("=9", _("the face of a real die")),
        ("secret", _("before a command: players get no log line, nor what it creates")),
        ("┆", _("marks what players do not see")),
    ],
)


class Help(Page):
    def __init__(self, session: Session, keymap: Keymap, serving: Callable[[], Status | None]) -> None:
        game, self._serving = session.game, serving
        self._keys = Chart(
            _("Keys"), [*((key_label(key), binding.label) for key, binding in keymap.items()), *MOVING]
        )
        self._charts = game.charts(session.encounter)
        self._commands = [Chart(_("Commands"), [(c.usage, c.help) for c in game.commands.values()]), WORDS]
        if session.journal.path:
            self._commands.append(Chart(_("This session"), [(_("Journal"), str(session.journal.path))]))
        self._title = _("Help · {game}", game=game.title)
        self._top, self._page = 0, 1
        self._laid_out: tuple[object, Frame] = None, []

    def _lines(self, width: int, serving: Status | None) -> Frame:
        first = [*(serving.charts() if serving else ()), self._keys]
        if width < 110:
            return list(chart_lines([*first, *self._charts, *self._commands], width))
        half = width // 2
        left, right = list(chart_lines(first, half - 2)), list(chart_lines(self._charts, width - half))
        left, right = left + [[]] * (len(right) - len(left)), right + [[]] * (len(left) - len(right))
        side_by_side = [
            [*fit(one, half - 2), blank(2), *other] for one, other in zip(left, right, strict=True)
        ]
        return [*side_by_side, *chart_lines(self._commands, width)]

    def draw(self, width: int, height: int) -> Frame:
        if self._laid_out[0] != (look := (width - MARGINS, self._serving())):
            self._laid_out = look, self._lines(*look)
        lines, self._page = self._laid_out[1], max(1, height - 3)
        self._top = max(0, min(self._top, len(lines) - self._page))
        more = _("more ↓") if self._top + self._page < len(lines) else ""
        rows = [Row(line) for line in lines[self._top : self._top + self._page]]
        keys = [
            hint("↑↓", _("scroll")),
            hint(_("Space"), _("next page"), "key: "),
            hint(ESCAPE, _("close"), "key:escape"),
        ]
        return [*box(self._title, rows, width, height - 1, focused=True, note=more), hints(keys, width)]

    def press(self, key: str) -> None:
        steps = {
            "up": -1,
            "down": 1,
            "pageup": -self._page,
            "pagedown": self._page,
            " ": self._page,
            "home": -9999,
            "end": 9999,
        }
        self._top += steps.get(key, 0)
        self.done = key in ("escape", "q", "?", "enter")
