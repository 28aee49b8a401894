"""Attacks, and the damage that they lead to (Z8)."""

from collections.abc import Sequence

from gmdash.core.kit import Attack, Blow, Draft, NotNow, Text, _, attacks, clamp, expressions, fold, join
from gmdash.games.fnz import rules
from gmdash.games.fnz.sheets import Gear, Skill, Survivor, known_skills


def attempt_with(skills: dict[str, Skill], attack: Attack, modifier: int) -> rules.Attempt:
    attacker, arm, _targets = attack
    assert isinstance(attacker, Survivor) and isinstance(arm.weapon, Gear)
    skill = skills.get(fold(arm.weapon.skill)) or Skill(name=arm.weapon.skill)
    return rules.Attempt(attacker, skill, modifier, extra=tuple(arm.parts()))


def roll_attacks(draft: Draft, lined_up: Sequence[Attack], modifier: int) -> None:
    skills = known_skills(draft)
    for attack in lined_up:
        attacker, arm, targets = attack
        assert isinstance(arm.weapon, Gear)
        passed = rules.roll(draft, attempt_with(skills, attack, modifier), against=targets)
        attacks.spend(draft, arm)
        if passed:
            volley = 1 + max((blow.volley for blow in draft.followup), default=0)
            draft.followup += tuple(
                Blow(target.name, amount=arm.weapon.damage, attacker=attacker.name, volley=volley)
                for target in targets
            )


def worded(blow: Blow) -> Text:
    return join([blow.target, blow.amount], " ")


def deal(draft: Draft, blows: Sequence[Blow], change: int) -> tuple[Blow, ...]:
    """The dice of one success are thrown once, for all its targets."""
    if not any(blow.amount for blow in blows):
        raise NotNow(_("this hit has no amount: give one with hit"))
    figures: dict[int, int] = {}
    undealt = []
    for blow in blows:
        target = draft.named(blow.target, Survivor)
        if not (target and target.active and blow.amount):
            undealt.append(blow)
            continue
        if blow.volley not in figures:
            amount = expressions.read_expression(blow.amount) if isinstance(blow.amount, str) else blow.amount
            targets = [draft.sheets[other.target] for other in blows if other.volley == blow.volley]
            attacker = draft.sheets.get(blow.attacker or "")
            figures[blow.volley] = expressions.figure_of(draft, amount, targets, attacker)
        figure = figures[blow.volley]
        if figure or change:
            rules.hit(draft, target, clamp(figure + change, low=1))
    return tuple(undealt)
