"""BOJEU: a d12 game of post-apocalyptic road war."""

from collections.abc import Sequence
from random import Random

from gmdash.core import turns
from gmdash.core.controls import Chart, Choice, Field, Focus, Panel, command, word_choices
from gmdash.core.encounter import Blow, Encounter, Rules, View
from gmdash.core.game import Game
from gmdash.core.sheets import Combatant
from gmdash.core.table import Table
from gmdash.core.text import Text, _, join
from gmdash.games.bojeu import attacks, charts, fire, keys, panels, rolls
from gmdash.games.bojeu.commands import commands
from gmdash.games.bojeu.sheets import Boss, Fighter, HouseRules, Rig


class Bojeu(Game):
    system = "bojeu"
    title = "BOJEU"
    sheets = {"character": Fighter, "foe": Fighter, "boss": Boss, "vehicle": Rig}
    rules = HouseRules
    own_commands = commands
    hotkeys = keys.HOTKEYS
    policy = attacks.POLICY

    def roll_initiative(self, table: Table) -> None:
        turns.roll_initiative(table, Fighter, charts.SIDES, rolls.wound_parts)

    def end_turn(self, table: Table) -> None:
        for sheet in table.sheets.values():
            if isinstance(sheet, Fighter) and (sheet.rush or sheet.carry or sheet.secret_carry):
                table.put(sheet.calmed())

    def end_round(self, table: Table) -> None:
        fire.burn_all(table)

    def play_turn(self, table: Table, chance: Random) -> None:
        attacks.play_turn(table, chance)

    def panel(self, focus: Focus) -> Panel:
        return panels.panel(focus)

    def threatened(self, view: View) -> list[Combatant]:
        burning = [sheet for sheet in view.every(Combatant) if sheet.status == "active" and sheet.burning]
        return sorted(burning, key=lambda sheet: sheet.kind != "vehicle")

    def forecast(self, rules: Rules, sheet: Combatant) -> list[Text]:
        return panels.forecast(rules, sheet)

    def charts(self, view: View) -> list[Chart]:
        return panels.rule_charts()

    def sheet_fields(self) -> list[Field]:
        weapons = [Choice("", "-"), *word_choices(charts.WEAPONS)]
        return [
            Field("hp", _("HP")),
            Field("armour", _("Armour")),
            Field("weapon", _("Weapon"), weapons),
            Field("cap", _("Cap")),
        ]

    def worded(self, blows: Sequence[Blow]) -> Text:
        return join(map(attacks.worded, blows))

    def followup(self, encounter: Encounter) -> tuple[Text, str] | None:
        if not encounter.followup:
            return None
        return _("hit {blows}", blows=self.worded(encounter.followup)), command("apply")

    def caution_before_next(self, encounter: Encounter) -> Text | None:
        rushing = [person.name for person in encounter.active(Fighter) if person.rush and person.in_party]
        return _("{who} would lose a rush", who=join(rushing)) if rushing else None
