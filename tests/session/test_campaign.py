"""Going on with a party, corrections over what came from a file, and what players learn of either."""

import json
from pathlib import Path

import pytest

from tests.support.play import GMDASH, gmdash, log_of, sheet, start, state, written
from tests.support.terminal import Terminal

CREW = '[[character]]\nname = "Mara"\nhp = 10\n[[character]]\nname = "Ines"\nhp = 8\n'
CREW += '[[vehicle]]\nname = "Truck"\nhp = 24\n'
FIGHT = """
title = "Chase"
party = "crew.toml"
library = "secret-beasts.toml"
[[foe]]
name = "Jackal"
count = 2
hp = 3
[[vehicle]]
name = "Bike"
count = 2
hp = 6
driver = "Jackal"
"""
EVENING = ("hit mara heavy", "remove ines", "set jackal1 side party", "leave jackal2")


@pytest.fixture(autouse=True)
def campaign(sandbox):
    written(CREW, "crew.toml")
    written('[[foe]]\nname = "Imp"\nhp = 4\n[[foe]]\nname = "Lurker"\nhp = 2\n', "secret-beasts.toml")
    written('title = "Dam"\nparty = "crew.toml"\n[[foe]]\nname = "Jackal"\nhp = 9\ncount = 2\n', "dam.toml")
    written('[[foe]]\nname = "Drummer"\nhp = 7\n', "secret-wave.toml")


def party_in(shown):
    entries = (entry for kind in ("character", "foe", "vehicle") for entry in shown[kind])
    return {entry["name"]: entry for entry in entries if entry["side"] == "party"}


def shown_by(*arguments):
    done = gmdash(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])["state"]


@pytest.mark.parametrize("source", ["party.toml", "saved.toml", "night.jsonl"])
def test_the_party_comes_from_any_source(source):
    lines = (*EVENING, "remove jackal2", "save party party.toml", "save saved.toml")
    with start(FIGHT, *lines, journal="night.jsonl"):
        pass
    for command in ("show", "run"):
        party = party_in(shown_by(command, "dam.toml", "--party", source))
        assert list(party) == ["Mara", "Jackal 1", "Truck", "Bike 1"]
        assert (party["Mara"]["wounds"], party["Bike 1"]["driver"]) == (3, "Jackal 1")
    report = json.loads(gmdash("simulate", "dam.toml", "--party", source, "-n", 2, "--json").stdout)
    assert "Mara" in report["death"] and "Ines" not in report["death"]


@pytest.mark.parametrize("source", ["party.toml", "night.jsonl"])
def test_the_party_key_gives_what_with_party_does(source):
    written('[[foe]]\nname = "Leech"\nhp = 1\n', "plain.toml")
    with start(
        FIGHT, *EVENING, "save party party.toml", "open plain.toml with party", journal="night.jsonl"
    ) as session:
        wanted = party_in(state(session))
    assert party_in(state(start(f'party = "{source}"\n'))) == wanted


@pytest.mark.parametrize("command", ["play", "run", "show", "simulate"])
@pytest.mark.parametrize("source", ["gone.toml", "secret-wave.toml", "night-shift"])
def test_a_party_that_cannot_come_is_refused(command, source):
    done = gmdash(command, "dam.toml", "--party", source)
    assert done.returncode == 1 and ".toml" in done.stderr and "Traceback" not in done.stderr


def test_the_log_names_who_came_and_what_did_not():
    session = start(FIGHT, "remove truck", "board mara bike1 driver", "board ines bike2")
    log = log_of(session, "open dam.toml with party")
    assert "Coming along: Mara, Ines, Bike 1" in log
    assert "Not coming: Bike 2, Truck" in log


def test_opening_without_the_party_says_who_is_left():
    assert any("Mara, Ines, Truck" in line for line in log_of(start(FIGHT), "open dam.toml"))


def test_the_dice_mode_comes_from_a_save():
    start(FIGHT, "rule dice players", "save saved.toml")
    assert shown_by("show", "dam.toml", "--party", "saved.toml")["rules"]["dice"] == "players"


def test_a_correction_reads_no_file_again():
    lines = ("hit mara light", "add foe Imp", "bring secret-wave.toml", "hit drummer 1")
    with start(FIGHT, *lines, journal="night.jsonl"):
        Path("secret-beasts.toml").unlink()
        Path("secret-wave.toml").unlink()
    assert gmdash("run", "night.jsonl", script="amend 1 hit ines light\nretract 1\n").returncode == 0
    foes = {foe["name"]: foe["hp"] for foe in shown_by("show", "night.jsonl")["foe"]}
    assert (foes["Imp"], foes["Drummer"]) == (4, 6)


def test_retracting_bring_takes_back_all_that_it_brought():
    session = start(FIGHT, "bring dam.toml", "hit jackal3 1", "hit jackal1 1", "retract 1")
    assert [(foe["name"], foe["hp"]) for foe in state(session)["foe"]] == [("Jackal 1", 2), ("Jackal 2", 3)]


def test_without_its_namesake_an_add_has_the_model_that_it_would_have_had():
    session = start(FIGHT, "add foe Imp hp=9", "add foe Imp")
    Path("secret-beasts.toml").unlink()
    session.run("retract 1")
    assert sheet(session, "Imp").hp == 4


def test_an_amended_add_finds_its_own_model():
    session = start(FIGHT, "add foe Imp", "hit mara light", "amend 1 add foe Lurker")
    assert sheet(session, "Lurker").hp == 2 and "Imp" not in session.encounter.sheets


def test_players_learn_nothing_of_files_or_of_the_hidden():
    written('title = "Pit"\n[[foe]]\nname = "Jackal 1"\nhidden = true\n', "secret-pit.toml")
    event = '[[event]]\nround = 1\npublic = true\ntext = "!"\ndo = "add foe Lurker from=secret-gone.toml"\n'
    lines = (
        "add foe Imp",
        "add foe Scout like=Drummer from=secret-wave.toml",
        "secret bring dam.toml",
        "bring secret-wave.toml",
        "amend 1 add foe Imp from=secret-beasts.toml",
        "keep scout",
        "set jackal1 side party",
        "open secret-pit.toml with party",
    )
    with start(FIGHT + event, *lines, journal="night.jsonl"):
        pass
    told = gmdash("export", "night.jsonl").stdout + gmdash("export", "night.jsonl", "--recap").stdout
    for step in (0, 5, 7):
        told += gmdash("show", "night.jsonl", "--player", "--json", "--at", step).stdout
    assert "Drummer" in told
    for secret in ("secret-", ".toml", "Lurker", "Model", "Jackal 3", "Jackal 4"):
        assert secret not in told


def test_the_second_evening_in_the_dashboard():
    with start(FIGHT, *EVENING, journal="night.jsonl"):
        pass
    with Terminal([GMDASH, "play", "dam.toml", "--party", "night.jsonl"], 160, 40) as terminal:
        terminal.wait_for("Coming along: Mara, Jackal 1, Truck, Bike 1")


def test_a_correction_reaches_one_who_is_modelled_on_someone_removed():
    session = start(FIGHT, "add foe Imp hp=2", "remove imp", "add foe Imp", "amend 1 add foe Imp hp=5")
    assert session.encounter.sheets["Imp"].hp == 5


def test_a_brought_event_keeps_to_its_own_members_of_a_group():
    wave = '[[foe]]\nname = "Rat"\ncount = 2\nhp = 9\n'
    due = '[[event]]\nround = 1\ntext = "Cave-in"\ndo = "hit rat 4"\n'
    trigger = '[[event]]\nwhen = { who = "Rat", at_most = 5 }\ntext = "Flight"\ndo = "out rat"\n'
    written(wave + due + trigger, "wave.toml")
    rats = start(wave, "bring wave.toml").encounter.sheets.values()
    assert [(rat.hp, rat.status) for rat in rats] == [(9, "active")] * 2 + [(5, "out")] * 2


def test_a_brought_event_follows_a_name_that_it_gives_by_a_start_and_a_number():
    wave = '[[foe]]\nname = "Rat"\ncount = 2\nhp = 9\n'
    written(wave + '[[event]]\nround = 1\ntext = "Cave-in"\ndo = "hit r2 4"\n', "wave.toml")
    rats = start(wave, "bring wave.toml").encounter.sheets
    assert [rats[f"Rat {n}"].hp for n in (1, 2, 3, 4)] == [9, 9, 9, 5]
