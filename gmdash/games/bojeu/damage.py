"""Hits, survival, healing and repair (B7–B12, B15, B18–B20)."""

from collections.abc import Iterator

from gmdash.core.commands.presence import announce
from gmdash.core.dice import Roll, Throw
from gmdash.core.refusal import Refusal
from gmdash.core.rolls import Part, die_of, face, log_roll, spelled, total
from gmdash.core.sheets import Combatant, subject
from gmdash.core.table import Table
from gmdash.core.text import Text, Value, _, join
from gmdash.games.bojeu import charts
from gmdash.games.bojeu.charts import SIDES, SURVIVES_ON
from gmdash.games.bojeu.sheets import Fighter, HouseRules, Rig, house_rules


def _effects(before: Combatant, after: Combatant) -> Iterator[Text]:
    for key in ("armour", "hp", "wounds"):
        old, new = getattr(before, key, 0), getattr(after, key, 0)
        if old == new:
            continue
        if key == "armour":
            yield _("armour {old} → {new}", old=old, new=new)
        elif key == "hp":
            yield _("{old} → {new} HP", old=old, new=new)
        else:
            yield _("wounds {n}", n=new)


def log_change(
    table: Table, before: Combatant, after: Combatant, cause: Value, vaguely: Value, *others: Combatant
) -> None:
    """Such as "Mara 7 → 5 HP, wounds 3 (heavy 3)". Players get `vaguely` for a foe."""
    effects = join(list(_effects(before, after)) or [_("unchanged")])
    line = _("{who} {effects} ({cause})", who=subject(before), effects=effects, cause=cause)
    table.report(before, line, _("{who}: {what}", who=before.name, what=vaguely), *others)


def amount_of(target: Combatant, kind: str | None, amount: int | None) -> int:
    chart = charts.VEHICLE_DAMAGE if isinstance(target, Rig) else charts.PERSON_DAMAGE
    if amount is None and kind not in chart:
        word = charts.DAMAGE_KINDS[kind or ""]
        raise Refusal(_('"{kind}" is not on the chart for {who}: give an amount', kind=word, who=target.name))
    return amount or chart[kind or ""]


def hit(table: Table, target: Combatant, kind: str | None, amount: int | None = None) -> None:
    target = table.current(target)
    amount = amount_of(target, kind, amount)
    cause = join([charts.DAMAGE_KINDS[kind] if kind else _("hit"), amount], " ")
    vaguely = _("takes a hit")
    if isinstance(target, Rig):
        suffer(table, target, target.but(hp=max(0, target.hp - amount)), cause, vaguely)
    elif not isinstance(target, Fighter):
        return
    elif target.armour:
        wear = 1 if kind in charts.BLUNT_ON_ARMOUR else amount
        suffer(table, target, target.but(armour=max(0, target.armour - wear)), cause, vaguely)
    elif kind in charts.PRIMITIVE or not takes_wounds(target, house_rules(table.rules)):
        suffer(table, target, less_hp(target, amount), cause, vaguely)
    else:
        wounded = less_hp(target, target.wounds).but(wounds=amount)
        suffer(table, target, wounded, cause, vaguely, hp_if_spared=target.hp)


def takes_wounds(person: Fighter, rules: HouseRules) -> bool:
    return person.kind == "character" or rules.foe_wounds


def less_hp(person: Fighter, amount: int) -> Fighter:
    return person if person.hp is None else person.but(hp=max(0, person.hp - amount))


def suffer(
    table: Table,
    before: Combatant,
    after: Combatant,
    cause: Value,
    vaguely: Value,
    hp_if_spared: int | None = 1,
) -> None:
    """Put harm on a sheet. A character who would fall rolls for survival first (B11)."""
    rules = house_rules(table.rules)
    if isinstance(after, Fighter) and after.hp == 0 and takes_wounds(after, rules):
        log_change(table, before, after, cause, vaguely)
        if _survives(table, after, rules):
            spared = table.put(after.but(hp=hp_if_spared))
            line = _("{who} holds on", who=spared.name)
            table.report(spared, join([line, join(spared.figures()[:1])], " · "), line)
            return
    else:
        log_change(table, before, after, cause, vaguely)
    if not (after := table.put(after)).active:
        announce(table, after)


def survival_throw(person: Fighter, rules: HouseRules) -> tuple[Throw, list[Part]]:
    parts = [Part(-person.wounds, _("wounds"))] if rules.survival_wounds and person.wounds else []
    stake = _("survival die, {dice}: lives on {n} or more", dice=spelled("d12", parts), n=SURVIVES_ON)
    throw = Throw(
        (die_of(person, SIDES, "survival"),),
        stake,
        lambda faces: "survived" if faces[0] + total(parts) >= SURVIVES_ON else "died",
        charts.SURVIVAL_OUTCOMES,
    )
    return throw, parts


def _survives(table: Table, person: Fighter, rules: HouseRules) -> bool:
    throw, parts = survival_throw(person, rules)
    [die], outcome = table.dice.judged(throw)
    result = die + total(parts)
    table.rolls.append(Roll("survival", person.name, SIDES, [die], result, SURVIVES_ON, outcome))
    working = _(
        "{result}, needs {n}",
        result=join([spelled(face(die), parts), result if parts else None], " = "),
        n=SURVIVES_ON,
    )
    heading = _("{who}, survival", who=person.name)
    log_roll(table, person, heading, working, parts=parts, die=die, outcome=charts.SURVIVAL_OUTCOMES[outcome])
    return outcome == "survived"


def explode(table: Table, rig: Rig) -> None:
    rig = table.put(rig.fallen("exploded"))
    table.tell(_("{who} explodes!", who=rig.name).toned("awful"), rig)
    for name in rig.aboard:
        if table.sheets[name].active:
            hit(table, table.sheets[name], "explosion")


def heal(table: Table, patient: Fighter, amount: int | None, healer: Fighter | None) -> None:
    amount = patient.wounds if amount is None else amount
    closed = min(amount, patient.wounds)
    hp = patient.hp
    if healer and healer.medic and hp is not None:
        hp = min(patient.max_hp or 0, hp + amount - closed)
    cause = _("healed by {who}", who=healer.name) if healer else _("healed")
    healed = table.edit(patient, wounds=patient.wounds - closed, hp=hp)
    log_change(table, patient, healed, cause, cause, healer or patient)


def repair(table: Table, rig: Rig, amount: int | None) -> None:
    hp = min(rig.max_hp, rig.hp + min(amount or rig.tier, rig.tier))
    log_change(table, rig, table.edit(rig, hp=hp, status="active"), _("repaired"), _("repaired"))
