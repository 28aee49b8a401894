"""Each dialog, given keys, pastes and clicks without a terminal."""

from pathlib import Path

import pytest

from gmdash.core.text.language import ENGLISH
from gmdash.ui.home import Launcher
from gmdash.ui.preferences import Preferences
from tests.support.gm import Gm
from tests.support.play import SKIRMISH, screen

REFUSED = "Several lines cannot be pasted"


@pytest.mark.parametrize("end", ["\n", "\r", "\r\n"])
@pytest.mark.parametrize(
    ("scenario", "keys", "command"),
    [
        (SKIRMISH, ":say ", "say Is it lit?"),
        ("phare", "r", 'roll "Maëlle" -- Is it lit?'),
    ],
    ids=["line", "form"],
)
def test_a_private_line_is_never_pasted_into_a_public_one(scenario, keys, command, end):
    gm = Gm(scenario=scenario)
    gm.press(*keys, *"Is it")
    gm.page.paste(f" dark?{end}note Vetch is the traitor")
    assert REFUSED in gm.sees and "Vetch" not in gm.sees
    gm.page.paste(f" lit?{end}")
    assert REFUSED not in gm.sees and not gm.ran
    gm.press("enter")
    assert gm.ran == [command]


@pytest.mark.parametrize("opener", [":", "h", "r", "ctrl+p"])
def test_a_refused_paste_changes_nothing_and_its_message_goes_with_the_next_key(opener):
    gm = Gm("rule dice table")
    gm.press(opener, "right", "down")
    before = gm.sees
    gm.page.paste("1\n2")
    assert REFUSED in gm.sees
    gm.press("up", "down")
    assert gm.sees == before


def test_the_home_menu_refuses_several_lines():
    home = Launcher(Preferences(ENGLISH)).home()
    home.paste("convoy\nphare")
    assert REFUSED in screen(home.draw(80, 24))
    home.paste("convoy\n")
    assert "Open convoy" in screen(home.draw(80, 24)) and not home.done


@pytest.mark.parametrize("text", ["1\n2", "1-2", "1.2", "1 2", "00012"])
def test_only_a_number_is_pasted_as_a_face(text):
    gm = Gm("rule dice table")
    gm.press("r")
    gm.page.paste(text)
    assert REFUSED in gm.sees or f"a d12 has no face {text}" in gm.sees
    gm.page.paste(" 11\n")
    assert not gm.ran
    gm.press("enter")
    assert gm.session.journal.log_of(2).dice == [(12, 11)]


@pytest.mark.parametrize(
    ("keys", "command"),
    [
        ([*"hit rai", "tab", "1"], "hit Raider 1 1"),
        ([*"hit rai", "tab", "tab", " ", "1"], "hit Raider 2 1"),
        ([*"hit rai", "tab", "tab", "shift+tab", "1"], "hit Raider 1 1"),
        ([*"hit rai", "shift+tab", "shift+tab", "1"], "hit Raider 2 1"),
        ([*"add foe Ox wea", "tab", *"heavy hp=1"], "add foe Ox weapon=heavy hp=1"),
        (["up"], "say two"),
        (["up", "up", "up"], "say one"),
        (["up", "up", "down"], "say two"),
        ([*"say draft", "up", "up", "down", "down", "down"], "say draft"),
    ],
)
def test_the_line_completes_and_recalls(keys, command):
    gm = Gm("say one", "say two")
    gm.press(":", *keys, "enter")
    assert gm.ran == [command]


def test_the_line_recalls_a_repeated_command_once():
    gm = Gm("say one", "say two")
    gm.press(*":say one", "enter", ":", "up", "up", "up", "enter")
    assert gm.ran == ["say one", "say two"]


@pytest.mark.parametrize("key", ["backspace", "enter"])
def test_an_empty_line_closes(key):
    gm = Gm()
    gm.press(":", key, "n")
    assert gm.ran == ["next"]


def test_the_line_previews_and_its_offers_can_be_clicked():
    gm = Gm()
    gm.press(":")
    assert "Tab completes" in gm.sees and not gm.page.typing
    gm.press(*"hit rai")
    gm.click("Raider 2")
    gm.press("1")
    assert "3 → 2 HP" in gm.sees and gm.page.typing and not gm.ran


def test_amending_previews_and_replaces_the_last_command():
    gm = Gm("hit baron 1")
    gm.press("E", "backspace", "backspace", "4")
    assert "Amend the last command" in gm.sees and "12 → 8 HP" in gm.sees
    gm.press("enter")
    assert (gm.session.journal.cursor, gm.session.encounter.sheets["The Baron"].hp) == (1, 8)


@pytest.mark.parametrize(
    ("keys", "command"),
    [
        (["up"], 'cond "Mara" "x"'),
        (["up", "right"], 'cond "Inès" "x"'),
        (["shift+tab", "right", "right", "left"], 'cond "Inès" "x"'),
        (["up", *"rai", "right"], 'cond "Raider 2" "x"'),
        (["up", "right", *"rai"], 'cond "Raider 1" "x"'),
        (["up", *"rai", "right", "home"], 'cond "Raider 2" "x"'),
        (["down", "2", "tab", "1"], 'cond "Mara" "x" 2 +1'),
        (["left", "o"], 'cond "Mara" "ox"'),
    ],
)
def test_a_form_is_filled_by_keys(keys, command):
    gm = Gm()
    gm.press("c", "x", *keys, "enter")
    assert gm.ran == [command]


def test_a_form_is_filled_by_clicks():
    gm = Gm(scenario="phare")
    gm.press("r")
    gm.click("Pilote de port")
    gm.click("confirm")
    assert gm.ran == ['roll "Maëlle" concept']


@pytest.mark.parametrize(
    ("keys", "ticked"), [(" ", 1), ("x", 1), (["left"], 1), (["right"], 1), ("xx", 0), ("z", 0)]
)
def test_a_box_is_ticked_by_its_keys(keys, ticked):
    gm = Gm(scenario="phare")
    gm.press("r", "down", *keys)
    gm.page.paste("x")
    assert gm.sees.count("[x]") == ticked and not gm.page.typing


def test_a_form_stays_open_until_its_command_is_sound():
    gm = Gm()
    gm.press("c")
    assert "missing the name" not in gm.sees
    gm.press("enter")
    assert "missing the name" in gm.sees and not gm.ran
    gm.press("x")
    assert gm.page.typing
    gm.click("cancel")
    gm.press("n")
    assert gm.ran == ["next"]


def test_every_choice_of_a_long_list_can_be_seen_and_picked():
    gm = Gm(scenario=SKIRMISH.replace("count = 2", "count = 99"))
    gm.press("c", "x", "up", "right")
    for number in range(1, 100):
        gm.press("right")
        assert gm.toned("chosen") == [f"Raider {number}"]
    gm.click(" Raider 98 ")
    gm.press("enter")
    assert gm.ran == ['cond "Raider 98" "x"']


@pytest.mark.parametrize(
    ("keys", "face"),
    [
        (["1", "enter"], 1),
        ([" ", "1", "2", " "], 12),
        (["1", "2", "backspace", "0", "enter"], 10),
        (["0", "enter", "1", "3", "enter", "x", "è", "enter"], 7),
    ],
)
def test_a_face_is_typed(keys, face):
    gm = Gm("rule dice table")
    gm.press("r", *keys)
    assert gm.session.journal.log_of(2).dice == [(12, face)]


def test_several_dice_are_asked_for_in_turn():
    gm = Gm("rule dice table")
    gm.press(*":dice 3d6", "enter")
    assert "Throw a d6 · die 1 of 3" in gm.sees and "let gmdash roll" in gm.sees
    gm.press("7", "enter")
    assert "a d6 has no face 7" in gm.sees
    gm.press("2", "enter", "5", "enter")
    assert "die 3 of 3 · [2] [5]" in gm.sees
    gm.click(" 6 ")
    assert gm.session.journal.log_of(2).dice == [(6, 2), (6, 5), (6, 6)]


@pytest.mark.parametrize(("key", "replaced"), [("y", True), ("Y", True), ("n", False), ("enter", False)])
def test_a_file_is_replaced_only_on_yes(key, replaced):
    gm = Gm()
    gm.press(*":save fight.toml", "enter")
    gm.page.paste("y")
    assert "Replace this file?" in gm.sees and "comments would be lost" in gm.sees
    gm.press(key)
    assert (Path("fight.toml").read_text(encoding="utf-8") != SKIRMISH) == replaced


def test_the_palette_runs_what_is_clicked():
    gm = Gm()
    gm.press("ctrl+p")
    gm.page.paste("end the turn")
    gm.click("End the turn")
    assert gm.ran == ["next"]
