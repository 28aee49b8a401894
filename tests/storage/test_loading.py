"""What a scenario's keys come to, with a party file or a party that comes along."""

from pathlib import Path

import pytest

from gmdash.core.model.encounter import Event
from gmdash.storage import scenario, writer
from tests.support.play import refusal_of, written

TRIO = "[[foe]]\nname = 'A'\n[[foe]]\nname = 'B'\ninitiative = 5\n[[foe]]\nname = 'C'\ninitiative = 9\n"
CREW = "[[character]]\nname = 'Ada'\nhp = 5\n[[vehicle]]\nname = 'Van'\nhp = 8\ndriver = 'Ada'\n"


def load(text, name="fight.toml", **options):
    return scenario.load(written(text, name), **options)


def test_the_top_of_a_file():
    setting = load("title = 'T'\nintro = 'I'\nnotes = 'N'").setting
    assert (setting.title, setting.secret_title, setting.intro, setting.notes) == ("T", False, "I", "N")
    assert (setting.source, setting.party_file) == (str(Path("fight.toml").resolve()), None)
    untitled = load("", "the  ford.toml")
    assert (untitled.setting.title, untitled.setting.secret_title) == ("the ford", True)
    assert (untitled.round, untitled.stage, untitled.turn) == (1, 1, None)


@pytest.mark.parametrize(
    ("play", "order", "turn", "acted"),
    [
        ("", "CBA", "C", ""),
        ("order = ['a', 'c', 'b']\nacted = ['a']", "ACB", "C", "A"),
        ("order = ['b', 'a']\nturn = 'a'", "CBA", "A", ""),
        ("turn = ''", "CBA", None, ""),
    ],
)
def test_where_play_stands_is_read_and_written_back(play, order, turn, acted):
    fight = load(f"{TRIO}[rules]\ndice = 'table'\n[play]\nround = 3\nscene = 2\n{play}")
    for read in (fight, load(writer.dumps(fight))):
        assert (read.order, read.turn, read.acted) == (tuple(order), turn, tuple(acted))
        assert (read.round, read.stage, read.rules.dice) == (3, 2, "table")


def test_a_save_writes_back_what_differs_and_the_state_spells_out_the_rest():
    text = (
        'title = "T"\nsecret_title = true\nsystem = "fnz"\nintro = """\nOne\nTwo"""\nnotes = "N"\n\n'
        '[[skill]]\nname = "Sailing"\n\n'
        '[[foe]]\nname = "A"\nskills = ["dodge", "Sailing"]\ncategories = { speed = 1, "sea legs" = 2 }\n\n'
        '[[event]]\nround = 2\ntext = "x"\npublic = true\ndo = ["say y"]\n\n[play]\nround = 1\n'
    )
    fight = load(text)
    assert fight.events == (Event(2, "x", True, ("say y",)),) and writer.dumps(fight) == text
    state = writer.state(fight)
    assert state["play"] == {"round": 1, "turn": "A", "order": ["A"], "acted": [], "scene": 1}
    assert (state["foe"][0]["count"], state["skill"][0]["level"], state["rules"]["dice"]) == (1, 1, "app")


def test_text_that_is_not_copied_counts_once():
    assert load(f"[[foe]]\nname = 'A'\nnotes = '{chr(92) * 1_100_000}'").listed == ("A",)


def test_count_numbers_copies_and_groups_only_persons():
    fight = load(
        "[[foe]]\nname = 'Rat'\ncount = 2\n[[foe]]\nname = 'Cat'\n"
        + "[[vehicle]]\nname = 'Bike'\nhp = 4\ncount = 2"
    )
    assert fight.listed == ("Rat 1", "Rat 2", "Cat", "Bike 1", "Bike 2")
    assert [fight.sheets[name].group for name in ("Rat 2", "Cat")] == ["Rat", None]


def test_a_party_file_comes_first_and_its_vehicles_are_the_partys():
    Path("camp").mkdir()
    crew = written(
        "[[skill]]\nname = 'Sailing'\n[[character]]\nname = 'Ada'\n[[vehicle]]\nname = 'Van'",
        "camp/crew.toml",
    )
    fight = load(
        "system = 'fnz'\nparty = 'camp\\crew.toml'\n[[skill]]\nname = 'sailing'\nlevel = 3\n"
        "[[character]]\nname = 'Bo'\n[[vehicle]]\nname = 'Bus'"
    )
    assert fight.listed == ("Ada", "Bo", "Van", "Bus") and fight.setting.party_file == str(crew.resolve())
    assert [fight.sheets[name].side for name in ("Van", "Bus")] == ["party", "foes"]
    assert [(skill.name, skill.level) for skill in fight.definitions] == [("sailing", 3)]


def test_a_party_that_comes_along_replaces_its_namesakes_and_takes_the_new_seats():
    party = load(CREW)
    fight = load(
        "[[character]]\nname = 'ADA'\nhp = 1\n[[vehicle]]\nname = 'Bus'\nhp = 9\ndriver = 'Ada'", party=party
    )
    assert fight.listed == ("Ada", "Van", "Bus") and fight.sheets["Ada"].hp == 5
    assert [fight.sheets[name].driver for name in ("Van", "Bus")] == [None, "Ada"]
    refusal = refusal_of(load, "system = 'fu'", party=party)
    assert refusal == "fight.toml: this is for another game than the party's"
    assert "at most 1000 combatants" in refusal_of(load, "[[foe]]\nname = 'A'\ncount = 999", party=party)


@pytest.mark.parametrize(
    ("crew", "message"),
    [
        ("system = 'fu'", "fight.toml: party: crew.toml: this is for another game than the party's"),
        ("[[foe]]\nname = 'A'", 'crew.toml: foe: a party file cannot hold this; "save party" writes one'),
        ("[[character]]\nname = 'A'", 'crew.toml: character "A": missing key "hp"'),
    ],
)
def test_a_mistake_in_the_party_file_names_that_file(crew, message):
    written(crew, "crew.toml")
    assert refusal_of(load, "party = 'crew.toml'") == message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("party = 'fight.toml'", "party: a scenario cannot be its own party"),
        (TRIO + "[play]\norder = ['a', 'A']", 'play: order: the name "A" is used twice'),
        (CREW + "[play]\nacted = ['Adda']", 'play: acted: nobody is called "Adda"; did you mean "Ada"?'),
        (TRIO + "[play]\nacted = ['a']\nturn = 'a'", "play: turn: A has already acted this round"),
        (
            "[rules]\ntitle = 'x'",
            'rules: unknown key "title"; it belongs at the top of the file, before the first [table]',
        ),
        ("system = 'fnz'" + "\n[[skill]]\nname = 'S'" * 2, 'skill "S": the name "S" is used twice'),
        ("[[foe]]\nname = 'A'\n[[foe]]\nhp = 1", 'foe 2: missing key "name"'),
        ("foe = [1]", "foe 1: expected a table, not 1"),
        ("[[event]]\nround = 2\ntext = 'x'\ndo = 'next'", 'event 1: do "next": an event cannot do "next"'),
        (
            "[[foe]]\nname = 'A'\ncount = 1000\n[[foe]]\nname = 'B'\n[[foe]]",
            'foe "B": an encounter has at most 1000 combatants',
        ),
        (
            f"[[foe]]\nname = 'A'\ncount = 2\nnotes = '{'x' * 1_100_000}'",
            'foe "A": so many copies of this text would not fit in 2 MiB',
        ),
        ("a = 1\nb = [1,\n 2\n\n", "line 3: a bracket or a comma is missing: 2"),
        ("a = 1\nb = 1 2", "line 2: this is not valid TOML: b = 1 2"),
        ("a" + ".a" * 300 + " = 1", "a value is nested too deeply, or a number is too long"),
        ("a = " + "[" * 5000, "a value is nested too deeply, or a number is too long"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_refusal_says_where(text, message):
    assert refusal_of(load, text) == f"fight.toml: {message}"
