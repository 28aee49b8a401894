import json
import tomllib
from pathlib import Path

import jsonschema
import pytest

from gmdash.core.text.refusal import MAX_PROBLEMS, Problems
from gmdash.games import GAMES
from gmdash.storage import layout, places, scenario, writer
from gmdash.storage.journal import Journal
from tests.support.play import ROOT, SKIRMISH, english, refusal_of, start, written

SHIPPED = [*places.bundled().values(), *sorted((ROOT / "gmdash/games").glob("*/starter.*.toml"))]
SAMPLES = ROOT / "tests/samples"


def fits(text, system=None):
    return jsonschema.Draft7Validator(layout.schema(system)).is_valid(tomllib.loads(text))


def loaded(text):
    return writer.state(scenario.load(written(text)))


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + SKIRMISH,
        SKIRMISH.replace("\n", "\r\n"),
        SKIRMISH.replace("\n", "\r"),
        SKIRMISH.replace("Inès", "Ine\u0300s"),
        SKIRMISH.replace("hp = 10", 'HP = "10"').replace("hp = 8", "Hp = 8.0\nMax-HP = 8\narmor = 0"),
        SKIRMISH.replace("[[character]]", "[[Character]]").replace('"light"', '" LIGHT "'),
        SKIRMISH.replace("medic = true", '"Médic" = "yes"').replace('driver = "Mara"', 'driver = "mara "'),
        SKIRMISH.replace("hp = 40", "pv = 40\nfire = false"),
    ],
    ids=["BOM", "CRLF", "CR", "decomposed", "numbers", "case", "accents", "French"],
)
def test_files_as_people_type_them(typed):
    assert loaded(typed) == loaded(SKIRMISH)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            SKIRMISH.replace("hp = 10", "hp = 10\narmur = 1"),
            'character "Mara": unknown key "armur"; did you mean "armour"?',
        ),
        (
            SKIRMISH.replace("hp = 10", "hp = 1.5"),
            'character "Mara": hp: expected a whole number from 0 to 9999, not 1.5',
        ),
        (SKIRMISH.replace("hp = 10", 'hp = "1.000"'), 'not "1.000"'),
        (SKIRMISH.replace("hp = 10", "hp = true"), "not true"),
        (SKIRMISH.replace("hp = 10", ""), 'character "Mara": missing key "hp"'),
        (SKIRMISH.replace("hp = 10", "hp = 10\nHP = 9"), '"hp" and "HP" are the same key'),
        (SKIRMISH.replace("Inès", "ma-ra"), "differ only in case"),
        (SKIRMISH.replace("[[boss]]", "[boss]"), "write it as [[boss]]"),
        (SKIRMISH.replace("[[boss]]", "[[bosses]]"), 'did you mean "boss"?'),
        (SKIRMISH.replace('"Mara"', "“Mara”", 1), "line 4: use straight quotes"),
        (SKIRMISH.replace('"light"', "light"), "line 6: the value is missing, or is text without quotes"),
        (SKIRMISH.replace("true", "True"), "in lower case"),
        (SKIRMISH.replace("Skirmish", r"\u001b[2J"), "title: control character U+001B"),
        (SKIRMISH + 'passengers = "Mara"', "Mara already has a seat in Tanker"),
        (SKIRMISH + '[play]\nturn = "Tanker"', 'play: turn: nobody is called "Tanker"'),
        (SKIRMISH + '[[event]]\nround = 2\ntext = "x"\ndo = "secret save x"', 'an event cannot do "save"'),
        (SKIRMISH.encode("cp1252"), "save it as UTF-8"),
        (SKIRMISH.encode("utf-16"), "save it as UTF-8"),
        ("title = 'x'".encode("utf-16-le"), "save it as UTF-8"),
        (SKIRMISH.replace("[[character]]", "[[characters]]"), 'did you mean "character"?'),
        (SKIRMISH + 'system = "fu"', "it belongs at the top of the file"),
        (SKIRMISH + 'passengers = "Baron"', 'did you mean "The Baron"?'),
        (SKIRMISH + 'conditions = ["wet", "WET"]', "used twice"),
        ("[[boss]]\nname = 'A'", 'missing key "cap"'),
        ("[[foe]]\nname = 'A'\nconcept = 'x'", 'another game: system = "fu"'),
        ("system = 'fnz'\n[[foe]]\nname = 'A'\nskills = 'dodge, smash'", "write them as a list"),
        ("format = 2\nnovelty = 1", "format: format 2 needs a newer gmdash"),
        ("system = 'fu'\n[[foe]]\nname = 'A'\nhp = 3", 'unknown key "hp"'),
        ("system = 'fnz'\n[[foe]]\nname = 'A'\ncategories = {dexterty = 1}", 'did you mean "dexterity"?'),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_anything_else_is_refused_by_name(text, message):
    refusal = refusal_of(scenario.load, written(text))
    assert refusal.startswith("fight.toml: ") and message in refusal
    assert "\n" not in refusal, "one mistake makes one message"


def test_check_finds_every_problem_at_once():
    text = SKIRMISH.replace("hp = 10", "hp = -1\nweapn = 1").replace('driver = "Mara"', 'driver = "Marra"')
    text += """
        [[boss]]
        name = "Late"
        cap = 5
        arrives = 4
        [[event]]
        round = 2
        text = "x"
        do = ["add foe Scout", "hit scout 1", "douse tanker", "hit tanker light", "hit late 1", "brun mara"]
    """
    problems = refusal_of(scenario.load, written(text), rehearsing=True).splitlines()
    expected = ["hp: expected", '"weapon"?', '"Mara"?', "give an amount", "waiting until round 4", '"burn"?']
    assert len(problems) == len(expected)
    assert all(part in problem for part, problem in zip(expected, problems, strict=True))


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_what_ships_is_sound_and_fits_the_schema(path):
    encounter = scenario.load(path, rehearsing=True)
    for text in (path.read_text(encoding="utf-8"), writer.dumps(encounter)):
        for system in (None, *GAMES):
            assert fits(text, system) == (system in (None, encounter.system))


@pytest.mark.parametrize(
    ("system", "text"),
    [
        ("bojeu", "tittle = 'x'"),
        ("bojeu", "system = 'chess'"),
        ("bojeu", "[[character]]\nname = 'A'"),
        ("bojeu", "[[foe]]\nname = 'A'\nconcept = 'x'"),
        ("fu", "system = 'fu'\n[[foe]]\nname = 'A'\nhp = 1"),
        ("fnz", "system = 'fnz'\n[[foe]]\nname = 'A'\nboxes = 1"),
    ],
)
def test_the_schema_catches_mistakes(system, text):
    assert not fits(text) and not fits(text, system)


@pytest.mark.parametrize("system", [None, *GAMES])
def test_an_editor_finds_every_key_under_plain_properties(system):
    schema = layout.schema(system)
    jsonschema.Draft7Validator.check_schema(schema)
    assert '"allOf"' not in json.dumps(schema) and ('"if"' in json.dumps(schema)) == (system is None)
    for owner, key in {"bojeu": "hp", "fu": "concept", "fnz": "ap"}.items():
        assert (key in schema["properties"]["character"]["items"]["properties"]) == (system in (None, owner))


def test_a_games_schema_names_its_draft_and_wants_its_system():
    assert jsonschema.validators.validator_for(layout.schema("fu"), None) is jsonschema.Draft7Validator
    assert fits("", "bojeu") and not fits("", "fu") and not fits("system = 'fnz'", "fu")
    assert not fits("[foe]\nname = 'A'", "bojeu")


def test_a_save_is_told_by_its_play_table_even_before_anyone_acts():
    text = "[[foe]]\nname = 'A'\n[[event]]\nround = 2\ntext = 'x'\ndo = 'kill a'"
    start(text, "remove a", "save saved.toml")
    assert Path("saved.toml").read_text().endswith('do = ["kill a"]\n\n[play]\nround = 1\n')
    warnings = Problems()
    scenario.load(Path("saved.toml"), rehearsing=True, warnings=warnings)
    assert list(map(english, warnings.found)) == ['saved.toml: event 1: do "kill a": nobody is called "a"']


def test_a_save_with_too_many_warnings_to_list_is_still_sound():
    lines = [f"kill a{n}" for n in range(MAX_PROBLEMS + 1)]
    assert scenario.load(written(f"[[event]]\nround = 2\ntext = 'x'\ndo = {lines}\n[play]"), rehearsing=True)


def test_a_saved_file_reads_like_one_that_a_person_wrote():
    text = (
        'title = "T"\n\n[[character]]\nname = "A"\nhp = 4\n\n[[character]]\nname = "B"\nhp = 2\nmax_hp = 5\n'
    )
    start(text, "cond b slow 2 -1", "next", "save saved.toml")
    assert Path("saved.toml").read_text() == (
        f'{text}conditions = [{{ name = "slow", until = 2, modifier = -1 }}]\n\n[play]\nacted = ["A"]\n'
    )


@pytest.mark.parametrize("system", ["bojeu", "fu", "fnz"])
def test_the_samples_of_released_formats_open_whole(system):
    with Journal.read(SAMPLES / f"{system}.v1.jsonl") as journal:
        saved = scenario.load(SAMPLES / f"{system}.v1.toml")
        assert writer.state(journal.state(journal.cursor)) == writer.state(saved)
        assert (journal.cursor, journal.last, saved.round) == (10, 11, 2)
        assert "Kept for the record." in [english(fact.text) for fact in journal.log_of(1).facts]
