"""Attacks and their suggested follow-up (B21), and the policy that simulations play by."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from gmdash.core.encounter import Blow
from gmdash.core.refusal import NotNow
from gmdash.core.sheets import Combatant
from gmdash.core.table import Table
from gmdash.core.text import _
from gmdash.games.bojeu import charts, damage, rolls
from gmdash.games.bojeu.sheets import Boss, Fighter, Rig

POLICY = _(
    "Each turn, the acting person or group attacks an enemy picked at random and applies the result; "
    "rushes are used at once. Left out: the toggles, modifiers, duels, healing, repairs, lighting or dousing "
    "fires, attacks on vehicles, fleeing, and whatever burns on after the last blow."
)


def attack(table: Table, target: Combatant, attackers: Sequence[Fighter], modifier: int = 0) -> None:
    landed: list[str] = []
    suffered: list[Blow] = []
    for attacker in attackers:
        if isinstance(target, Boss) and attacker.kind == "character":
            outcome = rolls.boss_roll(table, attacker, target, modifier)
            if outcome == "suffered":
                suffered += rolls.boss_followup(attacker, target, outcome)
        else:
            outcome = rolls.action_roll(table, attacker, modifier, target)
        if outcome in ("success", "high_success"):
            landed.append(attacker.weapon)
    table.followup = (*(Blow(target.name, kind) for kind in _kinds(target, landed)), *suffered)


def _kinds(target: Combatant, weapons: list[str]) -> list[str]:
    if isinstance(target, Rig):
        return [charts.ON_VEHICLES.get(weapon, "weak-point") for weapon in weapons]
    if len(weapons) < 2:
        return weapons
    kinds = []
    for weapon, count in Counter(weapons).items():
        multi = f"{weapon}-multi"
        kinds += [multi] if count > 1 and multi in charts.PERSON_DAMAGE else [weapon] * count
    return kinds


def apply(table: Table, blows: Sequence[Blow]) -> None:
    if not blows:
        raise NotNow(_("there is nothing to apply"))
    for blow in blows:
        if table.sheets[blow.target].active:
            damage.hit(table, table.sheets[blow.target], blow.kind)


def play_turn(table: Table, chance: Random) -> None:
    attackers = [sheet for name in table.acting() if (sheet := table.named(name, Fighter)) and sheet.active]
    while attackers:
        in_party = attackers[0].in_party
        enemy_kinds = ("foe", "boss") if in_party else ("character",)
        enemies = [s for s in table.sheets.values() if s.kind in enemy_kinds and s.status == "active"]
        if not enemies:
            return
        allies = [attacker for attacker in attackers if attacker.in_party == in_party]
        mortals = [enemy for enemy in enemies if isinstance(enemy, Fighter) and enemy.hp]
        attack(table, chance.choice(mortals or enemies), allies)
        if table.followup:
            apply(table, table.followup)
        attackers = [
            now for a in attackers if (now := table.current(a)).active and (now.rush or a not in allies)
        ]
