"""A viewer's terminal: keys from its bytes, and the fewest bytes that bring it to a new frame."""

import re

from gmdash.render.lines import Frame, width_of
from gmdash.render.theme import ansi

# The alternate screen, without cursor or line wrap; and back.
ENTER, LEAVE = "\x1b[?1049h\x1b[?25l\x1b[?7l", "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"
SEQUENCE = re.compile(r"\x1b(?:\[[0-9;?<]{0,16}[ -~]|O[ -~])|\r\n|.", re.S)
UNFINISHED = re.compile(r"\x1b(?:\[[0-9;?<]{0,16}|O)\Z")
ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
NUMBERED = {1: "home", 7: "home", 4: "end", 8: "end", 3: "delete", 5: "pageup", 6: "pagedown"}
KEYS = {
    **{f"\x1b{lead}{letter}": name for letter, name in ARROWS.items() for lead in "[O"},
    **{f"\x1b[{number}~": name for number, name in NUMBERED.items()},
    **{chr(ord(letter) - 96): f"ctrl+{letter}" for letter in "acdekuw"},
    **dict.fromkeys(("\r", "\n", "\r\n"), "enter"),
    **dict.fromkeys(("\x7f", "\x08"), "backspace"),
    "\x1b": "escape",
    "\t": "tab",
    "\x1b[Z": "shift+tab",
}


class Terminal:
    def __init__(self, theme: str) -> None:
        self._theme = theme
        self._shown: Frame = []
        self._unfinished = ""

    def keys(self, received: str) -> list[str]:
        received = self._unfinished + received
        self._unfinished = match[0] if (match := UNFINISHED.search(received)) else ""
        sequences = SEQUENCE.findall(received[: len(received) - len(self._unfinished)])
        return [KEYS.get(s, s) for s in sequences if s in KEYS or (len(s) == 1 and s.isprintable())]

    def forget(self) -> None:
        self._shown = []

    def update(self, frame: Frame) -> str:
        output = [] if self._shown else ["\x1b[0m\x1b[2J"]
        for y, line in enumerate(frame):
            old = self._shown[y] if y < len(self._shown) else []
            if line == old:
                continue
            start, stop, most = 0, len(line), min(len(line), len(old))
            while start < most and line[start] == old[start]:
                start += 1
            while len(line) - stop < most - start and line[stop - 1] == old[stop - 1 - len(line)]:
                stop -= 1
            output.append(f"\x1b[{y + 1};{width_of(line[:start]) + 1}H{ansi(line[start:stop], self._theme)}")
        self._shown = frame
        return "".join(output)
