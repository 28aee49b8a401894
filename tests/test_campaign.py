"""The bundled campaign and bestiaries."""

import html
import json
import re
import tomllib

import pytest

from gmdash.storage import places, scenario, writer
from tests.support.play import gmdash, written

ENGLISH = ["dry-canal/1-towpath", "dry-canal/2-barges", "dry-canal/3-lock"]
FRENCH = ["canal-a-sec/1-halage", "canal-a-sec/2-peniches", "canal-a-sec/3-ecluse"]
LIBRARIES = [("bojeu-bestiary", "bojeu-bestiaire"), ("fnz-bestiary", "fnz-bestiaire")]
FILES = sorted([*places.BUNDLED.glob("libraries/*.toml"), *places.BUNDLED.glob("campaigns/*/*.toml")])
#: Keys whose values do not depend on the language.
FIXED_WORDS = {"system", "kind", "status", "side", "damage"}


def as_written(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def state_of(source):
    return json.loads(json.dumps(writer.state(scenario.load(places.locate(source)))))


def figures(value, key=None):
    """A state without its prose: of a name or a command, only the numbers remain."""
    if isinstance(value, dict):
        return {key: figures(item, key) for key, item in value.items()}
    if isinstance(value, list):
        return [figures(item, key) for item in value]
    if isinstance(value, str) and key not in FIXED_WORDS:
        return re.findall(r"[+-]?\d+", value)
    return value


def simulated(source, *options, fights=100):
    done = gmdash("simulate", source, "-n", fights, "--seed", 1, "--json", *options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def played(source, lines):
    """Returns the last state, and leaves evening.jsonl."""
    done = gmdash("run", source, "--journal", "evening.jsonl", "--json", script="\n".join(lines))
    assert done.returncode == 0, done.stdout
    assert "skipped" not in done.stdout
    return json.loads(done.stdout.splitlines()[-1])["state"]


def exported(*options):
    """Without Markdown's escapes, which would hide a leak from a search."""
    return html.unescape(gmdash("export", "evening.jsonl", *options).stdout.replace("\\", ""))


def named(state, kind):
    return {sheet["name"]: sheet for sheet in state[kind]}


def test_every_file_passes_check():
    done = gmdash("check", *FILES)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines() == [f"{path}: ok" for path in FILES]
    assert set(places.bundled_campaigns()) == {*ENGLISH, *FRENCH}


@pytest.mark.parametrize(("english", "french"), [*zip(ENGLISH, FRENCH, strict=True), *LIBRARIES])
def test_both_languages_have_the_same_figures(english, french):
    assert figures(state_of(english)) == figures(state_of(french))


@pytest.mark.parametrize(("english", "french"), list(zip(ENGLISH, FRENCH, strict=True)))
def test_both_languages_play_alike(english, french):
    ours = simulated(english, fights=25)
    theirs = simulated(french, fights=25)
    assert ours["rounds"] == theirs["rounds"]
    assert list(ours["death"].values()) == list(theirs["death"].values())


@pytest.mark.parametrize("source", [*ENGLISH, *FRENCH])
def test_no_foe_is_typed_twice(source):
    text = as_written(places.locate(source))
    for kind in ("foe", "boss", "vehicle"):
        for entry in text.get(kind, []):
            assert not {"weapon", "weapons", "cap"} & set(entry)
            assert "like" in entry or "hp" not in entry


@pytest.mark.parametrize(
    ("library", "foe", "skill"),
    [
        ("fnz-bestiary", "Chorister", "Wail"),
        ("fnz-bestiaire", "Choriste", "Hurler"),
    ],
)
def test_a_foe_brings_the_skill_that_its_library_defines(library, foe, skill):
    written(f'system = "fnz"\nlibrary = "{library}"\n[[foe]]\nname = "{foe}"\n')
    assert named(state_of("fight.toml"), "skill")[skill]["level"] == 2


@pytest.mark.parametrize(
    ("fights", "library", "rider", "bike", "corporal", "boss"),
    [
        (ENGLISH, "bojeu-bestiary", "Gadfly 2", "Bike 2", "Corporal Tithe", "The Lock Keeper"),
        (FRENCH, "bojeu-bestiaire", "Taon 2", "Moto 2", "Caporal Ladîme", "L'Éclusière"),
    ],
)
def test_an_evening(fights, library, rider, bike, corporal, boss):
    chase = ["hit odile heavy", "hit odile light", f'kill "{rider}"', f'board sabeth "{bike}" driver']
    chase += ["counter gap +3" if fights is ENGLISH else "counter écart +3"]
    # Ninon changes side as round 4 starts. A round has 7 turns, and 8 once the dogs are there.
    ambush = [f"open {fights[1]} with party", f'kill "{corporal}"', *["next"] * 22]
    lock = [f"open {fights[2]} with party", f'hit "{boss}" 2', f'hit "{boss}" 9']
    state = played(fights[0], [*chase, *ambush, *lock])

    odile = named(state, "character")["Odile"]
    assert (odile["armour"], odile["wounds"]) == (0, 2)
    assert named(state, "foe")["Ninon"]["side"] == "party"
    stolen = named(state, "vehicle")[bike]
    assert (stolen["side"], stolen["driver"]) == ("party", "Sabeth")
    assert named(state, "boss")[boss]["espoir"] == 1

    paths = [*map(places.locate, fights), places.locate(library)]
    paths.append(paths[0].parent / as_written(paths[0])["party"])
    notes = [note for path in paths for note in re.findall(r'^notes = "(.*)"', path.read_text("utf-8"), re.M)]
    secrets = [*notes, *(path.stem for path in paths), paths[0].parent.name, ".toml"]
    for options in ([], ["--recap"]):
        export = exported(*options)
        assert all(as_written(path)["title"] in export for path in paths[:3])
        assert [secret for secret in secrets if secret in export] == []
    assert notes[0] in exported("--gm")


@pytest.mark.parametrize("source", ENGLISH[:2])
def test_a_fresh_party_wins_the_first_two_fights(source):
    assert simulated(source)["win"]["chance"] >= 0.95


def test_the_boss_is_hard_but_fair():
    """A fresh party wins 80 to 97 times in 100, and each member dies 5 to 35 times."""
    report = simulated(ENGLISH[2], fights=200)
    assert 0.8 <= report["win"]["chance"] <= 0.97
    assert all(0.05 <= death["chance"] <= 0.35 for death in report["death"].values())


def test_a_battered_party_needs_its_rest():
    played(ENGLISH[1], ["set party armour 0", "set party hp 5", "save party tired.toml", "rest"])
    assert simulated(ENGLISH[2], "--party", "tired.toml")["win"]["chance"] < 0.5
    assert simulated(ENGLISH[2], "--party", "evening.jsonl")["win"]["chance"] > 0.75
