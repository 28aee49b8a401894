"""What the cap, the fuses, the sheet and the log say."""

import re

import pyte
import pytest

from gmdash.core.text.language import ENGLISH
from gmdash.storage.settings import Settings
from gmdash.terminal.theme import ansi, for_terminal
from gmdash.ui.dashboard import Dashboard
from gmdash.ui.preferences import Preferences
from tests.support.fights import CROWD
from tests.support.gm import Gm
from tests.support.panes import box
from tests.support.play import SKIRMISH

SIZES = pytest.mark.parametrize(
    "size", [(45, 30), (80, 24), (120, 40), (190, 48)], ids="{0[0]}x{0[1]}".format
)
CHAPTER = "The tale goes on and on. " * 70


def faces(screen):
    """The sign on each face, whether it is drawn beside the figure or below it."""
    text = re.sub("[╭╮╰╯─│]", " ", "\n".join(box(screen, "Cap ").rows))
    assert re.search(r"\W+".join(map(str, range(1, 13))), text), screen
    return "".join(re.findall("[✗=✓]", text)[:12])


def by_the_rules(cap, modifier):
    """B4: a total above the cap in force succeeds, one equal to it cancels, one below it suffers."""
    totals = [face + modifier for face in range(1, 13)]
    below, above = sum(total < cap for total in totals), sum(total > cap for total in totals)
    return "✗" * below + "=" * totals.count(cap) + "✓" * above


@SIZES
@pytest.mark.parametrize(
    ("lines", "keys", "cap", "modifier"),
    [
        ((), "", 8, 0),
        ((), "s", 7, 0),
        ((), "ss", 9, 0),
        ((), "esm", 5, 0),
        ((), "++", 8, 2),
        ((), "m-", 7, -1),
        (["hit mara heavy"], "", 8, -3),
        (["hit mara heavy"], ["down"], 8, 0),
        (["cond mara blessed +1", "hit mara light"], "", 8, -1),
        (["surprise -1", "roll vs =12"], "s", 6, 0),
        (["surprise -1", "roll vs =12"], "ss", 8, 0),
        (["surprise -1", "roll vs =12"], ["down"], 8, 0),
        (["set baron cap 12"], "ee", 13, 0),
        (["set baron cap 1"], "e", 0, 0),
    ],
)
def test_the_twelve_faces_are_marked_for_this_roller(lines, keys, cap, modifier, size):
    gm = Gm(*lines, size=size)
    gm.press(*keys)
    assert faces(gm.sees) == by_the_rules(cap, modifier)


@SIZES
def test_the_faces_are_legible_without_colour(size):
    theme = for_terminal("dark", {"TERM": "xterm-256color", "NO_COLOR": "1"})
    display = pyte.Screen(*size)
    pyte.Stream(display).feed("\r\n".join(ansi(line, theme) for line in Gm().page.draw(*size)))
    cells = [cell for row in display.buffer.values() for cell in row.values()]
    assert {(cell.fg, cell.bg) for cell in cells} == {("default", "default")}
    assert faces("\n".join(display.display)) == "✗✗✗✗✗✗✗=✓✓✓✓"


@pytest.mark.parametrize(
    ("key", "words"),
    [("e", ("desperate", "cornered")), ("s", ("surprised", "repeated")), ("m", ("reckless", "cautious"))],
)
def test_a_toggle_shows_its_word(key, words):
    gm = Gm(scenario=CROWD, size=(80, 24))
    for word, shift in zip(words, ("-1", "+1"), strict=True):
        gm.press(key)
        assert f"{word} {shift}" in (text := gm.pane("Cap 8").text) or f"[{word}]" in text


@pytest.mark.parametrize("size", [(80, 24), (190, 48)], ids=["narrow", "wide"])
@pytest.mark.parametrize(
    ("kind", "keys", "losses", "risks", "end"),
    [
        # B17: a d12 below `fire` explodes, and one fire eats no more than a tier.
        ("vehicle", "hp = 40\nfire = 1", [1, 2, 3, 4], [8, 17, 25], "burns out in 4 rounds"),
        ("vehicle", "hp = 16\nfire = 1", [1, 2, 1], [8, 17], "burns out in 3 rounds"),
        ("vehicle", "hp = 40\nfire = 3", [3, 4], [17, 25], "burns out in 2 rounds"),
        ("vehicle", "hp = 24\nfire = 1\nreinforced = true", [1, 2, 3], [], "burns out in 3 rounds"),
        ("vehicle", "hp = 3\nmax_hp = 40\nfire = 1", [1, 2], [8], "wrecked in 2 rounds"),
        # B14: armour while there is any, with no spilling over; otherwise HP.
        ("character", "hp = 9\narmour = 4\nfire = 1", [1, 2, 1], [], "armour gone in 3 rounds"),
        ("character", "hp = 10\nwounds = 2\nfire = 1", [1, 2, 3, 4], [], "survival die in 4 rounds"),
        ("foe", "hp = 5\nfire = 2", [2, 3], [], "dies in 2 rounds"),
    ],
)
def test_a_fuse_gives_the_damage_and_the_risk_of_each_round(kind, keys, losses, risks, end, size):
    gm = Gm(scenario=f"[[{kind}]]\nname = 'Torch'\n{keys}", size=size)
    text = gm.pane("Countdown").text
    assert list(map(int, re.findall(r" -(\d+)", text))) == losses
    assert list(map(int, re.findall(r"(\d+)%(?! to blow up)", text))) == risks
    assert end in text


@SIZES
def test_the_sheet_has_weapon_player_seat_conditions_and_notes(size):
    gm = Gm("set mara player Lou", "cond mara dazed -1", "set mara notes Owes money.", size=size)
    sheet = gm.pane("● Mara").text
    for told in ("10/10 HP", "light", "played by Lou", "drives Tanker", "dazed -1", "Owes money."):
        assert told in sheet, gm.sees


def test_the_header_says_what_weapon_the_acting_person_holds():
    assert "Quill (telekinesis)" in Gm(scenario=CROWD, size=(80, 24)).sees.splitlines()[0]


def test_the_scenarios_notes_stay_pinned():
    gm = Gm(*(f"say Line {n}." for n in range(20)), scenario=CROWD, size=(80, 24))
    assert "parleys" not in gm.sees
    for key in ("N", "n", "down", "r"):
        gm.press(key)
        assert "parleys" in gm.sees
    gm.press("N")
    assert "parleys" not in gm.sees


def test_the_key_that_pins_yields_to_one_that_the_gm_remapped():
    gm = Gm(*(f"say Line {n}." for n in range(20)), scenario=CROWD, size=(80, 24))
    gm.page = Dashboard(gm.session, Preferences(ENGLISH, Settings(keys={"next": "N"})))
    gm.press("N")
    assert gm.ran == ["next"] and "parleys" not in gm.sees


@pytest.mark.parametrize(
    ("scenario", "acting", "boss", "size"),
    [
        (SKIRMISH, "Mara", "The Baron", (45, 30)),
        (SKIRMISH, "Mara", "The Baron", (80, 24)),
        (CROWD, "Quill", "The Abbot", (80, 24)),
        (CROWD, "Quill", "The Abbot", (120, 40)),
    ],
    ids=["45x30", "80x24", "crowded 80x24", "crowded 120x40"],
)
@pytest.mark.parametrize("keys", [[], ["down"], ["N"]], ids=["acting", "another selected", "pinned"])
def test_a_long_note_of_the_acting_person_never_hides_the_bosses(scenario, acting, boss, size, keys):
    gm = Gm(f"set {acting} notes {CHAPTER}", f'set "{boss}" notes Preaches.', scenario=scenario, size=size)
    gm.press(*keys)
    assert f"{boss}  Preaches." in gm.sees, gm.sees


def test_the_log_pane_has_one_line_at_most_on_whose_turn_it_is():
    gm = Gm(size=(120, 40))
    for line in ["next", "next", "roll =5", "next", "next", "next", "roll =5"] * 2:
        gm.press(*f":{line}", "enter")
        assert gm.pane("Roll log").text.count("to play") == (1 if line == "next" else 0)


def test_a_hit_says_which_old_wounds_came_off_and_which_now_stand():
    gm = Gm("hit mara light")
    assert "Mara wounds 2" in gm.pane("Roll log").text and "old wound" not in gm.sees
    for line, told in (
        ("hit mara heavy", "Mara 10 → 8 HP from 2 old wounds, 3 new wounds stand"),
        ("hit mara hands", "Mara 8 → 5 HP from 3 old wounds, 1 new wound stands"),
        ("hit mara light", "Mara 5 → 4 HP from 1 old wound, 2 new wounds stand"),
        ("hit mara primitive", "Mara 4 → 2 HP (primitive 2)"),
    ):
        gm.press(*f":{line}", "enter")
        assert told in gm.pane("Roll log").text


def test_old_wounds_that_a_survivor_shrugs_off_are_not_left_as_lost_hp():
    """B11: HP stay as before the hit, and the new wounds stand."""
    gm = Gm("set mara hp 2", "hit mara light", "hit mara heavy =9")
    assert "2/10 HP · wounds 3" in gm.pane("● Mara").text
    assert "holds on · 2/10 HP" in gm.pane("Roll log").text
