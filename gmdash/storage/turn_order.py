"""The [play] table of a scenario file: the order, who has acted, and whose turn it is."""

from collections.abc import Mapping
from typing import Any

from gmdash.core.model.encounter import Encounter
from gmdash.core.model.sheets import Person
from gmdash.core.play import turns
from gmdash.core.text.message import _
from gmdash.core.text.refusal import Problems
from gmdash.core.text.vocabulary import by_fold, fold, nearest, suggesting


def take_places(encounter: Encounter, play: Mapping[str, Any], absent: set[str], problems: Problems) -> None:
    persons = encounter.every(Person)
    known = by_fold(person.name for person in persons)

    def find(key: str, typed_names: tuple[str, ...]) -> tuple[str, ...]:
        found: dict[str, None] = {}
        for typed in typed_names:
            name = known.get(fold(typed))
            if name is None and fold(typed) in absent:
                continue
            if name is None:
                problems.at(key).add(
                    suggesting(_('nobody is called "{name}"', name=typed), nearest(typed, known))
                )
            elif name in found:
                problems.at(key).add(_('the name "{name}" is used twice', name=name))
            else:
                found[name] = None
        return tuple(found)

    encounter.order = find("order", play.get("order", ()))
    _fill_the_order(encounter)
    encounter.acted = find("acted", play.get("acted", ()))
    encounter.turn = turns.first_to_act(encounter)
    if "turn" in play:
        named = find("turn", (play["turn"],) if play["turn"] else ())
        encounter.turn = next(iter(named), None)
    if encounter.turn in encounter.acted:
        problems.at("turn").add(_("{who} has already acted this round", who=encounter.turn))


def _fill_the_order(encounter: Encounter) -> None:
    persons = encounter.every(Person)
    encounter.order = encounter.order or turns.by_initiative(persons)
    ordered = set(encounter.order)
    for person in persons:
        if person.name not in ordered:
            encounter.order = turns.placed(encounter, [person])


def place_the_rest(encounter: Encounter, play: Mapping[str, Any]) -> None:
    """Those of the party whose name a foe had."""
    if not play.get("order"):
        encounter.order = ()
    _fill_the_order(encounter)
    if "turn" not in play:
        encounter.turn = turns.first_to_act(encounter)
