"""One line of text being typed, for the dashboard's forms and for viewers over SSH alike."""

import re
import unicodedata

from gmdash.core.grammar.command import MAX_COMMAND
from gmdash.core.text.message import CONTROL, Line, Span, Text, _
from gmdash.terminal.graphemes import cells, graphemes, head, tail

SEVERAL_LINES = _("Several lines cannot be pasted here; paste one at a time.")


def has_several_lines(text: str) -> bool:
    return len(text.strip().splitlines()) > 1


class Editor:
    """Lines are never merged into one: a private line would leak inside a public one."""

    def __init__(self, text: str = "") -> None:
        self.text, self.cursor = text, len(text)
        #: Why the last paste was refused, until the next key.
        self.problem: Text | None = None

    def insert(self, typed: str) -> None:
        typed = CONTROL.sub("", re.sub(r"[\t\r\n]+", " ", typed))[: MAX_COMMAND + 1 - len(self.text)]
        before = unicodedata.normalize("NFC", self.text[: self.cursor] + typed)
        self.text, self.cursor = before + self.text[self.cursor :], len(before)

    def paste(self, pasted: str) -> None:
        if has_several_lines(self.text[: self.cursor] + pasted):
            self.problem = SEVERAL_LINES
        else:
            self.problem = None
            self.insert("".join(pasted.splitlines()))

    def press(self, key: str) -> None:
        self.problem = None
        if len(key) == 1:
            self.insert(key)
        else:
            self._edit(key)

    def _edit(self, key: str) -> None:
        at, end = self.cursor, len(self.text)
        before, after = self.text[:at], self.text[at:]
        left = at - len(graphemes(before)[-1]) if before else at
        right = at + len(graphemes(after)[0]) if after else at
        word_start = before.rstrip().rfind(" ") + 1
        word_end = (self.text + " ").find(" ", at + 1) if after else end
        moves = {"left": left, "right": right, "ctrl+left": word_start, "ctrl+right": word_end}
        moves |= {"home": 0, "ctrl+a": 0, "end": end, "ctrl+e": end}
        cuts = {"backspace": left, "delete": right, "ctrl+w": word_start, "ctrl+u": 0, "ctrl+k": end}
        if key in moves:
            self.cursor = moves[key]
        elif key in cuts:
            start, stop = sorted((at, cuts[key]))
            self.text, self.cursor = self.text[:start] + self.text[stop:], start

    def draw(self, width: int) -> Line:
        before, after = tail(self.text[: self.cursor], width - 3), head(self.text[self.cursor :], width)
        covered = graphemes(after)[0] if after else ""
        caret = covered if cells(covered) else f" {covered}"
        return [Span(before, "name"), Span(caret, "cursor"), Span(after[len(covered) :], "name")]
