"""Libraries: what is refused, what outlives them, and `keep`."""

import json
import tomllib
from pathlib import Path

import jsonschema
import pytest

from gmdash.session.session import Session
from gmdash.storage import layout, scenario
from tests.support.play import gmdash, log_of, refusal_of, sheet, start, state, written

BEASTS = '[[foe]]\nname = "Imp"\nhp = 4\narmour = 1\n'
MARA = '[[character]]\nname = "Mara"\nhp = 10\n'
FIGHT = f'library = "beasts.toml"\n{MARA}'
ZOMBIES = """
system = "fnz"
[[skill]]
name = "gnaw"
level = 2
[[skill]]
name = "knit"
[[foe]]
name = "Walker"
ap = 20
skills = ["gnaw"]
"""
FAULTS = {
    "missing": None,
    "not toml": "[[foe]\n",
    "a wrong key": '[[foe]]\nname = "Imp"\nhpp = 4\n',
    "another game": ZOMBIES,
    "a circle": 'library = "fight.toml"\n',
    "its own library": 'library = "beasts.toml"\n',
    "a missing library of its own": 'library = "gone.toml"\n',
    "utf-16": BEASTS.encode("utf-16"),
}


@pytest.mark.parametrize("content", FAULTS.values(), ids=FAULTS)
@pytest.mark.parametrize("command", ["open fight.toml", "open fight.toml with party", "bring fight.toml"])
def test_a_faulty_library_names_both_files_and_changes_nothing(content, command):
    session = start(MARA)
    written(FIGHT + '[[foe]]\nname = "Imp"\n')
    if content:
        written(content, "beasts.toml")
    before = session.encounter
    message = refusal_of(session.run, command)
    assert "fight.toml" in message and "beasts.toml" in message
    assert session.encounter == before


def test_a_library_that_breaks_during_play():
    written(BEASTS, "beasts.toml")
    session = start(FIGHT, "add foe Scout like=Imp")
    written("[[foe]\n", "beasts.toml")
    message = refusal_of(session.run, "add foe Imp")
    assert "fight.toml" in message and "beasts.toml" in message
    assert any("beasts.toml" in line for line in log_of(session, "add foe Rat hp=1"))


def test_paths_are_relative_to_the_file_that_names_them():
    Path("books").mkdir()
    written(BEASTS, "books/imps.toml")
    written('library = "imps.toml"\n[[foe]]\nname = "Big Imp"\nlike = "Imp"\nhp = 9\n', "books/all.toml")
    session = start('library = "books/all.toml"\n[[foe]]\nname = "Big Imp"\n[[foe]]\nname = "Imp"\n')
    assert (sheet(session, "Big Imp").armour, sheet(session, "Imp").hp) == (1, 4)


def test_a_journal_that_is_its_own_library():
    written('library = "night.jsonl"\n[[foe]]\nname = "Imp"\n', "next.toml")
    with start(MARA + BEASTS, "open next.toml", journal="night.jsonl"):
        pass
    assert scenario.load(Path("next.toml")).sheets["Imp"].hp == 4


@pytest.mark.parametrize(
    "entries",
    [
        '[[foe]]\nname = "A"\nlike = "B"\n[[foe]]\nname = "B"\nhp = 1\n',
        '[[foe]]\nname = "A"\nlike = "B"\n[[boss]]\nname = "B"\nlike = "A"\n',
        '[[foe]]\nname = "A"\nlike = "A"\n',
    ],
)
def test_like_needs_an_earlier_entry(entries):
    refusal_of(start, entries)


@pytest.mark.parametrize("add", ["add foe Imp", "add foe Imp like=Imp", "add foe Imp from=beasts.toml"])
@pytest.mark.parametrize("kept", ["saved.toml", "night.jsonl"])
def test_saves_and_journals_play_the_same_without_the_library(add, kept):
    library = written(BEASTS, "beasts.toml")
    fight = f'{FIGHT}[[foe]]\nname = "Scout"\nlike = "Imp"\n[[event]]\nround = 2\ntext = "!"\ndo = "{add}"\n'
    with start(fight, "save saved.toml", journal="night.jsonl"):
        library.unlink()
    saved = tomllib.loads(Path("saved.toml").read_text("utf-8"))
    assert "library" not in saved and not any("like" in foe for foe in saved["foe"])
    done = gmdash("run", kept, "--json", script="next\nnext\n")
    foes = json.loads(done.stdout.splitlines()[-1])["state"]["foe"]
    assert [(foe["name"], foe["hp"], foe["armour"]) for foe in foes] == [("Scout", 4, 1), ("Imp", 4, 1)]


def test_an_event_never_looks_in_an_earlier_encounter():
    written(BEASTS, "beasts.toml")
    written(f'{FIGHT}[[event]]\nround = 2\ntext = "!"\ndo = "add foe Imp"\n', "next.toml")
    session = start(MARA, "add foe Imp hp=9", "open next.toml with party", "next")
    assert sheet(session, "Imp").hp == 4


def test_an_event_that_names_a_file_keeps_to_it():
    written(BEASTS, "beasts.toml")
    event = '[[event]]\nround = 2\ntext = "!"\ndo = "add foe Imp from=beasts.toml"\n'
    session = start(MARA + event, "add foe Imp hp=9", "remove imp", "next")
    assert sheet(session, "Imp").hp == 4


@pytest.mark.parametrize(("entry", "lines"), [('[[foe]]\nname = "Walker"\n', []), ("", ["add foe Walker"])])
def test_a_model_brings_its_skills_and_no_others(entry, lines):
    written(ZOMBIES, "zombies.toml")
    session = start(f'system = "fnz"\nlibrary = "zombies.toml"\n{entry}', *lines, "roll walker gnaw")
    assert [(skill["name"], skill["level"]) for skill in state(session)["skill"]] == [("gnaw", 2)]


def test_the_log_says_which_model():
    written(BEASTS, "beasts.toml")
    session = start(FIGHT)
    assert "beasts.toml" in log_of(session, "add foe Imp")[-1]
    assert "in this fight" in log_of(session, "add foe Imp")[-1]
    assert "No model" in log_of(session, "add foe Rat")[-1]


def test_french_forms():
    written(BEASTS, "beasts.toml")
    written(BEASTS, "wave.toml")
    session = start(f'"bibliothèque" = "beasts.toml"\n{MARA}[[foe]]\nname = "Scout"\ncomme = "Imp"\n')
    for line in ("add foe Rat comme=Imp depuis=wave.toml", "amener wave.toml", "repos", "garder rat dans b"):
        session.run(line)
    assert [sheet(session, name).hp for name in ("Scout", "Rat", "Imp")] == [4, 4, 4]


@pytest.mark.parametrize("system", [None, "bojeu"])
def test_the_schema_lets_a_model_give_the_required_keys(system):
    fits = jsonschema.Draft7Validator(layout.schema(system)).is_valid
    assert fits({"library": "beasts.toml", "vehicle": [{"name": "Bike"}]})
    assert fits({"library": ["a.toml", "b.toml"], "boss": [{"name": "Warden"}]})
    assert fits({"vehicle": [{"name": "Bike", "hp": 6}, {"name": "Quad", "like": "Bike"}]})
    assert not fits({"vehicle": [{"name": "Bike"}]})


@pytest.mark.parametrize(
    "content",
    [
        f"# Mes bêtes\n{BEASTS}# the end".encode(),
        f"# Mes bêtes\n{BEASTS}".replace("\n", "\r\n").encode("utf-8-sig"),
    ],
)
def test_keep_only_appends(content):
    library = written(content, "beasts.toml")
    start(FIGHT, "add foe Rat count=2 hp=3 initiative=5", "hit rat1 1", "keep rat1")
    after = library.read_bytes()
    assert after.startswith(content)
    assert after.count(b"\r\n") in (0, after.count(b"\n"))
    assert tomllib.loads(after.decode("utf-8-sig"))["foe"][1] == {"name": "Rat", "hp": 3}


@pytest.mark.parametrize(
    "content",
    [BEASTS, 'library = "beasts.toml"\n', ZOMBIES, "[[foe]\n", 'foe = [{ name = "Rat" }]\n'],
    ids=["has it", "its library has it", "another game", "broken", "in brackets"],
)
def test_keep_refuses_and_leaves_the_file(content):
    written(BEASTS, "beasts.toml")
    library = written(content, "mine.toml")
    session = start(MARA, "add foe Imp hp=2")
    assert "mine.toml" in refusal_of(session.run, "keep imp in mine.toml")
    assert library.read_text("utf-8") == content


def test_keep_starts_a_bestiary_with_the_skills():
    start(ZOMBIES, "keep walker")
    session = start('system = "fnz"\nlibrary = "bestiary.toml"\n', "add foe Walker", "roll walker gnaw")
    assert sheet(session, "Walker").ap == 20


@pytest.mark.parametrize("added", ["foe Imp hp=2", "boss Imp cap=5", "vehicle Imp hp=2"])
def test_keep_adds_nobody_to_a_party_file(added):
    written(MARA, "crew.toml")
    start('party = "crew.toml"\n', f"add {added}", "keep imp in crew.toml")
    assert list(Session.start(scenario.load(Path("fight.toml"))).encounter.sheets) == ["Mara"]


@pytest.mark.parametrize(("boss_is_above", "hp"), [(True, 9), (False, 4)])
def test_like_takes_a_boss_of_the_file_before_the_librarys_only_if_it_is_above(boss_is_above, hp):
    written(BEASTS, "beasts.toml")
    entries = ['[[foe]]\nname = "Twin"\nlike = "Imp"\n', '[[boss]]\nname = "Imp"\nhp = 9\ncap = 5\n']
    text = FIGHT + "".join(reversed(entries) if boss_is_above else entries)
    assert start(text).encounter.sheets["Twin"].hp == hp
