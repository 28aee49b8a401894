"""Previews, real dice and amending."""

import pytest

from gmdash.core.play.dice import NeedDie
from gmdash.session.session import Session
from tests.support.play import SKIRMISH, english, sheet, start


def previewed(session, line):
    return " | ".join(map(english, session.preview(line))).replace("\u00a0", " ")


def asked(session, line, *answers):
    with pytest.raises(NeedDie) as need:
        session.run(line, answers=answers)
    return need.value.die.who


def test_a_preview_says_what_would_happen_and_rolls_nothing():
    session, twin = (start(SKIRMISH, "set mara hp 7", "hit mara light") for _twice in range(2))
    assert (
        previewed(session, "hit mara heavy")
        == "Mara 7 → 5 HP from 2 old wounds, 3 new wounds stand (heavy 3)"
    )
    assert "survival die, d12: lives on 4 or more | survived 75%  died 25%" in previewed(
        session, "hit mara primitive 7"
    )
    assert session.run("dice 20d20").rolls == twin.run("dice 20d20").rolls


def test_the_players_are_asked_for_their_own_dice_only():
    session = start(SKIRMISH, "rule dice players")
    assert asked(session, "duel raider1 vs mara") == "Mara"
    assert session.run("duel raider1 vs mara", answers=[7]).rolls[1].dice == [7]
    assert session.run("roll raider1", answers=[]).logged


def test_the_table_is_asked_for_each_die_at_the_end_of_a_round():
    session = start(
        SKIRMISH, "rule dice table", "set tanker fire 3", "set mara hp 1", "hit mara light", *["next"] * 3
    )
    assert asked(session, "next") == asked(session, "next", 2) == "Mara"
    rolls = session.run("next", answers=[2, 4]).rolls
    assert [(roll.kind, roll.outcome) for roll in rolls] == [
        ("explosion", "exploded"),
        ("survival", "survived"),
    ]


def test_amending_keeps_the_dice_and_replaces_the_step():
    session = start(SKIRMISH, "hit mara light")
    [first] = session.run("roll mara").rolls
    [second] = session.run("roll mara +2", amending=True).rolls
    assert (second.dice, second.total, session.journal.cursor) == (first.dice, first.total + 2, 2)
    session.run("undo")
    session.run("hit mara heavy", amending=True)
    assert (sheet(session, "Mara").hp, sheet(session, "Mara").wounds) == (10, 3)


def test_a_seed_gives_the_same_dice_across_a_resume(tmp_path):
    with start(SKIRMISH, "dice d6", journal="j.jsonl", seed=7):
        pass
    with Session.resume(tmp_path / "j.jsonl") as resumed:
        assert resumed.run("dice 9d20").rolls == start(SKIRMISH, "dice d6", seed=7).run("dice 9d20").rolls
