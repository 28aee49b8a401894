"""A fight by keys alone. Each character of a string is one key: see `NAMED_KEYS`."""

from pathlib import Path

import pytest

from gmdash.core.text.language import ENGLISH, FRENCH
from gmdash.games import GAMES
from gmdash.storage.settings import Settings
from gmdash.ui.dashboard import Dashboard
from gmdash.ui.preferences import Preferences
from tests.support.gm import Gm
from tests.support.play import sheet

#: Twenty combatants, and the players throw their own dice.
AMBUSH = """
[rules]
dice = "players"
[[character]]
name = "Mara"
hp = 10
counters = { shells = 2 }
weapons = [
  { name = "Machete", kind = "primitive" },
  { name = "Sawn-off", kind = "heavy", modifier = 1, uses = "shells" },
]
[[character]]
name = "Inès"
hp = 10
[[character]]
name = "Dov"
hp = 10
[[foe]]
name = "Chacal"
count = 15
hp = 3
weapon = "light"
[[vehicle]]
name = "Tanker"
hp = 40
side = "party"
driver = "Inès"
passengers = ["Mara"]
[[vehicle]]
name = "Buggy"
hp = 20
side = "party"
driver = "Dov"
[[counter]]
name = "gap"
value = 3
"""
TO_THE_CHACALS = ("next", "next", "next")


def ambush(*lines, **options):
    return Gm(*lines, scenario=AMBUSH, **options)


def played(keys, *lines, at_most=99, **options):
    assert len(keys) <= at_most
    gm = ambush(*lines, **options)
    gm.type(keys)
    return gm


@pytest.mark.parametrize("language", [ENGLISH, FRENCH])
class TestKeyCounts:
    @pytest.mark.parametrize(
        ("keys", "mook"),
        [("/c2a9\n\nn", "Chacal 2"), ("ac2\n9\n\nn", "Chacal 2"), ("12a10\n\nn", "Chacal 12")],
    )
    def test_attack_a_mook_deal_the_damage_and_end_the_turn(self, keys, mook, language):
        gm = played(keys, at_most=8, language=language)
        assert (sheet(gm.session, mook).hp, gm.session.encounter.turn) == (1, "Inès")

    def test_a_group_attacks_the_whole_party(self, language):
        gm = played("a\n\n", *TO_THE_CHACALS, at_most=3, language=language)
        assert len(gm.ran) == 2 and not gm.session.encounter.followup
        assert all(sheet(gm.session, name).wounds for name in ("Mara", "Inès", "Dov"))

    @pytest.mark.parametrize(("keys", "aboard"), [("v\n", ("Dov", "Mara")), ("vb\t \n", ("Mara", "Dov"))])
    def test_change_vehicle(self, keys, aboard, language):
        assert sheet(played(keys, at_most=6, language=language).session, "Buggy").aboard == aboard

    @pytest.mark.parametrize(
        ("keys", "shells", "gap"), [("<\n", 1, 3), ("<g\n", 2, 2), (">→\n", 2, 4), ("↓>", 2, 4)]
    )
    def test_spend_a_shell_or_move_the_gap(self, keys, shells, gap, language):
        encounter = played(keys, at_most=3, language=language).session.encounter
        assert (encounter.sheets["Mara"].counters[0].value, encounter.counters[0].value) == (shells, gap)


@pytest.mark.parametrize(
    ("keys", "ran"),
    [
        ("/in\nR", ['hide "Inès"']),
        ("1RR", ['hide "Chacal 1"', 'reveal "Chacal 1"']),
        ("/cha→\nR", ['hide "Chacal 2"']),
        ("/chacal 3\nR", ['hide "Chacal 3"']),
        ("/maraxu\n⎋R", ['hide "Mara"']),
        ("3S", ['set "Chacal 3" side party']),
        ("3x\nx\n", ['kill "Chacal 3"', 'revive "Chacal 3"']),
        ("von\n", ['leave "Mara"']),
        ("/bug\nv\n", ['board "Mara" "Buggy"']),
        ("=hp\n4\n", ['set "Mara" hp 4']),
        ("=medic\ny\n", ['set "Mara" medic yes']),
        ("=name\n Kell\n", ['set "Mara" name Mara Kell']),
        ("#fuel\n5\n", ['counter "fuel" 5 of "Mara"']),
        ("#heat\t2\t→\t \n", ['counter public "heat" 2']),
        ("#gap\t\t\t\t \n", ['counter "gap" none']),
        ("<undo\n", ['counter "shells" -1 of "Mara"']),
        ("WGas\t2\t \t \n", ["event public every 2 Gas"]),
        ("h\t1d6\n4\n", ['hit "Mara" light 1d6']),
        ("1 3 5 3 h\n", ['hit "Chacal 1", "Chacal 5" primitive']),
        ("1 3 ⎋R", ['hide "Chacal 3"']),
        ("1 3 nR", ["next", 'hide "Inès"']),
        (
            "1 2 f3 ff",
            ['burn "Chacal 1", "Chacal 2"', 'burn "Chacal 3"', 'douse "Chacal 1", "Chacal 2", "Chacal 3"'],
        ),
        (" ↓ +r3\n4\n", ['roll "Mara" +1', 'roll "Inès" +1']),
        (" ↓ r⎋⎋Lx\n", ["note x"]),
        (" ↓ !r3\n4\nLx\n", ['secret roll "Mara"', 'secret roll "Inès"', "note x"]),
        ("!⎋Lx\n", ["note x"]),
        ("1 2 a9\n", ['attack "Chacal 1", "Chacal 2"']),
        ("ac1, c4,c7\n9\n", ['attack "Chacal 1", "Chacal 4", "Chacal 7"']),
        ("a →→ \n9\n", ['attack "Chacal 1", "Chacal 3"']),
        ("4w\tsawn\n9\n", ['attack "Chacal 4" with "Sawn-off"']),
        ("4w\t\tdov\t2\n9\n", ['attack "Chacal 4" by "Dov" +2']),
    ],
)
def test_keys_make_commands(keys, ran):
    assert played(keys).ran == ran


@pytest.mark.parametrize("aiming", ["↓a", "aines\n", "↓ 2 a"])
def test_an_attack_on_ones_own_side_needs_a_yes(aiming):
    assert "Mara would attack their own side: Inès" in played(aiming).sees
    for other_key in "\na⎋":
        assert "throws a d12" not in played(aiming + other_key).sees
    assert len(played(aiming + "y9\n").ran) == 1


def test_the_attack_form_shows_ammunition_and_odds_and_follows_the_attacker():
    gm = played("a\t")
    assert "shells 2" in gm.sees and "high success 25%" in gm.sees
    gm.type("sawn")
    assert "high success 33%" in gm.sees
    gm.type("\tdov↑")
    assert "Sawn-off" not in gm.pane("Attack")


def test_a_number_that_two_combatants_have_attacks_neither():
    gm = played("2a", "add foe Biker count=2 hp=3")
    assert "nothing matches" in gm.sees and not gm.ran


@pytest.mark.parametrize("size", [(45, 30), (80, 24), (160, 50)])
def test_marks_show_without_colour(size):
    gm = played(" 2 9 ", size=size)
    assert gm.sees.count("»") >= 3
    assert "3 marked" in gm.sees or size[0] < 80
    gm.type("⎋")
    assert "»" not in gm.sees


def test_the_sheet_form_shows_what_a_key_holds():
    gm = played("=hp\n")
    assert "now 10" in gm.sees


@pytest.mark.parametrize("language", [ENGLISH, FRENCH])
@pytest.mark.parametrize("key", ["weapons", "counters", "weapon", "side", "hidden"])
def test_a_key_confirmed_as_it_is_shown_keeps_its_value(key, language):
    gm = played(f"={key}\n\n", language=language)
    assert len(gm.ran) == 1 and sheet(gm.session, "Mara") == sheet(ambush().session, "Mara")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_key_that_was_moved_keeps_its_place(game):
    for key in "/ !wvRxS=<>#XigWLD":
        keymap = Preferences(ENGLISH, Settings(keys={"next": key})).keymap(game)
        assert keymap[key].action == "next"
    keymap = Preferences(ENGLISH, Settings(keys={"attack": "d", "duel": "a"})).keymap(game)
    assert keymap.key_for("react") in ("d", "")


def test_an_action_without_a_key_can_be_given_one():
    gm = ambush()
    gm.page = Dashboard(gm.session, Preferences(ENGLISH, Settings(keys={"move": "M"})))
    gm.type("Mafter\ndov\n")
    assert gm.ran == ['move "Mara" after "Dov"']


SMALL_FIGHT = """
system = "{system}"
[[character]]
name = "Ada"
{person}
conditions = ["dazed"]
[[foe]]
name = "Brute"
{person}
[[vehicle]]
name = "Van"
driver = "Ada"
{vehicle}
[[event]]
round = 3
text = "Storm"
"""
FIGHTS = {
    "bojeu": SMALL_FIGHT.format(system="bojeu", person="hp = 9", vehicle="hp = 20")
    + '[[boss]]\nname = "Queen"\ncap = 6',
    "fu": SMALL_FIGHT.format(system="fu", person="", vehicle=""),
    "fnz": SMALL_FIGHT.format(
        system="fnz", person='weapons = [{ name = "Axe", skill = "surgery", damage = 5 }]', vehicle=""
    ),
}
IN_EVERY_GAME = {
    "next": "n",
    "turn": "↓g",
    "init": "i4\n",
    "move": "⌘move the sel\n→\n\n",
    "cond": "cblind\n",
    "uncond": "X\n",
    "event": "WRain\n",
    "cancel": "⌘cancel an ev\n\n",
    "counter": "#fuel\n3\n",
    "add": "ABrute\n",
    "remove": "xrem\n",
    "board": "↓v\n",
    "leave": "von\n",
    "hide": "R",
    "reveal": "RR",
    "kill": "x\n",
    "out": "xout\n",
    "revive": "x\nx\n",
    "set": "=player\nSam\n",
    "rule": "⌘change a house\ndice\ntable\n",
    "dice": "D2d6\n",
    "note": "LHm\n",
    "say": "LHo\t \n",
    "undo": "nu",
    "redo": "nuU",
    "amend": "Lhm\nnC↑\nm\n\n",
    "retract": "Lhm\nnC↑x\n",
    "save": "⌘party to a file\nband.toml\t \n",
    "open": "⌘open another\nfight.toml\n",
    "bring": "Bfight.toml\n",
    "keep": "K\n",
    "rest": "Z\n",
    "hit": "h2\n",
    "heal": "H1\n",
}
IN_ONE_GAME = {
    "bojeu": {
        "roll": "r",
        "duel": "d\n",
        "attack": "↓a",
        "apply": "↓" + "+" * 20 + "a\n",
        "espoir": "e",
        "surprise": "s",
        "madness": "m",
        "burn": "f",
        "douse": "ff",
        "explode": "/van\nxexp\n",
        "repair": "/van\nH\n",
    },
    "fu": {"roll": "r\n", "luck": "l", "scene": "s"},
    "fnz": {
        "roll": "r\n",
        "attack": "↓a",
        "apply": "↓" + "+" * 20 + "a\n",
        "dodge": "ddodge\n",
        "avoid": "davoid\n",
        "parry": "dparry\n",
        "catch": "dcatch\n",
    },
}


@pytest.mark.parametrize("system", GAMES)
def test_no_command_needs_typing(system, monkeypatch):
    ways = IN_EVERY_GAME | IN_ONE_GAME[system]
    assert set(ways) == set(GAMES[system].commands)
    for verb, keys in ways.items():
        gm, accepted = Gm(scenario=FIGHTS[system]), []

        def run(line, run=gm.session.run, accepted=accepted, **options):
            reply = run(line, **options)
            accepted.append(line.split()[0])
            return reply

        monkeypatch.setattr(gm.session, "run", run)
        gm.type(keys)
        assert accepted[-1:] == [verb], gm.sees
    assert Path("band.toml").exists()
