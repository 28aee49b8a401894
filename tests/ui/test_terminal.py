"""The installed program in a real pseudo-terminal."""

import signal
from pathlib import Path

import pytest

from gmdash.storage import places
from gmdash.storage.journal import Journal
from tests.support.play import GMDASH, SKIRMISH, gmdash, start, written
from tests.support.terminal import Terminal


def playing(*arguments, ready="? help", **options):
    terminal = Terminal([GMDASH, *map(str, arguments)], **{"cols": 80, "rows": 24} | options)
    terminal.wait_for(ready)
    return terminal


def latest():
    with Journal.read(places.sessions()[0]) as journal:
        return journal.state(journal.cursor)


def standing(kinds):
    return [
        sheet
        for sheet in latest().sheets.values()
        if sheet.kind in kinds and sheet.status in ("active", "waiting")
    ]


# A turn by keys alone. Esc closes whatever a refusal has left open.
TURNS = {"bojeu": "a\r\r\x1b:next\r", "fu": "r\rh2\r\x1bn", "fnz": "d\r\x1bh25\r\x1bn"}


@pytest.mark.parametrize("name", places.bundled())
def test_a_bundled_fight_is_played_to_its_end_with_a_kill_on_the_way(name):
    def play_a_turn(terminal, number):
        terminal.send(f"{TURNS[latest().system]}:say turn {number}.\r")
        terminal.wait_for(f"▎turn {number}.", quiet=0.01)

    with playing("play", name, "--seed", 3) as terminal:
        for number in range(3):
            play_a_turn(terminal, number)
        terminal.wait_for("? help")
        killed_at = latest()
    with playing("play") as terminal:
        terminal.send("uU")
        terminal.wait_for("Redone: say turn 2.")
        assert latest() == killed_at
        while standing({"character"}) and standing({"foe", "boss"}):
            play_a_turn(terminal, number := number + 1)
            assert number < 300
        terminal.send("q")
        assert terminal.exit_status() == 0


def test_a_hang_up_loses_nothing_and_frees_the_session():
    terminal = playing("play", written(SKIRMISH))
    terminal.send("hheavy\r")
    terminal.wait_for("W3")
    terminal.hang_up()
    assert terminal.process.wait(10) == -signal.SIGHUP
    assert gmdash("run", places.sessions()[0], script="undo").stdout == 'Undone: hit "Mara" heavy\n'


def test_accents_a_paste_and_keys_right_after_escape():
    with playing("play", written(SKIRMISH)) as terminal:
        terminal.send("h\x1b:say être naïf\r\x1b[200~nnn\x1b[201~h\x1bfh\x1bn")
        terminal.wait_for("Inès to play")
        assert (
            "être naïf" in terminal.text
            and "Mara catches fire" in terminal.text
            and latest().acted == ("Mara",)
        )


def test_resizing_from_tiny_to_huge():
    with playing("play", "convoy") as terminal:
        for columns, rows, text in ((20, 5, "Kestrel"), (300, 100, "to blow up"), (80, 24, "? help")):
            terminal.resize(columns, rows)
            terminal.settle(0.3)
            terminal.wait_for(text)
            assert (
                terminal.screen.display[-2].rstrip().endswith("╯") and terminal.screen.display[-2][-1] == "╯"
            )


@pytest.mark.parametrize(
    ("environment", "coloured"),
    [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "xterm", "COLORTERM": ""}, True)],
)
def test_colours(environment, coloured):
    with playing("play", "convoy", env=environment) as terminal:
        cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
        assert any((cell.fg, cell.bg) != ("default", "default") for cell in cells) == coloured
        assert "▌▸" in terminal.text


def test_replay_follows_a_growing_journal():
    with (
        start(SKIRMISH, "next", journal="j.jsonl") as session,
        playing("replay", "j.jsonl", ready="0/1") as terminal,
    ):
        terminal.send("\x1b[F")
        terminal.wait_for("● live")
        session.run("say Fresh news")
        terminal.wait_for("Fresh news")
        assert Path("j.jsonl").stat().st_mode & 0o777 == 0o600


def test_shell_habits_do_not_throw_a_line_away_or_roll_anything():
    with playing("play", written(SKIRMISH)) as terminal:
        terminal.send(":say one three\x1bbtwo \r:oops\x03n")
        terminal.wait_for("Inès to play")
        assert "one two three" in terminal.text and " vs " not in terminal.text


def test_sigterm_gives_the_terminal_back():
    with playing("play", "convoy") as terminal:
        terminal.process.terminate()
        assert terminal.exit_status() == 0 and not terminal.screen.cursor.hidden
