"""The sessions that can be resumed."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gmdash.core.text.message import Text, _, _n, join
from gmdash.core.text.refusal import Refusal
from gmdash.games import GAMES
from gmdash.storage import files, glance, recent
from gmdash.storage.journal import Journal


class SessionSummary(NamedTuple):
    path: Path
    title: str
    #: Where it stands, or why it cannot be opened.
    status: Text

    @property
    def when(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(glance.activity(self.path).time))


def describe(path: Path) -> SessionSummary:
    try:
        with Journal.read(path) as journal:
            encounter = journal.state(journal.cursor)
            steps = _n("{n} step", "{n} steps", journal.cursor)
    except Refusal as refusal:
        return SessionSummary(path, path.stem, refusal.problems[0])
    status = join([_("round {n}", n=encounter.round), steps, GAMES[encounter.system].title])
    return SessionSummary(path, encounter.setting.title, status)


def summaries() -> Iterator[SessionSummary]:
    """The last played first."""
    return map(describe, recent.sessions())


def earlier_session(scenario: Path) -> Path | None:
    """The last played of the sessions that started from this scenario, or opened it."""
    source = files.storable(scenario)
    for path in recent.sessions():
        if source in glance.sources(path) and glance.activity(path).has_steps:
            return path
    return None
