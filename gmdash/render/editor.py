"""One line of text being typed, for the dashboard's forms and for viewers over SSH alike."""

import re
import unicodedata

from gmdash.core.command import MAX_COMMAND
from gmdash.core.text import CONTROL, Line, Span
from gmdash.render.lines import cells


class Editor:
    def __init__(self, text: str = "") -> None:
        self.text, self.cursor = text, len(text)

    def insert(self, typed: str) -> None:
        typed = CONTROL.sub("", re.sub(r"[\t\r\n]+", " ", typed))[: MAX_COMMAND + 1 - len(self.text)]
        before = unicodedata.normalize("NFC", self.text[: self.cursor] + typed)
        self.text, self.cursor = before + self.text[self.cursor :], len(before)

    def press(self, key: str) -> None:
        if len(key) == 1:
            self.insert(key)
            return
        at, end = self.cursor, len(self.text)
        word_start = self.text[:at].rstrip().rfind(" ") + 1
        word_end = (self.text + " ").find(" ", at + 1) if at < end else end
        moves = {"left": at - 1, "right": at + 1, "ctrl+left": word_start, "ctrl+right": word_end}
        moves |= {"home": 0, "ctrl+a": 0, "end": end, "ctrl+e": end}
        cuts = {"backspace": at - 1, "delete": at + 1, "ctrl+w": word_start, "ctrl+u": 0, "ctrl+k": end}
        if key in moves:
            self.cursor = max(0, min(end, moves[key]))
        elif key in cuts:
            start, stop = sorted((at, max(0, cuts[key])))
            self.text, self.cursor = self.text[:start] + self.text[stop:], start

    def draw(self, width: int) -> Line:
        before, after = self.text[: self.cursor][-width:], self.text[self.cursor :]
        while before and cells(before) > width - 3:
            before = before[1:]
        return [Span(before, "name"), Span(after[:1] or " ", "cursor"), Span(after[1:width], "name")]
