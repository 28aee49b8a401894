"""Changing a counter, and telling those who may know (T12)."""

from typing import Any

from gmdash.core.model.counters import Count, counter_named
from gmdash.core.model.sheets import Combatant
from gmdash.core.play.draft import Draft
from gmdash.core.text.message import Text, _, labelled


def change(draft: Draft, owner: Combatant | None, old: Count | None, new: Count | None) -> None:
    """Make, change or remove one of the owner's counters, or of the encounter's."""
    if owner is None:
        draft.counters = _swapped(draft.counters, old, new)
    else:
        changed = owner.but(counters=_swapped(draft.current(owner).counters, old, new))
        changed.check()
        draft.edit(owner, counters=changed.counters)
    counter = new or old
    assert counter
    line = _line(counter, old, new)
    # What it stood at while it was secret stays so.
    players_get = _line(counter, None, new) if old and not old.is_shown else None
    if owner is None and counter.is_shown:
        draft.tell(line, players_get=players_get, kind="effect")
    elif owner is None:
        draft.whisper(line, "effect")
    elif owner.in_party and counter.is_shown:
        players_get = labelled(owner.name, players_get) if players_get else None
        draft.tell(labelled(owner.name, line), owner, players_get=players_get, kind="effect")
    else:
        draft.whisper(labelled(owner.name, line), "effect")


def _swapped(counters: tuple[Count, ...], old: Count | None, new: Count | None) -> tuple[Any, ...]:
    if old is None:
        return (*counters, new) if new else counters
    return tuple(filter(None, (new if counter == old else counter for counter in counters)))


def _line(counter: Count, old: Count | None, new: Count | None) -> Text:
    if new is None:
        return _("{counter} is no longer counted", counter=counter.name)
    if old is None:
        return _("{counter} at {new}", counter=counter.name, new=new.reading())
    return _("{counter} {old} → {new}", counter=counter.name, old=old.value, new=new.reading())


def spend(draft: Draft, owner: Combatant, name: str) -> None:
    counter = counter_named(draft.current(owner).counters, name)
    if counter:
        change(draft, owner, counter, counter.at(counter.value - 1))
