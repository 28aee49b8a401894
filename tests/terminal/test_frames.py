"""Every page fills its terminal exactly, whatever the size, the language and the text."""

import pyte
import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from gmdash.core.text.language import ENGLISH, LANGUAGES
from gmdash.core.text.message import CONTROL, Span, plain
from gmdash.present.presenter import Presenter
from gmdash.session.feed import Feed, PlayersFeed
from gmdash.storage import places
from gmdash.terminal.lines import wrap
from gmdash.terminal.output import Terminal
from gmdash.terminal.replay import Replay
from gmdash.ui.dashboard import Dashboard
from gmdash.ui.home import Launcher
from gmdash.ui.preferences import Preferences
from tests.support import random_play
from tests.support.play import SKIRMISH, presenter, random_session, screen, start

SIZES = [(20, 5), (40, 12), (59, 30), (60, 14), (80, 24), (81, 25), (120, 40), (156, 15), (300, 100)]
AWKWARD = "[b]Bob[/x] {0} 龍🐉e\u0301 \\ $& <i>"
DIALOG_KEYS = ["h", "H", "r", "d", "a", "A", "c", ":", "E", "ctrl+p", "ctrl+o", "?", "p", "tab", "U"]


def awkward_scenario(system):
    long = f"{AWKWARD}\n\t" + "mot " * 3000 + "x" * 3000
    own = {
        "bojeu": {"hp": 9999, "fire": 2},
        "fu": {"concept": long, "boxes": 2},
        "fnz": {"skills": [AWKWARD], "ap": 9},
    }[system]
    person = {
        "notes": long,
        "player": AWKWARD,
        "conditions": [{"name": AWKWARD, "until": 5, "modifier": -9999}],
        **own,
    }
    return tomli_w.dumps({
        "title": long, "system": system, "intro": long, "notes": long,
        "character": [{"name": AWKWARD + "龍" * 40, **person}],
        "foe": [{"name": AWKWARD, "count": 30, "initiative": -9999, **person}],
        "event": [{"round": 2, "text": long, "public": True}],
    })  # fmt: skip


def assert_fills(page, sizes=SIZES):
    for width, height in sizes:
        frame = page.draw(width, height)
        assert [cell_len(plain(line)) for line in frame] == [width] * height, screen(frame)
        assert (
            not CONTROL.search(text := "".join(map(plain, frame))) and "\n" not in text and "\t" not in text
        )


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("system", ["bojeu", "fu", "fnz"])
def test_every_page_at_every_size(system, lang):
    language = LANGUAGES[lang]
    session = start(awkward_scenario(system), f"say {AWKWARD}", "rule dice table")
    dashboard = Dashboard(session, Preferences(language))
    assert "[b]Bob[/x] {0}" in screen(dashboard.draw(120, 40))
    for key in DIALOG_KEYS:
        dashboard.press(key)
        assert_fills(dashboard.opens or dashboard)
        dashboard.opens = None
        dashboard.press("escape")
    assert_fills(Replay(Presenter(PlayersFeed(session.journal), language), live=True))
    assert_fills(Launcher(Preferences(language)).home())


@given(
    seed=st.integers(0, 10**6),
    system=st.sampled_from(random_play.SYSTEMS),
    crowd=st.sampled_from([5, 10, 40]),
    language=st.sampled_from(list(LANGUAGES.values())),
    keys=st.lists(st.sampled_from([*DIALOG_KEYS, "down", "up", "left", "N", "pageup", "escape"]), max_size=5),
    sizes=st.lists(st.tuples(st.integers(8, 300), st.integers(1, 100)), min_size=3, max_size=3),
    small=st.tuples(st.integers(8, 70), st.integers(1, 20)),
)
def test_any_fight_fills_a_frame_of_any_size(seed, system, crowd, language, keys, sizes, small):
    *_earlier, session = random_session(seed, system, 15, size=crowd)
    sizes = [(8, 1), small, *sizes, (300, 100)]
    dashboard = Dashboard(session, Preferences(language))
    assert_fills(dashboard, sizes)
    for key in keys:
        dashboard.press(key)
    assert_fills(dashboard.opens or dashboard, sizes)
    assert_fills(Replay(presenter(session, players=True, language=language), live=True), sizes)


@pytest.mark.parametrize("name", places.bundled())
@pytest.mark.parametrize("lang", ["en", "fr"])
def test_nothing_of_a_bundled_fight_is_cut_short_at_80_by_24(name, lang):
    language = LANGUAGES[lang]
    session = start(name, "reveal all")
    dashboard = Dashboard(session, Preferences(language))
    for key in ("escape", "h", "r", "d", "A", "H", "c"):
        dashboard.press(key)
        assert "…" not in (text := screen(dashboard.draw(80, 24))), text
        dashboard.press("escape")


@given(st.lists(st.text("ab 龍\n:", max_size=12), max_size=6), st.integers(2, 30), st.integers(0, 4))
def test_wrapping_loses_nothing_but_spaces(texts, width, indent):
    rows = [plain(row) for row in wrap([Span(text) for text in texts], width, indent)]
    assert all(cell_len(row) <= width for row in rows)
    assert "".join("".join(rows).split()) == "".join("".join(texts).split())


def test_the_changes_sent_to_a_viewer_add_up_to_the_frame():
    session = start(SKIRMISH, *["roll", "hit baron 1", "next"] * 8)
    replay, terminal = Replay(Presenter(Feed(session.journal), ENGLISH), live=False), Terminal("dark")
    stream = pyte.Stream(display := pyte.Screen(90, 28))
    for key in ["right"] * 20 + ["pageup", "tab", "up", "end"]:
        replay.press(key)
        stream.feed(terminal.update(frame := replay.draw(90, 28)))
        assert "\n".join(display.display) == screen(frame)
    assert terminal.update(replay.draw(90, 28)) == ""
