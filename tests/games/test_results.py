"""Results that a GM relies on without checking them."""

from fractions import Fraction

import pytest

from gmdash.core.grammar import renaming
from gmdash.core.play.dice import NeedDie
from gmdash.core.text.language import ENGLISH
from gmdash.core.text.message import percent, percents
from gmdash.session.session import Session
from gmdash.ui.dashboard import Dashboard
from gmdash.ui.preferences import Preferences
from tests.support.play import (
    ROOT,
    SKIRMISH,
    english,
    gmdash,
    log_of,
    refusal_of,
    screen,
    sheet,
    start,
    summary_of,
    written,
)


def dice_of(reply):
    return [(roll.who, roll.kind, roll.dice) for roll in reply.rolls]


def test_a_die_stays_with_its_thrower():
    session = start(SKIRMISH, "attack raider1 by mara,ines =2 =11")
    assert dice_of(session.run("attack raider1 by ines", amending=True)) == [("Inès", "action", [11])]
    session.run("duel mara vs ines =3 =4")
    assert [roll.dice for roll in session.run("duel ines vs mara", amending=True).rolls] == [[4], [3]]
    assert [roll.dice for roll in session.run("duel ines vs mara =9", amending=True).rolls] == [[9], [3]]


@pytest.mark.parametrize(
    ("scenario", "first", "amended"),
    [
        (SKIRMISH, "roll mara =5", "roll ines"),
        (SKIRMISH, "roll mara =5", "hit mara primitive 10"),
        (SKIRMISH, "hit mara primitive 10 =5", "init roll"),
        (SKIRMISH, "dice d12 =5", "dice d20"),
        ("night-shift", "dodge gaspard bullet =9", "dodge gaspard melee"),
    ],
    ids=lambda value: value[-24:],
)
def test_no_die_goes_to_another_thrower_purpose_or_size(scenario, first, amended):
    session = start(scenario, "rule dice table", first)
    with pytest.raises(NeedDie) as need:
        session.run(amended, amending=True, answers=())
    assert need.value.known == []


def test_an_action_die_serves_against_a_boss():
    assert dice_of(start(SKIRMISH, "roll mara =5").run("roll mara vs", amending=True)) == [
        ("Mara", "boss", [5])
    ]


def test_dice_recorded_without_their_throwers_are_not_handed_out():
    with Session.resume(
        written((ROOT / "tests/samples/bojeu.v1.jsonl").read_bytes(), "old.jsonl")
    ) as session:
        while not session.journal.log_of(session.journal.cursor).dice:
            session.run("undo")
        assert "undo it instead" in refusal_of(session.run, "dice d12", amending=True)


@pytest.mark.parametrize("line", ["next", "burn tanker", "roll ines vs =8", "hit raider2 1", "open convoy"])
def test_damage_is_never_dropped_in_silence(line):
    session = start(SKIRMISH, "attack raider1 =9", "surprise -1", "note x", "say y", "rule dice app", "save")
    assert log_of(session, line)[-1] == "Not dealt: Raider 1 light"
    assert not session.journal.log_of(session.journal.cursor).facts[-1].public
    session.run("undo")
    session.run("apply")
    assert sheet(session, "Raider 1").hp == 1


def test_a_hit_on_someone_who_has_just_fallen_is_said_not_to_be_dealt():
    session = start(SKIRMISH, "attack raider1 =9", "attack raider1 by ines =9")
    assert log_of(session, "apply +1")[-2:] == ["Raider 1 is dead", "Not dealt: Raider 1 hands"]


def test_in_fnz_a_hit_settles_a_failed_reaction():
    session = start("night-shift", "dodge gaspard bullet =10")
    assert "Not dealt" not in "".join(log_of(session, "hit gaspard 5"))
    session.run("undo")
    assert log_of(session, "hit noor 5")[-1] == "Not dealt: Gaspard"


@pytest.mark.parametrize(
    ("attack", "keys", "hit"),
    [
        ("attack raider2 =6", "", 'hit "Raider 2" light'),
        ("attack ines by mara,baron =1 =5", "", 'hit "Inès" heavy'),
        ("attack tanker by baron =6", "", 'hit "Tanker" heavy'),
        ("attack raider2 =6", "down", 'hit "Inès" light'),
    ],
)
def test_the_hit_form_starts_from_the_last_attack_until_someone_else_is_selected(attack, keys, hit):
    session = start()
    dashboard = Dashboard(session, Preferences(ENGLISH))
    for key in (":", *attack, "enter", *keys.split(), "h", "enter"):
        dashboard.press(key)
    assert session.journal.log_of(2).command == hit


@pytest.mark.parametrize("fate", ["kill mara", "out mara"])
def test_a_fallen_driver_neither_drives_nor_throws(fate):
    session = start(SKIRMISH, "rule dice table", "set tanker fire 2", fate, "next", "next", "next")
    assert "nobody drives · Mara aboard" in "\n".join(summary_of(session))
    with pytest.raises(NeedDie) as need:
        session.run("next", answers=())
    assert need.value.die.who == "Tanker"


@pytest.mark.parametrize("size", [(60, 18), (45, 20), (80, 24), (30, 12)])
@pytest.mark.parametrize("hp", [10, 9999])
def test_figures_are_never_cut(size, hp):
    session = start(f"[[character]]\nname = '{'Bartholomew ' * 6}'\nhp = {hp}\ninitiative = 100")
    rows = screen(Dashboard(session, Preferences(ENGLISH)).draw(*size)).splitlines()
    assert any("Bart" in row and f" {hp}/{hp}" in row for row in rows), "\n".join(rows)
    assert all(row.count(f" {hp}/{hp}") >= row.count(" ━") for row in rows)


@pytest.mark.parametrize("counts", [(3, 5), (1, 7), (1, 1, 1), (1,) * 6, (1, 7, 19, 37, 61, 91), (5, 1, 6)])
def test_shares_add_up_to_100(counts):
    chances = [Fraction(count, sum(counts)) for count in counts]
    points = [int(english(text).replace("<1", "0").rstrip("%")) for text in percents(chances)]
    assert sum(points) == 100
    assert all(abs(point - chance * 100) < 1 for point, chance in zip(points, chances, strict=True))


def test_a_chance_reads_the_same_alone_and_among_the_others():
    chances = [Fraction(3, 8), Fraction(5, 8)]
    assert (
        list(map(english, percents(chances)))
        == [english(percent(chance)) for chance in chances]
        == ["38%", "62%"]
    )
    assert [english(percent(chance)) for chance in (0, 0.001, 0.999, 1)] == ["0%", "<1%", ">99%", "100%"]


def test_a_simulations_shares_add_up_too():
    report = gmdash("simulate", "first-fight", "-n", 7, "--seed", 1).stdout
    for block in (report.split("\n\n")[0], report.partition("Length")[2].split("\n\n")[0]):
        shares = [float(line.partition("%")[0].split()[-1]) for line in block.splitlines()[1:]]
        assert round(sum(shares), 1) == 100


@pytest.mark.parametrize("number", ["12.5", "12,5", "-0.5"])
def test_half_an_initiative_points_to_move(number):
    assert "use move" in refusal_of(start().run, f"init mara {number}")
    assert "use move" in refusal_of(start().run, f"set mara initiative {number}")


def test_a_preview_plays_no_more_than_it_shows(monkeypatch):
    events = "".join(
        "[[event]]\nround = 2\ntext = 'x'\ndo = ['add foe Imp', 'hit hero 1']\n" for _ in range(900)
    )
    session = start(f"[[character]]\nname = 'Hero'\nhp = 9\n{events}")
    monkeypatch.setattr(renaming, "commands_ahead", None)
    assert list(map(english, session.preview("set hero name Zed"))) == ["Hero: name set to Zed"]
    assert len(session.preview("next")) < 10
