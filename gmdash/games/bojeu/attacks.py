"""Attacks and their suggested follow-up (B21, B22)."""

from collections.abc import Sequence

from msgspec import structs

from gmdash.core.kit import (
    Arm,
    Attack,
    Blow,
    Combatant,
    Draft,
    Text,
    _,
    attacks,
    clamp,
    counting,
    join,
    signed,
)
from gmdash.games.bojeu import charts, damage, fire, rolls
from gmdash.games.bojeu.sheets import Boss, Fighter, Rig
from gmdash.games.bojeu.weapons import Gear


def roll_attacks(draft: Draft, lined_up: Sequence[Attack], modifier: int = 0) -> None:
    landed: list[Blow] = []
    grazed: list[Blow] = []
    missed: list[Blow] = []
    suffered: list[Blow] = []
    for attacker, arm, targets in lined_up:
        assert isinstance(attacker, Fighter) and isinstance(arm.weapon, Gear)
        first = targets[0]
        if isinstance(first, Boss) and attacker.kind == "character":
            outcome = rolls.boss_roll(draft, attacker, first, modifier, arm.parts())
            if outcome == "suffered":
                suffered.append(_blow(attacker, first.in_hand()))
        else:
            outcome = rolls.action_roll(draft, attacker, modifier, targets, arm.parts())
        attacks.spend(draft, arm)
        blows = [_blow(target, arm.weapon) for target in targets]
        if outcome in ("success", "high_success"):
            landed += blows
        elif outcome in ("partial", "low_partial"):
            grazed += blows
        else:
            missed += blows
    draft.followup += (*_merged(draft, landed), *suffered)
    draft.aim = [*suffered, *grazed, *landed, *missed][0]


def roll_against(draft: Draft, roller: Fighter, boss: Boss, modifier: int) -> None:
    """It may be any action, so the weapon counts only if the damage is dealt."""
    outcome = rolls.boss_roll(draft, roller, boss, modifier)
    weapon = roller.in_hand()
    arm = Arm(weapon, roller)
    if outcome == "suffered":
        draft.followup = (_blow(roller, boss.in_hand()),)
    elif outcome == "success" and arm.shots == 0:
        draft.whisper(attacks.none_left(roller, arm).toned("warn"))
    elif outcome == "success":
        draft.followup = (structs.replace(_blow(boss, weapon), attacker=roller.name, spends=weapon.uses),)


def _blow(target: Combatant, weapon: Gear) -> Blow:
    kind = weapon.kind
    if isinstance(target, Rig):
        kind = charts.ON_VEHICLES.get(kind, "weak-point")
    return Blow(target.name, kind, effect="burns" if weapon.burns else "")


def _merged(draft: Draft, landed: list[Blow]) -> list[Blow]:
    alike: dict[tuple[str, str | None], list[Blow]] = {}
    for blow in landed:
        alike.setdefault((blow.target, blow.kind), []).append(blow)
    merged = []
    for (target, kind), blows in alike.items():
        effect = max(blow.effect for blow in blows)
        multi = f"{kind}-multi"
        if len(blows) > 1 and isinstance(draft.sheets[target], Rig):
            merged.append(Blow(target, kind, extra=1, effect=effect))
        elif len(blows) > 1 and multi in charts.PERSON_DAMAGE:
            merged.append(Blow(target, multi, effect=effect))
        else:
            merged += blows
    return merged


def worded(blow: Blow) -> Text:
    hit = _("{who} {kind}", who=blow.target, kind=charts.DAMAGE_KINDS[blow.kind or ""])
    return join([hit, signed(blow.extra) if blow.extra else None, _("+ fire") if blow.effect else None], " ")


def deal(draft: Draft, blows: Sequence[Blow], change: int = 0) -> tuple[Blow, ...]:
    """Deal the blows, and return those whose target had fallen by then."""
    wasted = []
    for blow in blows:
        target = draft.sheets[blow.target]
        if not target.active:
            wasted.append(blow)
            continue
        if blow.attacker and blow.spends:
            counting.spend(draft, draft.sheets[blow.attacker], blow.spends)
        amount = damage.amount_of(target, blow.kind, None) + blow.extra + change
        damage.hit(draft, target, blow.kind, clamp(amount, low=1))
        if blow.effect and draft.current(target).active:
            fire.light(draft, draft.current(target))
    return tuple(wasted)
