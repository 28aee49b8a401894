"""Players cannot tell a fight from the same fight with hidden things in it."""

import json

import pytest

from gmdash.core.display.controls import Focus
from gmdash.core.text.language import ENGLISH
from gmdash.export.markdown import account
from gmdash.export.players_state import players_state
from gmdash.games.bojeu.sheets import Fighter
from gmdash.present.presenter import Presenter
from gmdash.session.feed import Feed, PlayersFeed
from gmdash.storage import places
from gmdash.terminal.replay import Replay
from gmdash.ui.players import PlayersPreview
from tests.support import random_play
from tests.support.play import (
    SKIRMISH,
    english,
    gmdash,
    log_of,
    screen,
    sheet,
    start,
    summary_of,
    view_model,
    written,
)
from tests.support.twins import Twins

LURKING = """
[[character]]
name = "Ada"
hp = 10
initiative = 9
[[character]]
name = "Bo"
hp = 10
initiative = 3
[[foe]]
name = "Lurker"
hidden = true
initiative = {}
"""


def run_of_views(session):
    feed = PlayersFeed(session.journal)
    return [(feed.view(n), [english(entry.text) for entry in feed.log(n)]) for n in range(feed.last + 1)]


def run_of_view_models(session):
    shown = Presenter(PlayersFeed(session.journal), ENGLISH)
    steps = [(shown.fight(n), shown.attention(n), shown.log(n)) for n in range(shown.feed.last)]
    return [*steps, view_model(shown)]


def ways_out(session):
    feed = PlayersFeed(session.journal)
    view = feed.view(feed.last)
    return [
        players_state(view),
        list(summary_of(session, players=True)),
        "".join(account(Presenter(feed, ENGLISH))),
        PlayersPreview(Presenter(feed, ENGLISH), "p").draw(170, 40),
        Replay(Presenter(feed, ENGLISH), live=True).draw(80, 24),
    ]


def seen(session):
    return run_of_views(session)[-1][0]


def lines(session):
    return [line for _view, log in run_of_views(session) for line in log]


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("system", random_play.SYSTEMS)
def test_twins_give_the_same_run_of_views_and_the_same_log(system, seed, monkeypatch):
    twins = Twins(seed, system, monkeypatch)
    for _step in range(50):
        twins.play_a_command()
    assert run_of_views(twins.haunted) == run_of_views(twins.plain)
    assert run_of_view_models(twins.haunted) == run_of_view_models(twins.plain)
    assert ways_out(twins.haunted) == ways_out(twins.plain)
    assert "Lurker" in "".join(account(Presenter(Feed(twins.haunted.journal), ENGLISH)))


def test_the_lookout_of_late_boss_leaves_no_gap():
    session = start("late-boss", *["next"] * 6, journal="j.jsonl")
    assert session.encounter.turn == "Lookout"
    play = json.loads(gmdash("show", "j.jsonl", "--player", "--json").stdout)["state"]["play"]
    assert (play["turn"], play["acting"]) == ("Warden 1", ["Warden 1", "Warden 2", "Warden 3"])
    assert list(play["acted"]) == ["Marguet", "Dov", "Inaya", "Quill", "Sorrel"]


def test_a_next_onto_someone_hidden_comes_with_the_next_step_that_is_seen():
    session = start(LURKING.format(5), "cond ada dazed", "set ada conditions [{name='dazed', until=1}]")
    before = run_of_views(session)
    for line in ("next", "secret roll lurker", "note Hm."):
        session.run(line)
        assert run_of_views(session) == before
    session.run("hit bo light")
    view, log = run_of_views(session)[-1]
    assert log[0] == "Ada: dazed ends" and view.sheets["Ada"].conditions == ()
    assert (view.turn, view.acted) == ("Ada", ())
    session.run("next")
    assert (seen(session).turn, seen(session).acted) == ("Bo", ("Ada",))


def test_show_at_a_step_that_is_held_back():
    with start(LURKING.format(99), "next", "burn ada", "next", "next", journal="j.jsonl"):
        shown = [gmdash("show", "j.jsonl", "--player", "--at", n).stdout for n in (3, 4)]
    assert shown[0] == shown[1] and "Round 1" in shown[1]


def test_in_a_new_round_the_marker_rests_on_the_first_whom_they_will_see():
    session = start(LURKING.format(99), "next", "next", "next")
    assert (seen(session).round, seen(session).turn) == (1, "Bo")
    session.run("say A twig snaps.")
    assert (seen(session).round, seen(session).turn, seen(session).acted) == (2, "Ada", ())
    before = run_of_views(session)
    session.run("next")
    assert run_of_views(session) == before


@pytest.mark.parametrize("moves", [["turn lurker"], ["turn lurker", "remove lurker"]])
def test_the_marker_stays_when_the_turn_is_handed_to_someone_hidden(moves):
    session = start(LURKING.format(1), "next", *moves, "set bo name Bob", "say Well?")
    assert (seen(session).turn, seen(session).acted) == ("Bob", ("Ada",))


def test_a_save_made_while_someone_hidden_acts_has_a_marker_too():
    start(LURKING.format(5), "next", "save saved.toml")
    view = seen(start(SKIRMISH, "open saved.toml"))
    assert (view.turn, view.acted) == ("Ada", ())


def test_a_group_is_marked_whole_and_rolls_initiative_even_if_its_first_is_hidden():
    session = start(SKIRMISH, "add foe raider", "hide raider1", "next", "next")
    assert (seen(session).turn, seen(session).acting()) == ("Raider 2", ["Raider 2", "Raider 3"])
    assert lines(session)[-1] == "Raider 2 to play"
    session.run("init roll =1 =2 =3 =4")
    assert "Raider 2, initiative: [3]" in lines(session)


@pytest.mark.parametrize(
    "line",
    [
        "set tollkeeper arrives 4",
        "set tollkeeper arrives +2",
        "hide tollkeeper",
        "set tollkeeper hidden yes",
        "set tollkeeper hp 0",
        "set tollkeeper arrives none",
    ],
)
def test_a_vehicle_follows_its_driver(line):
    session = start("late-boss", line, *["next"] * 7)
    assert session.encounter.round == 2 and "Iron Pulpit" not in repr(run_of_views(session))
    session.run("reveal tollkeeper")
    assert "Iron Pulpit" in seen(session).sheets


@pytest.mark.parametrize("line", ["revive tollkeeper", "set tollkeeper arrives 1", "set toll status active"])
def test_it_follows_an_early_driver_too(line):
    assert "Iron Pulpit" in seen(start("late-boss", line)).sheets


def test_the_partys_own_vehicle_stays_in_view_without_its_driver():
    assert seen(start(SKIRMISH, "hide mara")).sheets["Tanker"].driver is None


def test_a_secret_open_shows_no_namesake_and_no_new_condition():
    conditions = "conditions = ['cursed']\n"
    written(
        SKIRMISH.replace("hp = 3\n", f"hp = 3\n{conditions}").replace("hp = 8\n", f"hp = 8\n{conditions}"),
        "b.toml",
    )
    session = start(SKIRMISH, "kill raider", "secret open b.toml")
    assert seen(session).listed == ("Mara", "Inès", "Tanker") and "cursed" not in repr(seen(session))


def test_a_newcomer_in_view_takes_the_name_of_one_who_waits():
    text = places.bundled()["late-boss"].read_text("utf-8")
    text += '[[event]]\nround = 3\ntext = "x"\ndo = ["hit toll 1"]'
    session = start(text)
    assert log_of(session, "add boss Tollkeeper")[0] == "Tollkeeper, still unseen, is now Tollkeeper 2"
    assert lines(session)[-1] == "Tollkeeper joins the fight"
    assert (sheet(session, "Tollkeeper 2").status, sheet(session, "Iron Pulpit").driver) == (
        "waiting",
        "Tollkeeper 2",
    )
    assert session.encounter.events[-1].do == ('hit "Tollkeeper 2" 1',)


def test_a_newcomer_in_view_is_numbered_after_those_in_view():
    session = start("late-boss", "secret add foe Warden count=2", "add foe Warden", "add foe Lookout")
    hidden = {name: sheet(session, name).hidden for name in session.encounter.order if name[-1] in "23456"}
    assert hidden == {
        **{"Warden 2": False, "Warden 3": False, "Warden 4": False},
        **{"Warden 5": True, "Warden 6": True, "Lookout 2": True},
    }


def test_players_get_the_carry_that_they_saw_earned_and_no_other():
    session = start(SKIRMISH, "secret add boss Ghost cap=3", "surprise -1", "madness -1", "roll vs =12")
    assert seen(session).sheets["Mara"].carry == -2
    assert "beat 6" in "\n".join(summary_of(session, players=True))
    for line in ("surprise +1 ghost", "roll vs ghost =12", "save saved.toml", "open saved.toml"):
        session.run(line)
    assert (sheet(session, "Mara").carry, seen(session).sheets["Mara"].carry) == (-1, -2)
    session.run("roll vs baron =9")
    assert lines(session)[-1] == "Mara vs The Baron: [9] → success"


@pytest.mark.parametrize(("key", "told"), [("armour", "armour"), ("weapon", "hands"), ("max_hp", "10/")])
def test_a_key_that_is_not_listed_is_not_shown_as_its_default(key, told, monkeypatch):
    session = start(f"[[character]]\nname = 'Unlisted {key[0]}'\nhp = 10\narmour = 3\nweapon = 'light'")
    monkeypatch.setattr(Fighter, "SHOWN", tuple(shown for shown in Fighter.SHOWN if shown != key))
    state, text, markdown, *frames = ways_out(session)
    assert key not in state["character"][0]
    assert told not in "".join([*text, markdown, *map(screen, frames)])


@pytest.mark.parametrize("name", ["convoy", "phare", "night-shift"])
def test_where_nothing_is_secret_the_players_odds_are_the_gms(name):
    session = start(name, "hit party 3", "cond party tired -1")
    gm, players, game = session.encounter, seen(session), session.game
    for member in (member for member in gm.sheets.values() if member.in_party):
        assert game.panel(Focus(players, [member.name])) == game.panel(Focus(gm, [member.name]))
        if member in game.threatened(gm):
            assert game.forecast(players.rules, players.sheets[member.name]) == game.forecast(
                gm.rules, member
            )
