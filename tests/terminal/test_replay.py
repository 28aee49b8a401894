import pytest

from gmdash.core.text.language import ENGLISH
from gmdash.present.playback import LONGEST
from gmdash.present.presenter import Presenter
from gmdash.session.feed import Feed
from gmdash.storage import recorder
from gmdash.storage.journal import Journal
from gmdash.terminal.replay import Replay
from tests.support.play import SKIRMISH, screen, start

ROUND = ["next"] * 4


@pytest.fixture
def session():
    return start(
        SKIRMISH,
        "hit mara light",
        "say Déjà vu",
        *ROUND,
        "say undone",
        "undo",
        "hit mara heavy",
        *ROUND,
        "say End",
    )


def positions(replay, *keys):
    visited = []
    for key in keys:
        replay.press(key)
        while replay.wait == 0:
            replay.tick()
        visited.append(replay.playback.position)
    return visited


def test_steps_and_rounds_either_way(session):
    replay = Replay(Presenter(Feed(session.journal), ENGLISH), live=False)
    keys = [
        "left",
        "right",
        "pagedown",
        "pagedown",
        "pagedown",
        "pageup",
        "pageup",
        "pageup",
        "5",
        "end",
        "home",
    ]
    assert positions(replay, *keys) == [0, 1, 6, 11, 12, 11, 6, 0, 6, 12, 0]


def test_the_panes_are_as_they_stood_without_what_was_undone(session):
    replay = Replay(Presenter(Feed(session.journal), ENGLISH), live=True)
    assert "8/10 W3" in (text := screen(replay.draw(100, 50))) and "undone" not in text
    positions(replay, "home", "right")
    assert "10/10 W2" in (text := screen(replay.draw(100, 50))) and "Déjà" not in text


def test_search_ignores_accents_and_wraps_around(session):
    replay = Replay(Presenter(Feed(session.journal), ENGLISH), live=True)
    assert positions(replay, "/", *"deja", "enter")[-1] == 2
    assert positions(replay, "/", *"wounds", "enter", "n", "N")[-3:] == [7, 1, 7]
    positions(replay, "/", *"zzz", "enter")
    assert 'no step mentions "zzz"' in screen(replay.draw(80, 24))


def test_playing_shortens_long_pauses_and_ends_live(monkeypatch):
    clock = iter(range(0, 10**6, 3600))
    monkeypatch.setattr(recorder, "_now", lambda: next(clock))
    session = start(SKIRMISH, "next", "next")
    replay = Replay(Presenter(Feed(session.journal), ENGLISH), live=False)
    assert replay.wait is None
    positions(replay, " ", "+")
    assert replay.wait == LONGEST / 2
    replay.tick()
    replay.tick()
    session.run("next")
    assert (replay.playback.position, replay.wait) == (3, None)


def test_damage_to_a_journal_being_followed_is_said(tmp_path):
    with start(SKIRMISH, "next", journal="j.jsonl"), Journal.read(tmp_path / "j.jsonl") as journal:
        with journal.path.open("a") as file:
            file.write("garbage\n")
        assert journal.catch_up() and not journal.catch_up()
        text = screen(Replay(Presenter(Feed(journal), ENGLISH), live=True).draw(80, 24))
        assert "line 3 is damaged" in text and "● live" not in text
