"""Whatever is fed to a parser, it gives a result or a refusal. `conftest` fails a test that hits a bug."""

import io
import json
import tomllib
from contextlib import suppress
from random import Random

import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from gmdash.core.grammar.completion import completions
from gmdash.core.play.expressions import read_expression
from gmdash.core.text import names
from gmdash.core.text.language import ENGLISH
from gmdash.core.text.refusal import Refusal
from gmdash.core.text.vocabulary import fold
from gmdash.games import GAMES
from gmdash.present.presenter import Presenter
from gmdash.session.feed import Feed
from gmdash.session.session import Session
from gmdash.storage import scenario, writer
from gmdash.storage.journal import Journal
from gmdash.terminal.replay import Replay
from tests.support import random_play
from tests.support.play import SKIRMISH, random_session, start, written

WORDS = [
    *(verb for game in GAMES.values() for verb in game.commands if verb not in ("save", "open")),
    *[
        "mara",
        "inès",
        "0",
        "1",
        "truck",
        "party",
        "foes",
        "all",
        ".",
        ",",
        "@",
        '"',
        '""',
        "vs",
        "by",
        "--",
        "secret",
        "+1",
        "-2",
        "=3",
        "=0",
        "9999",
        "99999999999999999999",
        "²",
        "d6",
        "2d6",
    ],
    *[
        "light",
        "heavy",
        "concept",
        "zone",
        "miss",
        "handle",
        "long",
        "melee",
        "driver",
        "before",
        "public",
        "character",
        "foe",
        "boss",
        "vehicle",
        "roll",
    ],
    *[
        "hp=0",
        "hp=5",
        "cap=3",
        "count=2",
        "name",
        "hp",
        "status",
        "dead",
        "none",
        "arrives",
        "conditions",
        "[",
        "{",
        "categories",
        "passengers",
        "skills",
        "tier=",
    ],
]
words = st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=6).map(" ".join)
lines = st.tuples(st.sampled_from(WORDS[:60]), words).map(" ".join)
systems = st.sampled_from(random_play.SYSTEMS)
scalars = (
    st.integers(-(2**63), 2**63 - 1)
    | st.integers(-1, 3)
    | st.floats()
    | st.booleans()
    | st.dates()
    | st.sampled_from(WORDS)
    | st.text()
)
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=3),
    max_leaves=4,
)


@settings(max_examples=150)
@given(systems, st.lists(lines, min_size=10, max_size=20))
def test_commands(system, script):
    session = start(random_play.scenario(Random(1), system))
    for line in script:
        assert 0 <= completions(line, session.encounter, session.game, ENGLISH)[0] <= len(line)
        with suppress(Refusal):
            session.preview(line)
            session.run(line)
    saved = scenario.load(written(writer.dumps(session.encounter)))
    assert writer.state(saved) == writer.state(session.encounter)


@settings(max_examples=300)
@given(st.text("0123456789dD+- −xkhl!%", max_size=20))
def test_dice_expressions(text):
    with suppress(Refusal):
        handfuls = read_expression(text).handfuls
        assert 1 <= sum(handful.count_thrown for handful in handfuls) <= 100
        assert all(1 <= handful.sides <= 1000 for handful in handfuls)


@settings(max_examples=200)
@given(st.text(min_size=1, max_size=12))
def test_any_name_that_loads_can_be_named(name):
    with suppress(Refusal):
        session = start(tomli_w.dumps({"character": [{"name": name, "hp": 5}]}))
        [loaded] = session.encounter.order
        assert fold(loaded)
        try:
            session.run(f"hit {names.quoted(loaded)} light")
        except Refusal as refusal:
            raise AssertionError(str(refusal)) from None


@settings(max_examples=250)
@given(systems, st.integers(0, 10**6), values)
def test_scenarios_with_one_value_replaced(system, seed, value):
    rng = Random(seed)
    document = json.loads(json.dumps(writer.state(start(random_play.scenario(rng, system, 5)).encounter)))
    table = rng.choice(
        [
            document,
            document["play"],
            document["rules"],
            *(e for v in document.values() if isinstance(v, list) for e in v),
        ]
    )
    table[rng.choice(list(table))] = value

    def without_nulls(node):
        if isinstance(node, dict):
            return {key: without_nulls(item) for key, item in node.items() if item is not None}
        return list(map(without_nulls, node)) if isinstance(node, list) else node

    try:
        encounter = scenario.load(written(tomli_w.dumps(without_nulls(document))), rehearsing=True)
    except Refusal as refusal:
        assert "fight.toml" in str(refusal) or "party" in str(refusal)
    else:
        assert tomllib.loads(writer.dumps(Session.start(encounter).encounter))


@settings(max_examples=200)
@given(st.integers(0, len(SKIRMISH)), st.integers(0, 5), st.binary(max_size=4))
def test_scenarios_with_bytes_replaced(at, cut, junk):
    text = SKIRMISH.encode()
    try:
        assert scenario.load(written(text[:at] + junk + text[at + cut :])).system == "bojeu"
    except Refusal as refusal:
        assert str(refusal).startswith("fight.toml: ")


@settings(max_examples=150)
@given(st.floats(0, 1), st.integers(0, 300), st.binary(max_size=4))
def test_journals_with_bytes_replaced(where, cut, junk):
    *_earlier, session = random_session(1, "bojeu", 15)
    whole = session.journal._file.getvalue()
    at = int(where * len(whole))
    try:
        journal = Journal(io.BytesIO(whole[:at] + junk + whole[at + cut :]))
    except Refusal as refusal:
        assert "line" in str(refusal) or "newer" in str(refusal)
    else:
        assert journal.state(0) == session.journal.state(0)
        assert len(Replay(Presenter(Feed(journal), ENGLISH), live=True).draw(80, 24)) == 24
