"""Fire on persons and vehicles (B13, B14, B17), and exactly where it leads."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from gmdash.core.dice import Roll, Throw
from gmdash.core.rolls import die_of, face, roll_line
from gmdash.core.sheets import Combatant
from gmdash.core.table import Table
from gmdash.core.text import _
from gmdash.core.values import clamp
from gmdash.games.bojeu import damage
from gmdash.games.bojeu.charts import EXPLOSION_OUTCOMES, SIDES
from gmdash.games.bojeu.sheets import Fighter, Rig


def light(table: Table, target: Combatant) -> None:
    if target.burning:
        table.tell(_("{who} is already on fire", who=target.name), target)
    else:
        table.tell(_("{who} catches fire", who=target.name).toned("fire"), table.edit(target, fire=1))


def douse(table: Table, target: Combatant) -> None:
    if target.burning:
        table.tell(_("{who}: the fire is out", who=target.name), table.edit(target, fire=0))
    else:
        table.tell(_("{who} is not on fire", who=target.name), target)


def scorched_person(person: Fighter) -> Fighter:
    if person.armour:
        armour = max(0, person.armour - person.fire)
        return person.but(armour=armour, fire=clamp(person.fire + 1) if armour else 0)
    return damage.less_hp(person, person.fire).but(fire=clamp(person.fire + 1))


def scorched_vehicle(rig: Rig) -> Rig:
    uneaten = max(0, rig.tier - rig.fire * (rig.fire - 1) // 2)
    return rig.but(hp=max(0, rig.hp - min(rig.fire, uneaten)), fire=rig.fire + 1 if rig.fire < uneaten else 0)


def explosion_throw(rig: Rig, driver: Combatant | None = None) -> Throw | None:
    if rig.reinforced or rig.fire <= 1:
        return None
    return Throw(
        (die_of(driver or rig, SIDES, f"explosion of {rig.name}"),),
        _("{who} explodes below {n}", who=rig.name, n=rig.fire),
        lambda faces: "exploded" if faces[0] < rig.fire else "held",
        EXPLOSION_OUTCOMES,
    )


def burn_all(table: Table) -> None:
    """T7: persons in turn order, then vehicles as listed."""
    for person in table.active(Fighter):
        if person.fire:
            _scorch(table, person, scorched_person(person))
    for rig in table.every(Rig):
        if rig.fire and rig.active:
            if _holds(table, rig):
                _scorch(table, rig, scorched_vehicle(rig))
            else:
                damage.explode(table, rig)


def _scorch(table: Table, before: Fighter | Rig, after: Fighter | Rig) -> None:
    damage.suffer(table, before, after, _("fire {n}", n=before.fire).toned("fire"), _("burns").toned("fire"))
    if not after.fire and table.current(after).active:
        table.tell(_("{who}: the fire is out", who=after.name), after)


def _holds(table: Table, rig: Rig) -> bool:
    if (throw := explosion_throw(rig, table.at_the_wheel(rig))) is None:
        return True
    [die], outcome = table.dice.judged(throw)
    table.rolls.append(Roll("explosion", rig.name, SIDES, [die], die, rig.fire, outcome))
    heading, verdict = _("{who}, explosion die", who=rig.name), EXPLOSION_OUTCOMES[outcome]
    working = _("{result}, needs {n}", result=face(die), n=rig.fire)
    table.report(rig, roll_line(heading, working, verdict), roll_line(heading, face(die), verdict))
    return outcome == "held"


class VehicleFate(NamedTuple):
    explodes_now: Fraction
    explodes_ever: Fraction
    #: Unless it explodes: the rounds until the fire ends, and whether it leaves a wreck.
    rounds: int
    wrecked: bool


@lru_cache(maxsize=256)
def vehicle_fate(rig: Rig) -> VehicleFate:
    risks = []
    while rig.fire and rig.hp:
        throw = explosion_throw(rig)
        risks.append(throw.odds().get("exploded", Fraction(0)) if throw else Fraction(0))
        rig = scorched_vehicle(rig)
    holds = Fraction(1)
    for risk in risks:
        holds *= 1 - risk
    return VehicleFate(risks[0], 1 - holds, len(risks), rig.hp == 0)


@lru_cache(maxsize=256)
def rounds_of_fire(person: Fighter) -> int | None:
    """Until the armour, or else the HP, are gone; None for someone who has neither."""
    if person.hp is None and not person.armour:
        return None
    rounds = 0
    while person.fire and person.hp != 0:
        person, rounds = scorched_person(person), rounds + 1
    return rounds
