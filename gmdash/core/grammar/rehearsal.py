"""Trying the events' commands ahead of time, on a copy: to check them, or to see whom they name."""

from collections.abc import Iterator
from random import Random

from gmdash.core.model.encounter import Encounter
from gmdash.core.play import turns
from gmdash.core.play.dice import rolled
from gmdash.core.play.draft import Draft, Ruleset
from gmdash.core.text.message import excerpt
from gmdash.core.text.refusal import NotNow, NotYet, Problems, Refusal


def commands_ahead(encounter: Encounter, game: Ruleset) -> Iterator[tuple[Draft, int, int]]:
    """Each event and rank in its `do`, in order of play: a command may name whom an earlier one adds."""
    draft = Draft.of(encounter, game, rolled(Random(0)))
    draft.turn = None
    for index in sorted(range(len(encounter.events)), key=lambda index: encounter.events[index].round):
        if draft.round < encounter.events[index].round:
            draft.round = encounter.events[index].round
            turns.bring_arrivals(draft)
        for rank in range(len(encounter.events[index].do)):
            yield draft, index, rank


def try_out(draft: Draft, line: str) -> None:
    before = draft.copy()
    try:
        draft.game.run_in_event(draft, line)
    except Refusal:
        draft.become(before)
        raise
    finally:
        draft.facts.clear()


def event_place(problems: Problems, number: int, line: str) -> Problems:
    return problems.at(f"event {number}").at(f'do "{excerpt(line)}"')


def rehearse(encounter: Encounter, game: Ruleset, problems: Problems) -> None:
    """Note each command that would be skipped however the fight goes."""
    for draft, index, rank in commands_ahead(encounter, game):
        line = draft.events[index].do[rank]
        with event_place(problems, index + 1, line).noting():
            try:
                try_out(draft, line)
            except NotNow as refusal:
                if isinstance(refusal, NotYet):
                    raise
