"""The sessions kept in the data folder."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gmdash.core.encounter import Setting
from gmdash.core.refusal import Refusal
from gmdash.core.text import Text, _, _n, join
from gmdash.games import GAMES
from gmdash.storage import files, places, records
from gmdash.storage.journal import Journal


class Kept(NamedTuple):
    path: Path
    title: str
    #: Where it stands, or why it cannot be opened.
    status: Text

    @property
    def when(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.path.stat().st_mtime))


def describe(path: Path) -> Kept:
    try:
        with Journal.read(path) as journal:
            encounter = journal.state(journal.cursor)
            steps = _n("{n} step", "{n} steps", journal.cursor)
    except Refusal as refusal:
        return Kept(path, path.stem, refusal.problems[0])
    status = join([_("round {n}", n=encounter.round), steps, GAMES[encounter.system].title])
    return Kept(path, encounter.setting.title, status)


def kept_sessions() -> Iterator[Kept]:
    """The latest first."""
    return map(describe, places.sessions())


def earlier_session(scenario: Path) -> Path | None:
    """The latest session that started from this scenario and was played."""
    source = files.storable(scenario)
    for path in places.sessions():
        try:
            with path.open("rb") as file:
                setting, played = records.decode_change(file.readline()).setting, bool(file.read(1))
        except (OSError, *records.UNREADABLE):
            continue
        if played and isinstance(setting, Setting) and setting.source == source:
            return path
    return None
