"""Facile d'Utilisation: a d6 game where the story comes first."""

from gmdash.core import turns
from gmdash.core.controls import Chart, Field, Focus, Panel
from gmdash.core.dice import Throw
from gmdash.core.encounter import Rules, View
from gmdash.core.game import Game
from gmdash.core.sheets import Combatant, Vehicle
from gmdash.core.table import Table
from gmdash.core.text import Text, _
from gmdash.games.fu import rules, screen
from gmdash.games.fu.commands import commands
from gmdash.games.fu.rules import Figure


class Fu(Game):
    system = "fu"
    title = "Facile d'Utilisation"
    sheets = {"character": Figure, "foe": Figure, "boss": Figure, "vehicle": Vehicle}
    own_commands = commands
    hotkeys = screen.HOTKEYS

    def roll_initiative(self, table: Table) -> None:
        turns.roll_initiative(table, Figure, rules.SIDES, lambda person: [])

    def panel(self, focus: Focus) -> Panel:
        return screen.panel(focus)

    def threatened(self, view: View) -> list[Combatant]:
        return [
            person
            for person in view.in_order(Figure)
            if person.boxes and (person.status == "out" or (person.active and person.in_party))
        ]

    def forecast(self, rules: Rules, sheet: Combatant) -> list[Text]:
        return screen.forecast(sheet)

    def charts(self, view: View) -> list[Chart]:
        return screen.charts()

    def usual_throws(self, view: View, character: Combatant) -> list[tuple[Text, Throw]]:
        assert isinstance(character, Figure)
        return [
            (label, rules.throw_of(character, rules.parts_of(character, a, 0)))
            for label, a in screen.INVOKING
        ]

    def sheet_fields(self) -> list[Field]:
        return [Field("concept", _("Concept")), Field("weakness", _("Weakness"))]
