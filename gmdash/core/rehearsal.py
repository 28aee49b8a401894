"""Trying the events' commands before game night."""

from random import Random

from gmdash.core import turns
from gmdash.core.dice import rolled
from gmdash.core.encounter import Encounter
from gmdash.core.game import Game
from gmdash.core.refusal import NotNow, NotYet, Problems, Refusal
from gmdash.core.table import Table
from gmdash.core.text import excerpt


def event_place(problems: Problems, number: int, line: str) -> Problems:
    return problems.at(f"event {number}").at(f'do "{excerpt(line)}"')


def rehearse(encounter: Encounter, game: Game, problems: Problems) -> None:
    """Note each command that would be skipped however the fight goes.

    Events are played in order, so that one may name whom an earlier one adds or reveals.
    """
    table = Table.of(encounter, game, rolled(Random(0)))
    table.turn = None
    for index in sorted(range(len(table.events)), key=lambda index: table.events[index].round):
        table.round = max(table.round, table.events[index].round)
        turns.bring_arrivals(table)
        for rank in range(len(table.events[index].do)):
            line = table.events[index].do[rank]
            with event_place(problems, index + 1, line).noting():
                _try(table, line)


def _try(table: Table, line: str) -> None:
    before = table.copy()
    try:
        turns.run_in_event(table, line)
    except Refusal as refusal:
        table.become(before)
        if isinstance(refusal, NotYet) or not isinstance(refusal, NotNow):
            raise
    finally:
        table.facts.clear()
