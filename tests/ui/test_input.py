"""Editing keys, pastes, the wheel and themes, from a real pseudo-terminal's bytes to what they do."""

import pytest

from gmdash.storage import places, settings
from gmdash.storage.journal import Journal
from tests.support.play import GMDASH, SKIRMISH, start, written
from tests.support.terminal import Terminal

UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
BACKSPACE, DELETE, CTRL_W, CTRL_U, CTRL_K = "\x7f", "\x1b[3~", "\x17", "\x15", "\x0b"
WHEEL_UP, WHEEL_DOWN = 64, 65


def playing(source=None, cols=120, rows=40):
    terminal = Terminal([GMDASH, "play", str(source or written(SKIRMISH))], cols, rows)
    terminal.wait_for("? help")
    return terminal


def commands_run(terminal, path=None):
    terminal.send("q")
    assert terminal.exit_status() == 0
    with Journal.read(path or places.sessions()[0]) as journal:
        return [journal.log_of(n).command for n in range(1, journal.cursor + 1)]


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def wheel(terminal, button, over):
    y, line = next((y, line) for y, line in enumerate(terminal.screen.display) if over in line)
    return f"\x1b[<{button};{line.index(over) + 1};{y + 1}M"


def test_the_delete_keys():
    with playing() as terminal:
        terminal.send(f":say one!{BACKSPACE}\r:say two!\x08\r:say three!{LEFT}{DELETE}\r")
        terminal.send(f":say four more{CTRL_W}\r:note{CTRL_U}say five\r:say six!!{LEFT}{LEFT}{CTRL_K}\r")
        terminal.send(f":say seven{pasted('👨‍👩‍👧🇫🇷')}{BACKSPACE * 2}\rh34{BACKSPACE}\r")
        said = [f"say {word}" for word in ("one", "two", "three", "four", "five", "six", "seven")]
        assert commands_run(terminal) == [*said, 'hit "Mara" 3']


@pytest.mark.parametrize("end", ["\n", "\r", "\r\n"])
def test_a_paste_of_several_lines_is_refused_and_no_paste_runs_by_itself(end):
    with playing() as terminal:
        terminal.send(":say Hello" + pasted(f"say The door opens.{end}note Vetch is the traitor"))
        terminal.wait_for("Several lines cannot be pasted")
        terminal.send(pasted(f" there{end}") + "!\r")
        assert commands_run(terminal) == ["say Hello there!"]


def test_left_and_right_choose_the_list_that_up_and_down_move_in():
    """Only the party's list holds its vehicle, and only the initiative's holds foes."""
    with playing() as terminal:
        terminal.send(f"{LEFT}{DOWN}{DOWN}h1\r{RIGHT}{DOWN}{DOWN}h1\r")
        assert commands_run(terminal) == ['hit "Tanker" 1', 'hit "Raider 1" 1']


def test_the_wheel_moves_in_the_list_under_it_and_in_forms():
    with playing() as terminal:
        down, up = (wheel(terminal, button, over="Raider 2") for button in (WHEEL_DOWN, WHEEL_UP))
        terminal.send(f"{down * 3}h1\r{up}h1\rcdazed{down}2\r")
        assert commands_run(terminal) == ['hit "Raider 2" 1', 'hit "Raider 1" 1', 'cond "Raider 1" "dazed" 2']


def test_the_wheel_scrolls_the_log():
    with start(SKIRMISH, *(f"say line {n}." for n in range(60)), journal="j.jsonl"):
        pass
    with playing("j.jsonl") as terminal:
        terminal.wait_for("line 59.")
        up, down = (wheel(terminal, button, over="line 59.") for button in (WHEEL_UP, WHEEL_DOWN))
        terminal.send(up * 40)
        terminal.wait_for("line 0.")
        terminal.send(down * 40)
        terminal.wait_for("line 59.")


def theme_on(terminal):
    """Told from a name's letters and what is behind them."""
    terminal.settle(0.2)
    y, line = next((y, line) for y, line in enumerate(terminal.screen.display) if "Raider 2" in line)
    cell = terminal.screen.buffer[y][line.index("Raider 2")]
    letter, behind = (sum(bytes.fromhex(colour)) / 3 for colour in (cell.fg, cell.bg))
    assert abs(letter - behind) > 100
    return "light" if behind > letter else "dark"


@pytest.mark.parametrize(
    ("setting", "first", "other"), [("", "dark", "light"), ('theme = "light"', "light", "dark")]
)
def test_the_theme_follows_the_settings_and_its_key(setting, first, other):
    settings.settings_file().parent.mkdir()
    written(setting, settings.settings_file())
    with playing() as terminal:
        assert theme_on(terminal) == first
        for number, expected in enumerate((other, first)):
            terminal.send(f"T:say switch {number}\r")
            terminal.wait_for(f"switch {number}")
            assert theme_on(terminal) == expected


@pytest.mark.parametrize("lead", ["", "a"])
def test_wide_letters_show_whole_across_the_screen(lead):
    """One of the two leads puts a letter across any given column."""
    name = lead + "龍王子女山川田中村本"
    scenario = f'title = "{lead}{"天地" * 6}"\n[[character]]\nname = "{name}"\nhp = 5'
    with playing(written(scenario), cols=45, rows=20) as terminal:
        terminal.wait_for("天地" * 6)
        terminal.wait_for(f"{name} rolls d12")
        terminal.send(f":say {name}{name[-5:]}")
        terminal.wait_for(f":say {name}{name[-5:]}")
        terminal.send(f"\x01{DELETE}")
        terminal.wait_for(f":ay {name}{name[-5:]}")
