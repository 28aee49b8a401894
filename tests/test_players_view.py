"""Exactly what players get of a fight, key by key."""

import json

import pytest

from gmdash.export.players_state import players_state
from gmdash.session.feed import PlayersFeed, feed_of
from tests.support.play import SKIRMISH, start, written

FIGHT = """
title = "Ford"
intro = "Water."
notes = "Eels."
[[character]]
name = "Ada"
hp = 7
max_hp = 9
player = "Lou"
notes = "In debt."
conditions = [{ name = "wet", until = 4, modifier = -1 }, { name = "cursed", secret = true }]
[[boss]]
name = "Eel"
cap = 6
hp = 8
espoir = -1
fire = 2
conditions = [{ name = "slick", until = 3, modifier = 2 }]
[[vehicle]]
name = "Raft"
hp = 4
driver = "Eel"
passengers = "Ada"
side = "foes"
[[event]]
round = 3
text = "Flood."
public = true
do = "hit all 1"
[[event]]
round = 2
text = "More eels."
[play]
acted = ["Ada"]
scene = 2
"""


def seen(session):
    feed = feed_of(session.journal, players=True)
    return feed.view(feed.last)


def state(session):
    return json.loads(json.dumps(players_state(seen(session))))


def test_the_whole_state():
    assert state(start(FIGHT)) == {
        "title": "Ford",
        "system": "bojeu",
        "intro": "Water.",
        "play": {
            "round": 1,
            "turn": "Eel",
            "acting": ["Eel"],
            "order": ["Ada", "Eel"],
            "acted": ["Ada"],
            "scene": 2,
        },
        "character": [
            {"name": "Ada", "status": "active", "player": "Lou", "initiative": None, "hp": 7, "max_hp": 9}
            | {
                "wounds": 0,
                "armour": 0,
                "weapon": "hands",
                "medic": False,
                "fire": 0,
                "rush": False,
                "carry": 0,
            }
            | {"side": "party", "counters": [], "max_armour": 0, "weapons": []}
            | {"conditions": [{"name": "wet", "until": 4, "modifier": -1}]}
        ],
        "foe": [],
        "boss": [
            {
                "name": "Eel",
                "status": "active",
                "conditions": [{"name": "slick", "until": 3}],
                "health": "unhurt",
            }
            | {"burning": True, "cap": 6, "espoir": -1, "surprise": 0, "madness": 0}
        ],
        "vehicle": [
            {"name": "Raft", "status": "active", "conditions": [], "driver": "Eel", "passengers": ["Ada"]}
            | {"health": "intact", "burning": False}
        ],
        "counter": [],
        "event": [{"round": 3, "text": "Flood.", "public": True}],
    }


def test_the_view_itself_holds_no_more():
    view = seen(start(FIGHT))
    assert view.sheets["Eel"].conditions[0].modifier == 0
    assert [(event.public, event.do) for event in view.events] == [(True, ())]


@pytest.mark.parametrize(
    ("left", "person", "vehicle"),
    [
        (9, "unhurt", "intact"),
        (8, "hurt", "damaged"),
        (5, "hurt", "damaged"),
        (4, "badly_hurt", "badly_damaged"),
        (0, None, None),
    ],
)
def test_the_word_for_a_foes_health(left, person, vehicle):
    sheet = f"hp = {left}\nmax_hp = 9\n"
    shown = state(start(f"[[foe]]\nname = 'A'\n{sheet}[[foe]]\nname = 'B'\n[[vehicle]]\nname = 'V'\n{sheet}"))
    assert [entry["health"] for entry in (*shown["foe"], *shown["vehicle"])] == [person, None, vehicle]


def test_half_is_not_yet_badly_hurt():
    assert state(start("[[foe]]\nname = 'A'\nhp = 4\nmax_hp = 8"))["foe"][0]["health"] == "hurt"


@pytest.mark.parametrize(
    ("line", "shown"), [("set mara hp 9", True), ("set raider1 hp 2", True), ("set raider1 armour 2", False)]
)
def test_a_step_with_no_line_for_players_reaches_them_if_their_view_changes(line, shown):
    assert PlayersFeed(start(SKIRMISH, line).journal).last == shown


def test_a_secret_open_keeps_the_intro_for_the_gm_and_only_the_party_that_was_in_view():
    written(
        f"intro = 'Rain.'\nnotes = 'Mud.'\n{SKIRMISH}".replace(
            '[[character]]\nname = "Inès"', '[[foe]]\nname = "Inès"'
        ),
        "b.toml",
    )
    session = start(SKIRMISH, "hide tanker", "secret open b.toml")
    assert session.encounter.setting.notes == "Rain.\nMud."
    assert seen(session).listed == ("Mara",)
    assert PlayersFeed(session.journal).log(PlayersFeed(session.journal).last) == []
