"""Giving a combatant a new name, everywhere: in the order, in seats and in the events' commands."""

import re
from contextlib import suppress

from msgspec import structs

from gmdash.core import enlisting
from gmdash.core.command import reading
from gmdash.core.encounter import Event
from gmdash.core.names import quoted
from gmdash.core.refusal import Refusal
from gmdash.core.rehearsal import commands_ahead, try_out
from gmdash.core.sheets import Vehicle
from gmdash.core.table import Table
from gmdash.core.vocabulary import fold

BETWEEN_WORDS = re.compile(r"[\s,@=+]")


def rename(table: Table, old: str, new: str) -> None:
    for other in table.sheets:
        if other != old and fold(other) == fold(new):
            raise enlisting.name_clash(new, other)

    def followed(name: str | None) -> str | None:
        return new if name == old else name

    def all_followed(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new if name == old else name for name in names)

    if not table.previewing:
        table.events = _events_renaming(table, old, new)
    vehicle = table.rides().get(old)
    if isinstance(vehicle, Vehicle):
        table.edit(vehicle, driver=followed(vehicle.driver), passengers=all_followed(vehicle.passengers))
    table.sheets[new] = table.sheets.pop(old).but(name=new)
    table.order, table.acted, table.listed = map(all_followed, (table.order, table.acted, table.listed))
    table.turn, table.stand_in = followed(table.turn), followed(table.stand_in)


def _events_renaming(table: Table, old: str, new: str) -> tuple[Event, ...]:
    lines = [list(event.do) for event in table.events]
    unread = sum(_may_name(table, line, old) for do in lines for line in do)
    for copy, index, rank in commands_ahead(table, table.game):
        if not unread:
            break
        line = lines[index][rank]
        unread -= _may_name(table, line, old)
        words, parsed = reading(line, copy, copy.game)
        for start, end, name in reversed(words.mentions):
            if name == old:
                lines[index][rank] = lines[index][rank][:start] + quoted(new) + lines[index][rank][end:]
        # A later command may name whom this one adds.
        if not isinstance(parsed, Refusal) and parsed.command.verb == "add":
            copy.events = ()
            with suppress(Refusal):
                try_out(copy, line)
    return tuple(structs.replace(event, do=tuple(do)) for event, do in zip(table.events, lines, strict=True))


def _may_name(table: Table, line: str, name: str) -> bool:
    """A quick look, since reading a command means playing those before it."""
    verb, _space, arguments = line.partition(" ")
    if table.game.verbs.find(verb) == "add":
        arguments = arguments.partition("=")[2]
    return any(word and word in fold(name) for word in map(fold, BETWEEN_WORDS.split(arguments)))
