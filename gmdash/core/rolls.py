"""What the rolls of every game share: their parts, and how they are logged."""

from collections.abc import Sequence
from typing import NamedTuple

from gmdash.core.dice import Die
from gmdash.core.sheets import Combatant
from gmdash.core.table import Table
from gmdash.core.text import Text, Value, _, join, signed, verbatim


class Part(NamedTuple):
    """One term of a sum, shown so that nobody has to work it out."""

    amount: int
    reason: Value = ""


def die_of(roller: Combatant, sides: int) -> Die:
    return Die(sides, roller.name, roller.in_party)


def modifiers(roller: Combatant, typed: int) -> list[Part]:
    """T8: a condition's modifier counts like a typed one."""
    parts = [Part(typed)] if typed else []
    for condition in roller.conditions:
        if condition.modifier:
            parts.append(Part(condition.modifier, condition.name))
    return parts


def total(parts: Sequence[Part]) -> int:
    return sum([part.amount for part in parts]) if parts else 0


def spelled(first: Value, parts: Sequence[Part]) -> Value:
    """Such as "9 +1 -2 wounds"."""
    if not parts:
        return first
    return join([first, *[word for amount, reason in parts for word in (signed(amount), reason)]], " ")


def face(number: int) -> Text:
    return verbatim(f"[{number}]", "die")


def log_roll(
    table: Table,
    roller: Combatant,
    heading: Value,
    working: Value,
    *,
    die: int,
    outcome: Value,
    against: Combatant | None = None,
    veiled: bool = False,
) -> None:
    """Players get only the die and the outcome of a foe's roll, or of one with a secret part."""
    line = _("{heading}: {working} → {outcome}", heading=heading, working=working, outcome=outcome)
    if table.purpose:
        line = join([line, _("“{text}”", text=table.purpose).toned("dim")], " ")
    brief = None
    secret_part = roller.conditions and any(c.secret and c.modifier for c in roller.conditions)
    if veiled or secret_part or not roller.in_party:
        who = versus(roller, against)
        brief = _("{heading}: {working} → {outcome}", heading=who, working=face(die), outcome=outcome)
    table.tell(line, roller, against or roller, players_get=brief)


def versus(roller: Combatant, target: Combatant | None) -> Text:
    if target is None:
        return Text("{who}", {"who": roller.name})
    return _("{who} vs {target}", who=roller.name, target=target.name)
