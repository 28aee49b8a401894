"""The installed program in a real pseudo-terminal."""

import os
import re
import signal
import sys
from pathlib import Path

import pytest

from gmdash.storage import places
from gmdash.storage.journal import Journal
from tests.support.play import GMDASH, SKIRMISH, gmdash, start, written
from tests.support.terminal import Terminal, until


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
    # The signal races with the end of input. A shell reports 129 for either.
    assert terminal.process.wait(10) in (-signal.SIGHUP, 129)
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
        for columns, rows, text in ((20, 5, "9/9"), (300, 100, "to blow up"), (80, 24, "? help")):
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


def test_control_sequences_and_bad_bytes_are_no_hotkeys():
    with playing("play", written(SKIRMISH), cols=120) as terminal:
        terminal.send(b"n\x1b[27u\x1b[57439u\x1b[1;129A\xe9\x1b[M#\xe0u\x1b]11;rgb:u\x07\x1bP1$ru\x1b\\\x1b[")
        terminal.wait_for("Inès to play")
        terminal.send(b"57440u:say one two\x1b\x7f\x1b[1;5Dend \r")
        terminal.wait_for("▎end one")
        assert latest().acted == ("Mara",) and not re.search(rb"\x1b\[[>=]\d*u", terminal.output)
        terminal.send("\x1b[99;5u")
        assert terminal.exit_status() == 0


def test_a_click_and_a_lone_escape():
    with playing("play", "convoy") as terminal:
        x, before = terminal.screen.display[-1].index("? help"), terminal.text
        terminal.send(f"\x1b[<0;{x + 1};24M")
        until(terminal, lambda: terminal.text != before)
        terminal.send("\x1b")
        until(terminal, lambda: terminal.text == before)


def test_the_cursor_follows_the_caret():
    with playing("play", "convoy") as terminal:
        assert terminal.caret is None
        terminal.send(":say abc\x1b[D")
        until(terminal, lambda: terminal.caret and terminal.before_caret.endswith("say ab"))
        terminal.send("\r")
        until(terminal, lambda: terminal.caret is None)


@pytest.mark.parametrize("name", ["linux", "vt100"])
def test_a_plainer_terminal_gets_only_its_own_colours(name):
    with playing("play", "convoy", env={"TERM": name, "COLORTERM": ""}) as terminal:
        assert bool(terminal.colour_codes) == (name == "linux") and not terminal.colour_codes & {38, 48}


def test_textual_prints_rows_as_the_canvas_spells_them():
    """`PrintedRow` counts on Textual calling `render` on a whole row."""
    with playing("play", "convoy") as terminal:
        assert b"Party" in terminal.output and b"\x1b[0m" not in terminal.output


def test_a_key_sends_only_what_it_changes():
    with playing("play", "convoy") as terminal:
        terminal.send(":say a")
        until(terminal, lambda: terminal.caret and terminal.before_caret.endswith("say a"))
        terminal.output.clear()
        terminal.send("z")
        until(terminal, lambda: terminal.caret and terminal.before_caret.endswith("say az"))
        assert b"Party" not in terminal.output and len(terminal.output) < 1000


def stall(terminal):
    """Have it write far more than a pty holds, with nobody reading."""
    for number in range(1, 16):
        terminal.send(f"T:say {number}.\r")
        until(None, lambda: steps() == number)  # noqa: B023


def steps():
    with Journal.read(places.sessions()[0]) as journal:
        return journal.cursor


@pytest.mark.parametrize("end", [lambda gm: gm.process.terminate(), lambda gm: gm.send("q")])
def test_a_terminal_that_stops_reading_holds_up_no_ending(end):
    with playing("play", "convoy", cols=250, rows=80) as terminal:
        stall(terminal)
        end(terminal)
        assert terminal.process.wait(10) == 0 and terminal.echoes
        assert gmdash("run", places.sessions()[0], script="undo").stdout == "Undone: say 15.\n"


def test_a_terminal_that_reads_again_catches_up():
    with playing("play", "convoy", cols=250, rows=80) as terminal:
        stall(terminal)
        until(terminal, lambda: "▎15." in terminal.text)


def test_a_terminal_that_closes_under_nohup_ends_it():
    with Terminal(["sh", "-c", 'trap "" HUP; exec "$0" play convoy', GMDASH]) as terminal:
        terminal.wait_for("? help")
        terminal.hang_up()
        assert terminal.process.wait(10) == 129


def broken(method, body):
    """gmdash, with a bug in one method of its app."""
    code = f"import time, gmdash.cli, gmdash.ui.app as a; a.Gmdash.{method} = lambda *_: {body}"
    terminal = Terminal([sys.executable, "-c", f"{code}; gmdash.cli.main()", "play", "convoy"])
    terminal.wait_for("? help")
    return terminal


def test_a_crash_gives_the_terminal_back_and_fails():
    with broken("_press", "1 / 0") as terminal:
        terminal.send("n")
        assert terminal.exit_status() == 1 and terminal.echoes


def test_sigterm_ends_an_app_that_is_stuck():
    with broken("_press", "(open('stuck', 'w'), time.sleep(600))") as terminal:
        terminal.send("n")
        until(terminal, Path("stuck").exists)
        terminal.process.terminate()
        assert terminal.exit_status() == 143 and terminal.echoes and terminal.caret


def test_a_suspended_dashboard_gives_the_terminal_back_and_repaints_on_its_return():
    with playing("play", "convoy") as terminal:
        before = terminal.text
        terminal.process.send_signal(signal.SIGTSTP)
        os.waitpid(terminal.process.pid, os.WUNTRACED)
        until(terminal, lambda: terminal.echoes and terminal.caret)
        terminal.screen.reset()
        terminal.process.send_signal(signal.SIGCONT)
        until(terminal, lambda: terminal.text == before)
        assert not terminal.echoes and terminal.caret is None
        terminal.send("q")
        assert terminal.exit_status() == 0 and terminal.echoes
