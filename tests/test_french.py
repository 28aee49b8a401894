import re

import pytest

from gmdash.core.text.language import FRENCH
from gmdash.core.text.refusal import Refusal
from gmdash.core.text.vocabulary import fold
from gmdash.session.feed import Feed
from tests.support import catalog
from tests.support.fights import UNDER_WAY
from tests.support.play import SKIRMISH, gmdash, log_of, start, written


def slots(text):
    return set(re.findall(r"\{(\w+)", text))


def test_every_message_is_translated_and_compiled():
    french, compiled = catalog.french(), FRENCH.catalog
    for message in filter(lambda message: message.id, catalog.messages()):
        entry = french.get(message.id, message.context)
        assert entry and entry.string and all(entry.string), f"untranslated: {message.id}"
        if message.context:
            assert compiled.pgettext(message.context, message.id) == entry.string
        elif message.pluralizable:
            assert list(map(slots, entry.string)) == list(map(slots, message.id))
        else:
            assert compiled.gettext(message.id) == entry.string, "run: python -m tests.support.catalog"
            assert slots(entry.string) == slots(message.id) - {"number_type"}


def test_every_word_that_is_shown_can_be_typed_and_means_one_thing():
    for words in catalog.vocabularies():
        for word in words:
            assert {words.find(spelling) for spelling in words.spellings(word)} == {word}
            assert {words.find(fold(spelling).upper()) for spelling in words.spellings(word)} == {word}


def test_one_journal_reads_in_either_language():
    session = start(SKIRMISH)
    assert log_of(session, "hit mara heavy") == ["Mara wounds 3 (heavy 3)"]
    assert [FRENCH.plain(entry.text) for entry in Feed(session.journal).log(1)] == [
        "Mara blessures 3 (lourdes 3)"
    ]
    with pytest.raises(Refusal) as refused:
        session.run("hit zed 1")
    assert refused.value.worded(FRENCH) == "personne ne s'appelle « zed »"


@pytest.mark.parametrize("system", UNDER_WAY)
def test_no_output_shows_a_message_unworded(system):
    text, lines = UNDER_WAY[system]
    written(text), written("tittle = 'x'\n[[foe]]\nhp = 'y'", "bad.toml")
    script = "\n".join([*lines, "hit zed 1", "undo", "save fight.toml", "save"])
    commands = [
        "run fight.toml --journal j.jsonl --keep-going",
        *("show j.jsonl", "show j.jsonl --player", "export j.jsonl --gm", "check fight.toml bad.toml"),
        "simulate fight.toml --fights 3",
    ]
    if system == "bojeu":
        commands += [
            "run fight.toml --json --keep-going",
            "show missing.toml",
            "sessions",
            "schema",
            "--help",
        ]
    for command in commands:
        done = gmdash("--lang", "fr", *command.split(), script=script)
        said = done.stdout + done.stderr
        assert said and done.returncode != 2, (command, said)
        assert not re.search(r"Text\(|Span\(|template=|Traceback", said), (command, said)


def test_french_values_in_a_scenario():
    french = start(
        '[[boss]]\nname = "B"\ncap = 3\nweapon = "Légères"\nespoir = "acculé"\nstatus = "hors jeu"'
    )
    boss = french.encounter.sheets["B"]
    assert (boss.weapon, boss.espoir, boss.status) == ("light", 1, "out")


@pytest.mark.parametrize(
    ("arguments", "environment", "expected"),
    [
        (["--lang", "fr", "--help"], {}, "Affiche cette aide"),
        (["run", "--help", "--lang=fr"], {}, "Continuer après"),
        (["check", "fight.toml"], {"LANGUAGE": "", "LC_ALL": "fr_CA.UTF-8"}, "clé inconnue"),
        (["check", "fight.toml", "--lang", "en"], {"LANGUAGE": "fr"}, "unknown key"),
        (["--lang", "fr", "show"], {}, "Il manque l'argument"),
    ],
)
def test_the_command_line_follows_the_option_then_the_locale(arguments, environment, expected, monkeypatch):
    written("tittle = 'x'")
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    done = gmdash(*arguments)
    assert expected in done.stdout + done.stderr
