"""The dashboard under Textual's Pilot."""

from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from textual import events

from gmdash.core.text.language import ENGLISH
from gmdash.session.opening import empty_encounter
from gmdash.session.session import Session
from gmdash.storage import places, settings
from gmdash.ui.app import Gmdash
from gmdash.ui.dashboard import Dashboard
from gmdash.ui.home import Launcher
from gmdash.ui.preferences import Preferences
from tests.support.play import SKIRMISH, refusal_of, screen, sheet, start, written


class Gm:
    def __init__(self, pilot):
        self.pilot = pilot

    @property
    def sees(self):
        return screen(self.pilot.app.frame)

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()

    async def type(self, text):
        """All at once, as a fast typist does."""
        for character in text:
            key = {"\n": "enter", "\t": "tab"}.get(character, character)
            self.pilot.app.post_message(events.Key(key, character))
        await self.pilot.pause()

    async def click(self, text):
        y, line = next((y, line) for y, line in enumerate(self.sees.splitlines()) if text in line)
        await self.pilot.click(offset=(line.index(text), y))
        await self.pilot.pause()


@asynccontextmanager
async def showing(page, size=(80, 24), preferences=None):
    preferences = preferences or Preferences(ENGLISH)
    page = Dashboard(page, preferences) if isinstance(page, Session) else page
    async with Gmdash(page, preferences).run_test(size=size) as pilot:
        await pilot.pause()
        yield Gm(pilot)


def commands(session):
    return [session.journal.log_of(n).command for n in range(1, session.journal.cursor + 1)]


async def test_the_four_panes_at_80_by_24():
    async with showing(start(SKIRMISH, "burn tanker", "hit mara light", "event +2 Storm")) as gm:
        for text in (
            "Party",
            "10/10 W2",
            "Mara drives",
            "Initiative",
            "Cap 8",
            "Espoir 0",
            "beat 8",
            "success 17%",
        ):
            assert text in gm.sees
        for text in ("Countdown", "43% to blow up", "in 2 rounds  Storm", "Roll log", "Tanker catches fire"):
            assert text in gm.sees


async def test_a_boss_exchange_takes_five_keys():
    session = start(SKIRMISH, "rule dice table")
    async with showing(session) as gm:
        await gm.press("s", "m")
        assert "beat 6" in gm.sees and "success 50%" in gm.sees
        await gm.press("b", "7", "enter")
        assert "hit The Baron light" in gm.sees
        await gm.press("enter", "n")
    assert (sheet(session, "The Baron").hp, session.encounter.turn) == (10, "Inès")


async def test_the_modifier_moves_the_odds_and_goes_with_one_roll():
    session = start()
    async with showing(session) as gm:
        await gm.press("+", "+", "+", "-")
        assert "success 50%" in gm.sees
        await gm.type(":dice d6\nrr")
    assert commands(session)[1:] == ['roll "Mara" +2', 'roll "Mara"']


async def test_next_warns_once_of_a_rush():
    session = start(SKIRMISH, "roll =12")
    async with showing(session) as gm:
        await gm.press("n")
        assert "Mara would lose a rush" in gm.sees and session.encounter.turn == "Mara"
        await gm.press("n")
    assert session.encounter.turn == "Inès"


async def test_damage_left_behind_and_the_end_of_the_fight_are_pointed_out():
    session = start(SKIRMISH, "attack raider1 =9")
    async with showing(session) as gm:
        await gm.press("n")
        assert "Not applied: hit Raider 1 light" in gm.sees
        await gm.type(":kill foes\n")
        assert "No foes left" in gm.sees
        await gm.press("a")
        assert "no enemy is in play" in gm.sees


async def test_no_key_is_lost_or_taken_for_a_hotkey_while_a_form_opens():
    session = start()
    async with showing(session) as gm:
        await gm.type("hheavy\nAUnruly\t\t5\n:say run under fire\nh3\ndraider2\t1\n")
    assert commands(session) == [
        'hit "Mara" heavy',
        'add foe "Unruly" hp="5"',
        "say run under fire",
        'hit "Mara" 3',
        'duel "Mara" vs "Raider 2" +1',
    ]


async def test_the_hit_form_previews_and_stays_open_on_a_mistake():
    session = start(SKIRMISH, "hit mara light")
    async with showing(session) as gm:
        await gm.type("hheavy")
        assert "Mara 10 → 8 HP from 2 old wounds, 3 new wounds stand" in gm.sees
        await gm.type("\tx\n")
        assert "Damage" in gm.sees and 'unexpected "x"' in gm.sees
        await gm.press("escape")
    assert session.journal.cursor == 1


async def test_attack_takes_the_selection_or_asks_and_notes_follow_the_turn():
    session = start()
    async with showing(session) as gm:
        await gm.press("down", "down", "a")
        await gm.type(":next\n:next\n")
        assert "They flee at the first death." in gm.sees
        await gm.type("aines\n")
    assert commands(session)[::3] == ['attack "Raider 1"', 'attack "Inès"']


async def test_the_line_completes_recalls_and_amends():
    session = start()
    async with showing(session) as gm:
        await gm.type(":hi\tbar\theav\t\n")
        await gm.press(":", "up", "enter", "r", "E")
        thrown = session.journal.log_of(3).dice
        await gm.type("+2\n")
    assert commands(session) == ["hit The Baron heavy", "hit The Baron heavy", 'roll "Mara" +2']
    assert session.journal.log_of(3).dice == thrown


async def test_real_dice_prompts():
    session = start()
    async with showing(session) as gm:
        await gm.press("t", "r")
        assert "Mara throws a d12" in gm.sees and "high success 25%" in gm.sees
        await gm.type("13\n")
        assert "a d12 has no face 13" in gm.sees
        await gm.type("&é\n")
        await gm.press("r", "escape", "r", "enter")
    assert session.journal.log_of(2).dice == [(12, 12)] and session.journal.cursor == 3


async def test_the_log_scrolls_and_follows_undo():
    async with showing(start(SKIRMISH, *(f"say line {n}." for n in range(40)))) as gm:
        await gm.press("pageup", "pageup")
        assert "line 27." in gm.sees and "line 39." not in gm.sees
        await gm.press("u")
        assert "line 38." in gm.sees and gm.sees.count("line 39.") == 1 and "Undone: say line 39." in gm.sees


async def test_the_log_fills_a_terminal_that_grows_and_flags_what_a_long_step_hides():
    async with showing(start(SKIRMISH, *(f"say line {n}." for n in range(30)), "hit all 1", "undo")) as gm:
        await gm.pilot.resize_terminal(200, 60)
        await gm.press("+")
        assert "line 0." in gm.sees
        await gm.pilot.resize_terminal(80, 16)
        await gm.press("U")
        assert "more ↑" in gm.sees


async def test_save_asks_before_replacing_and_open_brings_the_party():
    session = start()
    async with showing(session) as gm:
        await gm.press("ctrl+s")
        assert Path("fight-saved.toml").exists()
        await gm.type(":save fight.toml\nn:save fight.toml\nxy")
        assert Path("fight.toml").read_text(encoding="utf-8") == SKIRMISH
        await gm.type(":save fight.toml\ny")
        assert Path("fight.toml").read_text(encoding="utf-8") != SKIRMISH
        await gm.press("ctrl+o")
        await gm.type("first\n")
    assert {"Mara", "Oriane"} < set(session.encounter.order)


async def test_the_mouse_on_rows_toggles_and_forms():
    session = start()
    async with showing(session) as gm:
        for text in ("Surprise", "Raider 2", "h hit", "primitive 2", "confirm"):
            await gm.click(text)
    assert commands(session) == ['surprise -1 "The Baron"', 'hit "Raider 2" primitive']


async def test_the_palette_help_and_players_view():
    session = start(SKIRMISH, "hide baron")
    async with showing(session, (120, 40)) as gm:
        await gm.press("ctrl+p")
        await gm.type("blow up\ntanker\n?")
        assert "Damage to vehicles" in gm.sees and "Undo" in gm.sees
        await gm.press("escape", "p")
        assert "players' view" in gm.sees and "Baron" not in gm.sees and "unhurt" in gm.sees
    assert sheet(session, "Tanker").status == "exploded"


async def test_fu_has_its_own_form_panel_and_scene_key():
    session = start("phare")
    async with showing(session) as gm:
        assert "Pilote de port" in gm.sees and "■□□□" in gm.sees and "Espoir" not in gm.sees
        await gm.type("rIs it lit?\t \t\t1\t ")
        assert "best of 3d6" in gm.sees and "yes and 42%" in gm.sees
        await gm.type("\ns")
    assert commands(session) == ['roll "Maëlle" concept ordeal +1 -- Is it lit?', "scene"]


async def test_fnz_searches_skills_and_offers_the_hit_after_a_failed_reaction():
    session = start("night-shift", "rule dice table")
    async with showing(session) as gm:
        await gm.type("rchir")
        assert "surgery d12 ≤ 5" in gm.sees
        await gm.type("\n5\ndparry\n10\n\n15\n")
    assert sheet(session, "Noor").ap == 35


@pytest.mark.parametrize(("system", "typed"), [("bojeu", "AAda\t\t9\n"), ("fu", "AAda\n"), ("fnz", "AAda\n")])
async def test_an_empty_encounter_can_be_filled_and_saved(system, typed):
    async with showing(Session.start(empty_encounter(system, "Encounter"))) as gm:
        await gm.type(f"rhn{typed}")
        await gm.press("ctrl+s")
    assert '[[character]]\nname = "Ada"' in Path("encounter-saved.toml").read_text()


async def test_home_starts_a_fight_then_offers_to_resume_it():
    with Launcher(Preferences(ENGLISH)) as launcher:
        async with showing(launcher.home()) as gm:
            await gm.type("\nn")
            assert "▸ Tobble" in gm.sees
    with Launcher(Preferences(ENGLISH)) as launcher:
        async with showing(launcher.play(places.locate("first-fight"))) as gm:
            assert "Start afresh" in gm.sees
            await gm.type("\nu")
            assert "Undone: next" in gm.sees


async def test_keys_can_be_remapped_but_not_onto_each_other():
    settings.settings_file().parent.mkdir()
    written('[keys]\nnext = "r"', settings.settings_file())
    assert '"next" and "roll" would both be on "r"' in refusal_of(Preferences.load, ENGLISH)
    written('[keys]\nnext = "x"', settings.settings_file())
    session = start()
    async with showing(session, preferences=Preferences.load(ENGLISH)) as gm:
        await gm.press("n", "x")
        assert "x next" in gm.sees
    assert commands(session) == ["next"]


async def test_a_bug_on_screen_does_not_end_the_fight(monkeypatch, tmp_path):
    session = start()
    monkeypatch.setattr(Dashboard, "do_help", lambda self: 1 / 0)
    async with showing(session) as gm:
        await gm.press("?")
        assert "gmdash hit a bug" in gm.sees
        await gm.press("n")
    assert session.encounter.turn == "Inès"
    (tmp_path / "home/bugs/bugs.log").unlink()
