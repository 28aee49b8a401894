"""The dashboard, given keys and clicks without a terminal."""

from gmdash.core.text.language import ENGLISH
from gmdash.core.text.message import plain
from gmdash.terminal.lines import action_at
from gmdash.ui.dashboard import Dashboard
from gmdash.ui.preferences import Preferences
from tests.support.panes import box
from tests.support.play import SKIRMISH, screen, start

NAMED_KEYS = {"\n": "enter", "\t": "tab", "↓": "down", "↑": "up", "→": "right", "←": "left"}
NAMED_KEYS |= {"⎋": "escape", "⌘": "ctrl+p", "⌫": "ctrl+u"}


class Gm:
    def __init__(self, *lines, scenario=SKIRMISH, size=(100, 30), language=ENGLISH):
        self.session = start(scenario, *lines)
        self.page = Dashboard(self.session, Preferences(language))
        self._before, self._size = len(lines), size

    def press(self, *keys):
        for key in keys:
            self.page.press(key)

    def type(self, keys):
        """One key for each character, so that their number can be counted."""
        self.press(*(NAMED_KEYS.get(key, key) for key in keys))

    def click(self, text):
        """On the lowest row that holds the text."""
        line = next(line for line in self.page.draw(*self._size)[::-1] if text in plain(line))
        self.page.act(action_at(line, plain(line).index(text)))

    def toned(self, tone):
        spans = (span for line in self.page.draw(*self._size) for span in line)
        return [span.text.strip() for span in spans if tone in span.tone.split()]

    @property
    def sees(self):
        return screen(self.page.draw(*self._size))

    def pane(self, title):
        return box(self.sees, title)

    @property
    def ran(self):
        journal = self.session.journal
        return [journal.log_of(n).command for n in range(self._before + 1, journal.cursor + 1)]
