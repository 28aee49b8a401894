"""Attacks and their suggested follow-up (B21), and the policy that simulations play by."""

from collections.abc import Sequence
from random import Random

from gmdash.core.kit import Blow, Combatant, Draft, Text, _, clamp, join, signed
from gmdash.games.bojeu import charts, damage, rolls
from gmdash.games.bojeu.sheets import Boss, Fighter, Rig

POLICY = _(
    "Each turn, the acting person or group attacks an enemy picked at random and applies the result; "
    "rushes are used at once. Left out: the toggles, modifiers, duels, healing, repairs, lighting or dousing "
    "fires, attacks on vehicles, fleeing, and whatever burns on after the last blow."
)


def attack(draft: Draft, target: Combatant, attackers: Sequence[Fighter], modifier: int = 0) -> None:
    landed: list[str] = []
    grazed: list[str] = []
    suffered: list[Blow] = []
    for attacker in attackers:
        if isinstance(target, Boss) and attacker.kind == "character":
            outcome = rolls.boss_roll(draft, attacker, target, modifier)
            if outcome == "suffered":
                suffered += rolls.boss_followup(attacker, target, outcome)
        else:
            outcome = rolls.action_roll(draft, attacker, modifier, target)
        if outcome in ("success", "high_success"):
            landed.append(attacker.weapon)
        elif outcome in ("partial", "low_partial"):
            grazed.append(attacker.weapon)
    draft.followup += (*_merged(target, landed), *suffered)
    weapon = [*grazed, *landed, attackers[0].weapon][0]
    draft.aim = suffered[0] if suffered else Blow(target.name, _kind_on(target, weapon))


def _kind_on(target: Combatant, weapon: str) -> str:
    if isinstance(target, Rig):
        return charts.ON_VEHICLES.get(weapon, "weak-point")
    return weapon


def _merged(target: Combatant, weapons: list[str]) -> list[Blow]:
    blows = []
    kinds = [_kind_on(target, weapon) for weapon in weapons]
    for kind in dict.fromkeys(kinds):
        count = kinds.count(kind)
        multi = f"{kind}-multi"
        if count > 1 and isinstance(target, Rig):
            blows.append(Blow(target.name, kind, extra=1))
        elif count > 1 and multi in charts.PERSON_DAMAGE:
            blows.append(Blow(target.name, multi))
        else:
            blows += [Blow(target.name, kind)] * count
    return blows


def worded(blow: Blow) -> Text:
    hit = _("{who} {kind}", who=blow.target, kind=charts.DAMAGE_KINDS[blow.kind or ""])
    if blow.extra:
        return join([hit, signed(blow.extra)], " ")
    return hit


def apply(draft: Draft, blows: Sequence[Blow], change: int = 0) -> tuple[Blow, ...]:
    """Deal the blows, and return those whose target had fallen by then."""
    wasted = []
    for blow in blows:
        target = draft.sheets[blow.target]
        if target.active:
            amount = damage.amount_of(target, blow.kind, None) + blow.extra + change
            damage.hit(draft, target, blow.kind, clamp(amount, low=1))
        else:
            wasted.append(blow)
    return tuple(wasted)


def play_turn(draft: Draft, chance: Random) -> None:
    acting = [draft.named(name, Fighter) for name in draft.acting()]
    attackers = [sheet for sheet in acting if sheet and sheet.active]
    while attackers:
        in_party = attackers[0].in_party
        enemy_kinds = ("foe", "boss") if in_party else ("character",)
        enemies = [
            sheet for sheet in draft.sheets.values() if sheet.kind in enemy_kinds and sheet.status == "active"
        ]
        if not enemies:
            return
        allies = [attacker for attacker in attackers if attacker.in_party == in_party]
        mortals = [enemy for enemy in enemies if isinstance(enemy, Fighter) and enemy.hp]
        attack(draft, chance.choice(mortals or enemies), allies)
        apply(draft, draft.followup)
        draft.followup = ()
        again = []
        for earlier in attackers:
            now = draft.current(earlier)
            if now.active and (now.rush or earlier not in allies):
                again.append(now)
        attackers = again
