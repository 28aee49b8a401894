"""Trying the events' commands ahead of time, on a copy: to check them, or to see whom they name."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import TYPE_CHECKING

from msgspec import structs

from gmdash.core import turns
from gmdash.core.command import reading
from gmdash.core.dice import rolled
from gmdash.core.encounter import Encounter, Event
from gmdash.core.names import quoted
from gmdash.core.refusal import NotNow, NotYet, Problems, Refusal
from gmdash.core.table import Table
from gmdash.core.text import excerpt

if TYPE_CHECKING:
    from gmdash.core.game import Game


def _commands(encounter: Encounter, game: "Game") -> Iterator[tuple[Table, int, int]]:
    """Each event and rank in its `do`, in order of play: a command may name whom an earlier one adds."""
    table = Table.of(encounter, game, rolled(Random(0)))
    table.turn = None
    for index in sorted(range(len(encounter.events)), key=lambda index: encounter.events[index].round):
        if table.round < encounter.events[index].round:
            table.round = encounter.events[index].round
            turns.bring_arrivals(table)
        for rank in range(len(encounter.events[index].do)):
            yield table, index, rank


def _try(table: Table, line: str) -> None:
    before = table.copy()
    try:
        turns.run_in_event(table, line)
    except Refusal:
        table.become(before)
        raise
    finally:
        table.facts.clear()


def event_place(problems: Problems, number: int, line: str) -> Problems:
    return problems.at(f"event {number}").at(f'do "{excerpt(line)}"')


def rehearse(encounter: Encounter, game: "Game", problems: Problems) -> None:
    """Note each command that would be skipped however the fight goes."""
    for table, index, rank in _commands(encounter, game):
        with event_place(problems, index + 1, line := table.events[index].do[rank]).noting():
            try:
                _try(table, line)
            except NotNow as refusal:
                if isinstance(refusal, NotYet):
                    raise


def events_renaming(table: Table, old: str, new: str) -> tuple[Event, ...]:
    """The events, with each mention of one combatant under its new name."""
    lines = [list(event.do) for event in table.events]
    for copy, index, rank in _commands(table, table.game):
        line = lines[index][rank]
        words, parsed = reading(line, copy, copy.game)
        for start, end, name in reversed(words.mentions):
            if name == old:
                lines[index][rank] = lines[index][rank][:start] + quoted(new) + lines[index][rank][end:]
        if not isinstance(parsed, Refusal) and parsed.command.verb == "add":
            with suppress(Refusal):
                _try(copy, line)
    return tuple(structs.replace(event, do=tuple(do)) for event, do in zip(table.events, lines, strict=True))
