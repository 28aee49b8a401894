"""Odds, against playing the real command with every face."""

from collections import Counter
from fractions import Fraction

import pytest

from gmdash.core.grammar.command import carry_out, parse
from gmdash.core.play.dice import NeedDie
from gmdash.core.play.draft import Draft
from gmdash.games.bojeu import fire
from tests.support.play import SKIRMISH, start


def every_way(session, line, encounter=None, faces=(), chance=Fraction(1)):
    """Each table that the command can leave, with its chance."""
    encounter = encounter or session.encounter
    known = iter(faces)
    draft = Draft.of(encounter, session.game, lambda die: next(known, None))
    parsed = parse(line, encounter, session.game)
    try:
        carry_out(draft, parsed)
    except NeedDie as need:
        for face in range(1, need.die.sides + 1):
            yield from every_way(session, line, encounter, (*faces, face), chance / need.die.sides)
    else:
        yield draft, chance


def announced(session, line):
    with pytest.raises(NeedDie) as need:
        session.run(line, answers=())
    return need.value.throw.odds()


@pytest.mark.parametrize(
    ("scenario", "before", "line", "outcome", "chance"),
    [
        (SKIRMISH, "hit mara light", "roll mara +1", "critical_failure", Fraction(2, 12)),
        (SKIRMISH, "surprise -1", "roll mara vs", "success", Fraction(5, 12)),
        (SKIRMISH, "next", "duel mara vs ines", "high_success", Fraction(9, 144)),
        (SKIRMISH, "hit ines light", "duel mara +2 vs ines", "cancelled", Fraction(1 * 5 + 3 * 3, 144)),
        (SKIRMISH, "next", "hit mara primitive 10", "survived", Fraction(9, 12)),
        ("phare", "next", "roll maelle concept weakness", "yes_and", 1 - Fraction(5, 6) ** 3),
        ("phare", "hit maelle 2", "roll maelle", "no_and", Fraction(11, 36)),
        ("night-shift", "next", "dodge gaspard bullet", "success", Fraction(4, 12)),
        ("night-shift", "next", "roll gaspard forklift zone head", "critical", Fraction(3, 6)),
    ],
    ids=lambda value: str(value)[:28],
)
def test_the_odds_announced_are_those_of_the_dice(scenario, before, line, outcome, chance):
    session = start(scenario, before, "rule dice table")
    tried = Counter()
    for draft, weight in every_way(session, line):
        tried[draft.rolls[0].outcome] += weight
    assert announced(session, line) == tried
    assert tried[outcome] == chance


@pytest.mark.parametrize(("tier", "rounds", "percent"), [(3, 2, 8.3), (6, 3, 23.6), (10, 4, 42.7)])
def test_a_fresh_fires_chance_to_explode(tier, rounds, percent):
    session = start(f"[[vehicle]]\nname = 'V'\nhp = 40\ntier = {tier}\nfire = 1")

    def explodes(encounter):
        if not encounter.sheets["V"].fire:
            return int(encounter.sheets["V"].status == "exploded")
        return sum(chance * explodes(draft.copy()) for draft, chance in every_way(session, "next", encounter))

    fate = fire.vehicle_fate(session.encounter.sheets["V"])
    assert fate.explodes_ever == explodes(session.encounter)
    assert (len(fate.rounds), round(float(fate.explodes_ever) * 100, 1)) == (rounds, percent)


@pytest.mark.parametrize(
    ("keys", "rounds"), [("hp = 10\nfire = 1", 4), ("hp = 1\narmour = 4\nfire = 2", 2), ("fire = 1", 0)]
)
def test_the_rounds_that_a_person_can_burn(keys, rounds):
    assert len(fire.person_fate(start(f"[[foe]]\nname = 'P'\n{keys}").encounter.sheets["P"])) == rounds
