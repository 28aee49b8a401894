"""No way out shows players a secret."""

import json
import re

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmdash.core.model.players import players_view
from gmdash.core.schema.entries import keys_of
from gmdash.core.text.language import ENGLISH
from gmdash.export.markdown import account
from gmdash.export.players_state import players_state
from gmdash.games import GAMES
from gmdash.present.presenter import Presenter
from gmdash.session.feed import Feed, PlayersFeed
from gmdash.terminal.replay import Replay
from gmdash.ui.players import PlayersPreview
from tests.support import random_play
from tests.support.play import SKIRMISH, random_session, screen, start, summary_of, view_model

# The markers, a foe's figure as it wears down, and the scenario's file name.
ALWAYS_SECRET = re.compile(r"SECRET|\b7[67]\d\d\b|fight\.toml|^#? ?fight\b|\"fight\"", re.M)


def ways_out(session):
    view, feed = players_view(session.encounter), PlayersFeed(session.journal)
    yield repr(view)
    yield msgspec.json.encode(view_model(Presenter(feed, ENGLISH))).decode()
    yield json.dumps(players_state(view), ensure_ascii=False)
    yield "\n".join(summary_of(session, players=True))
    yield screen(PlayersPreview(Presenter(feed, ENGLISH), "p").draw(170, 40))
    yield screen(Replay(Presenter(feed, ENGLISH), live=True).draw(100, 40))


def told(session):
    return "".join(account(Presenter(PlayersFeed(session.journal), ENGLISH)))


def mentions(name, text):
    return re.search(rf"{re.escape(name)}(?![\d\w]| \d)", text)


@settings(max_examples=30)
@given(seed=st.integers(0, 10**6), system=st.sampled_from(random_play.SYSTEMS))
def test_no_marker_gets_out(seed, system):
    ever_seen = set()
    for step, session in enumerate(random_session(seed, system, 60, marked=True)):
        sheets = session.encounter.sheets
        ever_seen |= {
            name
            for n in {0, session.journal.cursor}
            for name, s in session.journal.state(n).sheets.items()
            if s.visible
        }
        never_seen = [name for name in sheets if name not in ever_seen]
        for text in (*ways_out(session), told(session)) if step % 4 == 0 else ():
            assert not ALWAYS_SECRET.search(text), text
            assert not [name for name in never_seen if mentions(name, text)], text
        for name in (name for name, sheet in sheets.items() if not sheet.visible):
            assert not mentions(
                name, json.dumps(players_state(players_view(session.encounter)), ensure_ascii=False)
            )
    assert ALWAYS_SECRET.search("".join(account(Presenter(Feed(session.journal), ENGLISH))))


@pytest.mark.parametrize("system", random_play.SYSTEMS)
def test_the_view_model_of_every_step_holds_markers_for_the_gm_alone(system):
    *_earlier, session = random_session(1, system, 60, marked=True)
    for feed in (Feed(session.journal), PlayersFeed(session.journal)):
        for position in range(feed.last + 1):
            sent = msgspec.json.encode(view_model(Presenter(feed, ENGLISH), position)).decode()
            assert bool(ALWAYS_SECRET.search(sent)) != feed.for_players, sent


def test_selecting_someone_hidden_tells_the_players_view_model_nothing():
    shown = Presenter(PlayersFeed(start(SKIRMISH, "hide baron").journal), ENGLISH)
    assert shown.attention(shown.feed.last, ["The Baron"]) == shown.attention(shown.feed.last, ["Nobody"])


def test_a_reveal_exposes_no_earlier_step_or_line():
    session = start(
        SKIRMISH,
        "secret add foe Sniper hp=3",
        "attack mara by sniper =9",
        "apply",
        "cond sniper aiming",
        "reveal sniper",
    )
    feed = PlayersFeed(session.journal)
    assert feed.last == 2, "the start, Mara's wound and the reveal"
    assert all("Sniper" not in repr((feed.view(n), feed.log(n))) for n in range(feed.last))
    assert [line for line in told(session).partition("## How")[0].splitlines() if "Sniper" in line] == [
        "- Sniper appears"
    ]


def test_a_foe_shows_a_word_and_its_rolls_show_the_die_and_outcome():
    session = start(SKIRMISH, "hit baron heavy", "roll raider1 +3 =5 -- to flee")
    assert players_state(players_view(session.encounter))["boss"][0]["health"] == "hurt"
    assert "- Raider 1: \\[5\\] → success\n" in told(session)


def test_a_secret_cap_shows_neither_its_figure_nor_odds():
    session = start(SKIRMISH, "set baron secret_cap yes", "surprise -1", "roll mara +1 vs =9")
    assert "- Mara vs The Baron: \\[9\\] → success\n" in told(session)
    for text in (*ways_out(session), told(session)):
        assert not re.search(r"(?i)cap\W+8|beat|\d%|surprise", text), text


def test_a_secret_condition_cannot_be_read_off_a_roll():
    session = start(SKIRMISH, "secret cond mara cursed -3", "roll mara +1 =9")
    assert "- Mara: \\[9\\] → success\n" in told(session)


def test_a_file_name_stays_secret_through_a_save():
    start("[[character]]\nname = 'A'\nhp = 1", "save copy.toml")
    reopened = start("first-fight", "open copy.toml")
    assert reopened.encounter.setting.title == "fight"
    assert players_view(reopened.encounter).setting.title == ""


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_key_is_private_until_it_is_named(game):
    for sheet in game.sheets.values():
        assert set(sheet.SHOWN) < set(keys_of(sheet))
        assert not set(sheet.SHOWN) & {"notes", "hidden", "arrives", "group", "cap"}


def test_a_secret_condition_replaces_a_public_one_and_a_hidden_healer_is_not_hinted_at():
    session = start(SKIRMISH, "cond mara cursed", "secret cond mara cursed", "hide ines", "heal mara by ines")
    assert players_view(session.encounter).sheets["Mara"].conditions == ()
    assert "healed" not in told(session)


def test_a_secret_open_shows_nothing_new():
    view = players_view(start(SKIRMISH, "secret open convoy").encounter)
    assert (view.setting.title, view.setting.intro, view.events, view.listed) == ("", None, (), ())


def test_the_carry_does_not_give_away_a_secret_caps_toggles():
    session = start(SKIRMISH, "surprise -1", "roll vs =12")
    assert players_view(session.encounter).sheets["Mara"].carry == -1
    session.run("set baron secret_cap yes")
    assert players_view(session.encounter).sheets["Mara"].carry == 0
