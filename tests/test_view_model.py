"""The view model is plain data, and the core under it knows no game."""

import ast
import re

import msgspec
import pytest

from gmdash.core.text.language import ENGLISH, FRENCH
from gmdash.core.text.message import plain
from gmdash.present.model import Attention, Fight, LogLine
from gmdash.present.presenter import Presenter
from gmdash.session.feed import Feed, PlayersFeed
from gmdash.storage.journal import Journal
from tests.support import random_play
from tests.support.play import ROOT, SKIRMISH, presenter, random_session, start, view_model

GAMES_WORDS = re.compile(
    "(rush|fire|burn|burning|douse|cap|wound|wounded|scene|armour|hp|ap|espoir|surprise|madness"
    "|explosion|explode|exploded|medic|duel|survival|ordeal|luck|concept|weakness|dodge|parry|skill"
    "|bojeu|fu|fnz)(e?s)?"
)


@pytest.mark.parametrize("players", [False, True], ids=["GM", "players"])
@pytest.mark.parametrize("system", random_play.SYSTEMS)
def test_it_goes_through_json_unchanged(system, players):
    for seed, language in enumerate((ENGLISH, FRENCH)):
        for session in random_session(seed, system, 25):
            model = view_model(presenter(session, players=players, language=language))[:3]
            sent = msgspec.json.encode(model)
            assert msgspec.json.decode(sent, type=tuple[Fight, list[Attention], list[LogLine]]) == model


def test_two_languages_are_read_in_turn_from_one_feed():
    feed = Feed(start(SKIRMISH, "hit mara heavy").journal)
    english, french = Presenter(feed, ENGLISH), Presenter(feed, FRENCH)
    for shown, word in [(english, "wounds 3"), (french, "blessures 3")] * 2:
        assert word in map(plain, shown.sheet(1, "Mara").facts)
        assert word in plain(shown.log(1)[0].words)


@pytest.mark.parametrize(
    ("system", "kinds"),
    [
        (
            "bojeu",
            {
                "Smoke on the Glass Road": "title",
                "Forty tonnes": "story",
                "Dousing (f)": "note",
                "Round 2": "heading",
                "A Torcher fumbles": "event",
                "Pim vs Duke": "",
            },
        ),
        ("fu", {"Le phare": "title", "Les naufrageurs": "note", "Round 1": "heading", "Éloi, luck": ""}),
        ("fnz", {"Night shift": "title", "A grab": "note", "The sprinklers": "event", "Noor, dodge": ""}),
    ],
)
def test_the_log_lines_of_released_journals_get_their_kinds(system, kinds):
    with Journal.read(ROOT / f"tests/samples/{system}.v1.jsonl") as journal:
        for feed in (Feed(journal), PlayersFeed(journal)):
            shown = Presenter(feed, ENGLISH)
            lines = {plain(line.words): line.kind for n in range(feed.last + 1) for line in shown.log(n)}
            assert all((kind == "turn") == text.endswith(" to play") for text, kind in lines.items())
            assert lines["Kept for the record."] == "story"
            for opening, kind in kinds.items():
                found = {found for text, found in lines.items() if text.startswith(opening)}
                assert found == {kind} or (feed.for_players and not found), opening


def identifiers(tree):
    for node in ast.walk(tree):
        for field in ("id", "attr", "name", "arg", "asname", "module"):
            if isinstance(name := getattr(node, field, None), str):
                yield name


def test_no_identifier_in_the_core_names_a_games_rule():
    found = set()
    for path in (ROOT / "gmdash/core").rglob("*.py"):
        for name in (path.stem, *identifiers(ast.parse(path.read_text("utf-8")))):
            words = re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)
            if any(GAMES_WORDS.fullmatch(word.lower()) for word in words):
                found.add(f"{path.name}: {name}")
    assert not found
