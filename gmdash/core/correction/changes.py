"""Saying how two states of a fight differ."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from gmdash.core.model.counters import Count
from gmdash.core.model.encounter import Encounter, View
from gmdash.core.model.parts import Condition, Weapon
from gmdash.core.model.players import players_view
from gmdash.core.model.sheets import subject
from gmdash.core.model.steps import Fact
from gmdash.core.schema.entries import keys_of
from gmdash.core.schema.values import NONE, ValueType
from gmdash.core.text.message import Text, Value, _, excerpt, join


def changes(before: Encounter, after: Encounter) -> list[Fact]:
    """Players get what changed in their own view, worked out from that view alone."""
    shown = dict(_lines(players_view(before), players_view(after)))
    facts = [Fact(line, shown.get(about, False), "effect") for about, line in _lines(before, after)]
    for name in before.listed:
        if name not in after.sheets:
            facts.append(Fact(_("{who} is not in the fight", who=name), kind="effect"))
    for name in after.listed:
        if name not in before.sheets:
            facts.append(Fact(_("{who} is in the fight", who=name), kind="effect"))
    for event in before.events:
        if event not in after.events:
            facts.append(Fact(_("No longer due: {text}", text=excerpt(event.text)), kind="effect"))
    for event in after.events:
        if event not in before.events:
            facts.append(Fact(_("Due: {text}", text=excerpt(event.text)), kind="effect"))
    if before.order != after.order and set(before.order) == set(after.order):
        facts.append(Fact(_("Order: {names}", names=excerpt(", ".join(after.order), 400)), kind="effect"))
    if before.rules != after.rules:
        facts.append(Fact(join(_differences(before.rules, after.rules)), kind="effect"))
    return facts


def _lines(before: View, after: View) -> Iterator[tuple[tuple[str, str], Text]]:
    """Each with what it is about."""
    for name in after.listed:
        old = before.sheets.get(name)
        new = after.sheets[name]
        if old is not None and old != new and type(old) is type(new):
            differences = list(_differences(old, new))
            if differences:
                yield ("sheet", name), join([subject(new), join(differences)], " ")
    if before.counters != after.counters:
        yield ("counters", ""), _change(_("counters"), _listed(before.counters), _listed(after.counters))
    if (before.round, before.turn) != (after.round, after.turn):
        now = _("{who} to play", who=after.turn) if after.turn else None
        yield ("turn", ""), join([_("Round {n}", n=after.round), now])


def _differences(old: Struct, new: Struct) -> Iterator[Text]:
    keys = keys_of(type(new))
    for name, key in keys.items():
        was = getattr(old, name)
        now = getattr(new, name)
        if was != now:
            yield _change(keys.words[name], _value(key.type, was), _value(key.type, now))


def _change(what: Value, old: Value, new: Value) -> Text:
    return _("{counter} {old} → {new}", counter=what, old=old, new=new)


def _value(kind: ValueType, value: Any) -> Value:
    if value is None or isinstance(value, tuple):
        return _listed(value or ())
    label = kind.label(value)
    return excerpt(label, 40) if isinstance(label, str) else label


def _listed(items: tuple[Any, ...]) -> Value:
    if not items:
        return NONE["none"]
    return _("({parts})", parts=join(map(_item, items)))


def _item(item: Any) -> Value:
    if isinstance(item, Count):
        return f"{item.name} {item.reading()}"
    if isinstance(item, Condition | Weapon):
        return item.label()
    return join(item, " ") if isinstance(item, tuple) else str(item)
