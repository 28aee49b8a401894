"""Files that people bring from elsewhere: those that are sound load, and the rest get one true message."""

import json
from pathlib import Path

import pytest

from gmdash.core.text.language import LANGUAGES
from gmdash.core.text.refusal import Refusal
from gmdash.storage import scenario, writer
from gmdash.storage.journal import is_journal
from gmdash.storage.scenario import encounter_in
from tests.support.play import SKIRMISH, refusal_of, sheet, start, written

ADA = "[[character]]\nname = 'Ada'\nhp = 5\n"
SEATED = "\n[[vehicle]]\nname = 'Van'\nhp = 9\ndriver = 'Ada'\n"
TRACKER = """
name = "Goblin ambush"
[[player]]
name = "Ada"
class = "Rogue"
race = "Elf"
ac = 15
hp = 20
init = 3
[[monster]]
name = "Goblin"
cr = 0.25
ac = 13
hp = 7
"""


def problems(text, name="fight.toml"):
    return refusal_of(encounter_in, written(text, name)).splitlines()


def test_toml_1_1_loads_and_is_saved_as_1_0():
    session = start(ADA + 'conditions = [{\n  name = "sl\\x6fw",  # why\n  until = 2,\n}]')
    assert 'conditions = [{ name = "slow", until = 2 }]\n' in writer.dumps(session.encounter)


def test_a_command_takes_toml_1_1():
    session = start(ADA, 'set ada conditions [{name="slow",until=2,}]')
    assert [(c.name, c.until) for c in sheet(session, "Ada").conditions] == [("slow", 2)]


@pytest.mark.parametrize(
    ("header", "meant"),
    [
        *((word, "character") for word in ("player", "Players", "pc", "heroes", "joueur", "joueurs", "PJs")),
        *((word, "character") for word in ("personnages", "characters", "charater", "party_members")),
        *((word, "foe") for word in ("monster", "monsters", "npc", "NPCs", "enemy", "enemies", "creature")),
        *((word, "foe") for word in ("monstre", "monstres", "pnj", "ennemis", "adversaires", "foes")),
    ],
)
def test_a_header_from_another_tracker(header, meant):
    text = f"[[{header}]]\nname = 'Ada'\nhp = 5\n[[{header}]]\nname = 'Bo'\nhp = 5{SEATED}"
    assert problems(text) == [f'fight.toml: unknown key "{header}"; did you mean "{meant}"?']


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name = 'Ambush'\n" + ADA, 'unknown key "name"; did you mean "title"?'),
        ("nom = 'Embuscade'", 'did you mean "title"?'),
        (ADA + "init = 3", 'character "Ada": unknown key "init"; did you mean "initiative"?'),
        (ADA.replace("hp", "health"), 'did you mean "hp"?'),
        (ADA.replace("hp = 5", "hit_points = 'many'"), 'did you mean "hp"?'),
        (ADA + "max_hp = 5\nhealth = 9", 'did you mean "hp"?'),
        (ADA.replace("name", "nmae") + SEATED, 'character 1: unknown key "nmae"; did you mean "name"?'),
        ("game = 'fu'\n[[character]]\nname = 'Ada'\nconcept = 'x'", 'did you mean "system"?'),
        ("[[event]]\nround = 1\ndescription = 'x'", 'did you mean "text"?'),
        ("[monster]\nname = 'Ada'" + SEATED, 'did you mean "foe"?'),
        ("[monsters.Ada]\nhp = 3" + SEATED, 'did you mean "foe"?'),
        (ADA + "[[player]]\nname = 'Bo'\nhp = 1" + SEATED + "passengers = 'Bo'", 'did you mean "character"?'),
        (ADA.replace("character", "party") + SEATED, "party: this names a party file; write each member as"),
        (ADA.replace("character", "combatants") + SEATED, "[[character]] for each of the party, and [[foe]]"),
    ],
)
def test_one_wrong_word_gets_one_hint(text, message):
    [problem] = problems(text)
    assert message in problem


def test_entries_under_a_wrong_header_are_still_checked():
    text = "name = 'x'\n[[player]]\nname = 'Ada'\nhp = 5\ninit = 2\n[[events]]\nround = 0\ntext = 'x'"
    ends = ['"title"?', '"character"?', '"event"?', '"initiative"?', "not 0"]
    assert all(problem.endswith(end) for problem, end in zip(problems(text), ends, strict=True))


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("key", ["race", "class", "xp", "ac", "level", "speed", "type", "damage", "spells"])
def test_no_guess_is_far_off(key, lang):
    with pytest.raises(Refusal) as refused:
        encounter_in(written(f"{ADA}{key} = 1"))
    [problem] = refused.value.worded(LANGUAGES[lang]).splitlines()
    assert "?" not in problem and "max_hp, wounds" in problem


def test_side_is_not_taken_for_hidden():
    assert "did you mean" not in problems(ADA + "side = 7")[0]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ph", "hp"),
        ("hpp", "hp"),
        ("fure", "fire"),
        ("wepn", "weapon"),
        ("cond", "conditions"),
        ("inititive", "initiative"),
        ("blesures", "wounds"),
    ],
)
def test_a_typo_still_gets_its_guess(typed, meant):
    assert problems(f"{ADA}{typed} = 1")[0].endswith(f'did you mean "{meant}"?')


def test_a_command_gets_the_same_hints():
    session = start(SKIRMISH)
    assert 'did you mean "initiative"?' in refusal_of(session.run, "set mara init 3")
    assert 'did you mean "The Baron"?' in refusal_of(session.run, "hit baorn 1")
    assert "did you mean" not in refusal_of(session.run, "hit banner 1")


@pytest.mark.parametrize(
    ("text", "looks"),
    [
        ('{"name": "Ambush", "monsters": []}', "JSON"),
        ("\ufeff\n" + json.dumps({"players": [{"name": "Ada"}]}, indent=2), "JSON"),
        (json.dumps([{"name": "Ada"}], indent=2), "JSON"),
        ('["Ada", "Bo"]', "JSON"),
        ("# Mine\nname: Ambush\nmonsters:\n  - name: Goblin\n", "YAML"),
        ("---\nname: Ambush\n", "YAML"),
        ("- name: Goblin\n  hp: 7\n", "YAML"),
        ('<?xml version="1.0"?>\n<encounter/>', "XML"),
        ("name;hp\nAda;5\n", "CSV"),
        ('[project]\nname = "x"\nversion = "1"\n', "another program's TOML"),
        ('title = "Blog"\nbaseURL = "x"\ntheme = "y"\npaginate = 3', "another program's TOML"),
        ('edition = "2021"\nmax_width = 100', "another program's TOML"),
        (TRACKER, "another program's TOML"),
        ('system = "dnd5e"\nformat = "v2"' + TRACKER, "another program's TOML"),
        (ADA + "ac = 1\ncr = 1\nxp = 1\nrace = 'x'\nclass = 'y'", "another program's TOML"),
    ],
)
def test_a_foreign_file_is_said_once_to_be_so(text, looks):
    [problem] = problems(text, "theirs")
    assert problem.startswith(f"theirs: this looks like {looks}") and "gmdash new" in problem


def test_another_trackers_file_keeps_its_hints():
    [problem] = problems(TRACKER)
    assert 'unknown keys: "class", "race", "ac", "cr"; gmdash says "title" for "name", "character"' in problem
    assert (
        '"a1", "a2", "a3", "a4", "a5", …; "gmdash' in problems("".join(f"a{n} = 1\n" for n in range(1, 7)))[0]
    )


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("zzz = 1", 1),
        ("title = 'x'\n[lighting]\nmood = 1", 1),
        ("title = 'x'\nauthor = 'y'\ndate = 1", 2),
        (ADA + "ac = 1\ncr = 1\nxp = 1\nrace = 'x'", 4),
        (SKIRMISH + "ac = 1\ncr = 1\nxp = 1\nrace = 'x'\nclass = 'y'", 5),
        ("system = 'bojeu'\n" + ADA + "ac = 1\ncr = 1\nxp = 1\nrace = 'x'\nclass = 'y'", 5),
        (ADA + "armour = 1\nfire = 0\nac = 1\ncr = 1\nxp = 1\nrace = 'x'\nclass = 'y'", 5),
        ("format = 1\na = 1\nb = 1\nc = 1", 3),
    ],
)
def test_a_few_strange_keys_are_listed_one_by_one(text, count):
    assert ['unknown key "' in problem for problem in problems(text)] == [True] * count


def test_a_slip_does_not_make_a_scenario_foreign():
    assert problems("title: Ambush\n" + ADA) == ["fight.toml: line 1: write key = value: title: Ambush"]
    assert "needs a newer gmdash" in problems("format = 2\na = 1\nb = 1\nc = 1")[0]
    forgetful = "[[skill]]\nname = 'S'\nlevel = 1\ncategory = 'c'\n" + ADA + "ap = 1\nmax_ap = 1\nskills = []"
    assert 'another game: system = "fnz"' in problems(forgetful)[-1]


def test_a_journal_is_known_under_any_name_even_if_damaged():
    start(SKIRMISH, journal="j.jsonl").journal.close()
    whole = Path("j.jsonl").read_bytes()
    for content in (whole, b"\xef\xbb\xbf" + whole, whole.replace(b"crc", b"xxx"), whole[:12]):
        assert is_journal(written(content, "copy.bak"))
    assert not is_journal(written('# {"crc":"0"', "copy.bak"))


def test_utf16_names_its_usual_cause_and_the_way_out():
    [problem] = problems(ADA.encode("utf-16"))
    assert all(part in problem for part in ("save it as UTF-8", "PowerShell", "UTF-16", "gmdash new -o"))


@pytest.mark.parametrize(
    ("entry", "clash"),
    [
        (ADA, 'the name "Ada" is used twice, in crew.toml and in fight.toml'),
        ("[[foe]]\nname = 'ADA'", "or punctuation, in crew.toml and in fight.toml"),
        ("[[foe]]\nname = 'Van'", 'the name "Van" is used twice, in fight.toml and in crew.toml'),
    ],
)
def test_a_name_in_two_files_names_both(entry, clash):
    written(ADA + SEATED, "crew.toml")
    [problem] = problems(f"party = 'crew.toml'\n{entry}")
    assert clash in problem


def test_a_name_twice_in_one_file():
    assert refusal_of(scenario.load, written(ADA * 2)).endswith('name: the name "Ada" is used twice')
