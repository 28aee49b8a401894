"""BOJEU's house rules: the keys of [rules]."""

from typing import Annotated

from gmdash.core.kit import (
    Flag,
    OneOf,
    Rules,
    Vocabulary,
)

CARRY_MODES = Vocabulary("carry", "chain", "encounter")


class HouseRules(Rules, frozen=True, kw_only=True, tag="bojeu.rules"):
    carry: Annotated[str, OneOf(CARRY_MODES), "Shifts last for a chain of rushes, or move the cap."] = "chain"
    espoir_once: Annotated[bool, Flag(), "Espoir is never carried through a rush."] = False
    survival_wounds: Annotated[bool, Flag(), "Wounds come off the survival die."] = False
    foe_wounds: Annotated[bool, Flag(), "Foes and bosses take wounds as characters do."] = False


def house_rules(rules: Rules) -> HouseRules:
    return rules if isinstance(rules, HouseRules) else HouseRules()
