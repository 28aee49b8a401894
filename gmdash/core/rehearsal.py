"""Trying the events' commands ahead of time, on a copy: to check them, or to see whom they name."""

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from gmdash.core import turns
from gmdash.core.dice import rolled
from gmdash.core.encounter import Encounter
from gmdash.core.refusal import NotNow, NotYet, Problems, Refusal
from gmdash.core.table import Table
from gmdash.core.text import excerpt

if TYPE_CHECKING:
    from gmdash.core.game import Game


def commands_ahead(encounter: Encounter, game: "Game") -> Iterator[tuple[Table, int, int]]:
    """Each event and rank in its `do`, in order of play: a command may name whom an earlier one adds."""
    table = Table.of(encounter, game, rolled(Random(0)))
    table.turn = None
    for index in sorted(range(len(encounter.events)), key=lambda index: encounter.events[index].round):
        if table.round < encounter.events[index].round:
            table.round = encounter.events[index].round
            turns.bring_arrivals(table)
        for rank in range(len(encounter.events[index].do)):
            yield table, index, rank


def try_out(table: Table, line: str) -> None:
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
    for table, index, rank in commands_ahead(encounter, game):
        with event_place(problems, index + 1, line := table.events[index].do[rank]).noting():
            try:
                try_out(table, line)
            except NotNow as refusal:
                if isinstance(refusal, NotYet):
                    raise
