"""Weapons, counters and sides: in files, for the players, and in simulations (B21, B22, Z8, T11, T12)."""

import json
import shutil
import tomllib
from collections import Counter
from pathlib import Path

import pytest
from jsonschema import validate

from gmdash.session.simulation import simulate
from gmdash.storage import scenario
from tests.support.play import ROOT, gmdash, log_of, refusal_of, start, state, summary_of, written

MARA = '[[character]]\nname = "Mara"\nhp = 10\n'
KIM = 'system = "fnz"\n[[character]]\nname = "Kim"\n'
ARMED = f"""{MARA}
armour = 1
max_armour = 3
counters = [{{ name = "shells", value = 2 }}, {{ name = "venom", value = 1, max = "none", secret = true }}]
weapons = [
  {{ name = "Sawn-off", kind = "heavy", modifier = 1, uses = "shells" }},
  {{ name = "Dart", kind = "light", burns = true, uses = "venom" }},
  "primitive",
]
[[foe]]
name = "Raider"
count = 2
hp = 7
counters = {{ bolts = 3 }}
weapons = [{{ name = "Crossbow", kind = "light", uses = "bolts" }}]
[[foe]]
name = "Lurker"
hp = 7
hidden = true
[[foe]]
name = "Dog"
hp = 6
side = "party"
[[vehicle]]
name = "Truck"
hp = 9
driver = "Mara"
weapons = ["heavy"]
[[counter]]
name = "gap"
value = 3
max = 6
public = true
[[counter]]
name = "doom"
[[event]]
when = {{ who = "Raider, Lurker", at_most = 1 }}
text = "They break."
[[event]]
round = 2
every = 2
text = "Gas."
"""
ARMED_FNZ = f"""{KIM}
counters = {{ rounds = 6 }}
weapon = "Bat"
weapons = [
  {{ name = "Pistol", skill = "firearms", damage = "2d6", uses = "rounds" }},
  {{ name = "Bat", skill = "smash", damage = 4, modifier = 1 }},
]
"""


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (MARA + 'weapons = [{ name = "Gun" }]', 'Gun: missing key "kind"'),
        (MARA + 'weapons = [{ name = "Gun", kind = "hevy" }]', "heavy"),
        (MARA + 'weapons = [{ kind = "light", uses = "shells" }]', '"shells", which is not among counters'),
        (MARA + 'weapons = ["light", "light"]', "used twice"),
        (MARA + 'weapon = "Pistl"\nweapons = [{ name = "Pistol", kind = "light" }]', "Pistol"),
        (MARA + 'counters = [{ name = "fuel", value = 3, max = 2 }]', "value (3) cannot be above max (2)"),
        (MARA + "counters = { fuel = -1 }", "-1"),
        (MARA + "counters = { fuel = 1, Fuel = 2 }", "used twice"),
        (MARA + '[[boss]]\nname = "B"\ncap = 8\nside = "party"', "a boss cannot change side"),
        (MARA + '[[counter]]\nname = "gap"\n[[counter]]\nname = "gap"', "used twice"),
        (KIM + 'weapons = [{ name = "Bat", damage = 4 }]', 'Bat: missing key "skill"'),
        (KIM + 'weapons = [{ skill = "smash" }]', 'missing key "name"'),
        (KIM + 'weapons = [{ name = "Bat", skill = "smash", damage = "2d" }]', "dice such as"),
        (KIM + 'weapon = "Bat"', '"Bat" is not among weapons'),
    ],
)
def test_a_mistake_in_a_file_is_named(text, wanted):
    assert wanted in refusal_of(scenario.load, written(text))


@pytest.mark.parametrize(
    "counters",
    ["{ fuel = 2 }", '{ fuel = "2" }', '{ name = "fuel", value = 2 }', '{ Nom = "fuel", valeur = 2 }'],
)
def test_the_ways_to_write_one_counter(counters):
    [mara] = state(start(f"{MARA}counters = {counters}"))["character"]
    assert mara["counters"] == [{"name": "fuel", "value": 2, "max": 2, "secret": False}]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (ARMED, ["counter shells 0 of mara", "counter luck 2 of dog", "set mara weapon hands"]),
        (ARMED, ["set mara side foes", "set raider1 side party", "hit mara 1", "set mara weapon dart"]),
        (ARMED, ["next", "next", "next", "next", "event public every 3 Bell", "set raider2 name Bob"]),
        (ARMED_FNZ, ["counter rounds -1 of kim"]),
        (ARMED_FNZ, ["set kim weapon none"]),
    ],
)
def test_a_save_loads_back_exactly(text, lines):
    session = start(text, *lines, "save saved.toml")
    assert state(start(Path("saved.toml").read_text("utf-8"))) == state(session)


@pytest.mark.parametrize("text", [ARMED, ARMED_FNZ])
def test_the_schema_takes_the_keys_as_written_and_as_saved(text):
    schema = json.loads(gmdash("schema").stdout)
    start(text, "save saved.toml")
    validate(tomllib.loads(text), schema)
    validate(tomllib.loads(Path("saved.toml").read_text("utf-8")), schema)


def test_players_see_the_partys_counters_and_the_public_ones():
    lines = ["attack raider1,lurker with dart =9", "apply", "attack mara by raider2 =1", "counter doom +1"]
    session = start(ARMED, *lines, "secret counter curse 2 of mara", journal="j.jsonl")
    shown = gmdash("show", "j.jsonl", "--player", "--json").stdout
    everything = "\n".join([shown, gmdash("export", "j.jsonl").stdout, *summary_of(session, players=True)])
    for secret in ("venom", "bolts", "Crossbow", "doom", "curse", "Lurker", "They break", "Gas"):
        assert secret not in everything
    for known in ("shells", "gap", "6/6 HP", "Mara vs Raider 1:"):
        assert known in everything


def test_the_gm_is_told_who_is_out_of_ammunition():
    session = start(ARMED, "counter bolts 0 of raider1")
    assert "Raider 1 is out of bolts (Crossbow)" in log_of(session, 'attack mara by "raider"')


def test_exploding_dice_stop_at_100_more():
    [roll] = start(MARA).run("dice d1!").rolls
    assert roll.total == 101


def test_simulated_fighters_take_their_best_weapon_until_it_is_empty():
    # The modifiers make every attack land: two shells deal 6, then bare hands 1 a blow.
    text = f"""{MARA}
conditions = [{{ name = "sure", modifier = 20 }}]
counters = {{ shells = 2 }}
weapons = ["hands", {{ name = "Gun", kind = "heavy", uses = "shells" }}]
[[foe]]
name = "Post"
hp = 8
conditions = [{{ name = "still", modifier = -20 }}]
"""
    tally = sum(simulate(scenario.load(written(text)), 40, seed=1, cores=1), Counter())
    assert tally["result", "won"] == tally["emptied", "Mara, shells"] == 40
    assert max(length for what, length in tally if what == "rounds") == 4


def test_a_journal_of_the_first_release_has_the_usual_sides_and_armour():
    shutil.copy(ROOT / "tests/samples/bojeu.v1.jsonl", "old.jsonl")
    shown = json.loads(gmdash("show", "old.jsonl", "--at", "0", "--json").stdout)["state"]
    for kind, side in (("character", "party"), ("foe", "foes"), ("boss", "foes")):
        for entry in shown[kind]:
            assert (entry["side"], entry["max_armour"]) == (side, entry["armour"])
