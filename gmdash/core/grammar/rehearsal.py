"""Trying the events' commands ahead of time, on a copy: to check them, or to see whom they name."""

from collections.abc import Iterator
from random import Random

from gmdash.core.model.encounter import Encounter
from gmdash.core.model.events import Trigger
from gmdash.core.play import turns
from gmdash.core.play.dice import rolled
from gmdash.core.play.draft import Draft, Ruleset
from gmdash.core.schema.values import MAX_ROUND
from gmdash.core.text.message import Text, _, excerpt
from gmdash.core.text.refusal import MAX_PROBLEMS, NotNow, NotYet, Problems, Refusal
from gmdash.core.text.vocabulary import by_fold, fold, nearest, suggesting


def commands_ahead(
    encounter: Encounter, game: Ruleset, *, triggers_first: bool = False
) -> Iterator[tuple[Draft, int, int]]:
    """Each event and rank in its `do`, in order of play: a command may name whom an earlier one adds.

    A trigger may come at any time. It is tried last, once everyone has arrived, or else first.
    """
    draft = Draft.of(encounter, game, rolled(Random(0)))
    draft.turn = None
    any_time = 0 if triggers_first else MAX_ROUND
    rounds = [event.round or any_time for event in encounter.events]
    for index in sorted(range(len(rounds)), key=rounds.__getitem__):
        if draft.round < rounds[index]:
            draft.round = rounds[index]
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
    """Note each command that would be skipped, and each test that would be false, however the fight goes."""
    refused, end = _rehearsal(encounter, game, triggers_first=False)
    if refused and any(event.when for event in encounter.events):
        refused_again, _end = _rehearsal(encounter, game, triggers_first=True)
        refused = {place: refusal for place, refusal in refused.items() if place in refused_again}
    for (index, line), refusal in refused.items():
        with event_place(problems, index + 1, line).noting():
            raise refusal
    for number, (first, last) in enumerate(zip(encounter.events, end.events, strict=True), 1):
        # A rehearsed command may have removed what the test names, or added it.
        if first.when and _unknown(first.when, encounter, game):
            problem = _unknown(last.when or first.when, end, game)
            if problem:
                problems.at(f"event {number}").at("when").add(problem)


def _rehearsal(
    encounter: Encounter, game: Ruleset, *, triggers_first: bool
) -> tuple[dict[tuple[int, str], Refusal], Encounter]:
    refused = {}
    end = encounter
    for draft, index, rank in commands_ahead(encounter, game, triggers_first=triggers_first):
        end = draft
        line = encounter.events[index].do[rank]
        try:
            try_out(draft, draft.events[index].do[rank])
        except Refusal as refusal:
            if isinstance(refusal, NotYet) or not isinstance(refusal, NotNow):
                refused[index, line] = refusal
        if len(refused) > MAX_PROBLEMS:
            break
    return refused, end


def _unknown(test: Trigger, encounter: Encounter, game: Ruleset) -> Text | None:
    if test.counter:
        known = by_fold(counter.name for counter in encounter.counters)
        if fold(test.counter) in known:
            return None
        return suggesting(_('no counter "{name}"', name=test.counter), nearest(test.counter, known))
    who = test.who or ""
    for item in [who] if who in encounter.sheets or '"' in who else who.split(","):
        if not game.watched(encounter, item):
            meant = nearest(item, by_fold(encounter.listed))
            return suggesting(_('nobody is called "{name}"', name=excerpt(item.strip())), meant)
    return None
