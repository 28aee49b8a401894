"""Writing a journal: one writer, and each line on disk before anyone hears of it."""

import io
import os
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import BinaryIO, Self

from gmdash.core.players import shows_players_something
from gmdash.core.steps import difference
from gmdash.core.table import Table
from gmdash.core.text import _
from gmdash.storage import files, records
from gmdash.storage.journal import Journal
from gmdash.storage.records import Cursor, Record, Saved, Start, Step

# A step holds the whole encounter once those since the last such step outweigh it: seeking stays
# quick, and checkpoints take half of the file at most.
CHECKPOINT_FLOOR = 16_000


def _now() -> float:
    return round(time.time(), 2)


def _lock(path: Path) -> ExitStack:
    import filelock  # Only a session with a file needs it.

    held = ExitStack()
    with files.explained(path):
        # filelock would make a missing folder, which is more often a slip.
        files.resolved(path).parent.stat()
        try:
            held.enter_context(filelock.FileLock(f"{files.resolved(path)}.lock", blocking=False))
        except filelock.Timeout:
            raise files.trouble(path, _("another gmdash is writing this session; close it first")) from None
    return held


class Recorder(Journal):
    def __init__(self, file: BinaryIO, path: Path | None = None, lock: ExitStack | None = None) -> None:
        super().__init__(file, path)
        self._lock = lock or ExitStack()

    @classmethod
    def create(cls, path: Path | None, opening: Table, seed: int | None) -> Self:
        """With no path, the journal is kept in memory."""
        change = difference(None, opening)
        start = Start(
            version=records.VERSION,
            seed=seed,
            time=_now(),
            n=0,
            chapter=0,
            shown=True,
            facts=opening.facts,
            change=change,
        )
        line = records.seal(start, 0)
        if path is None:
            return cls(io.BytesIO(line))._loaded()
        return cls.resume(path, first_line=line)

    @classmethod
    def resume(cls, path: Path, first_line: bytes = b"") -> Self:
        refuse_existing = files.trouble(
            path, _("this file exists; give it as the source to resume it, or choose a new name")
        )
        if first_line and files.exists(path):
            raise refuse_existing
        with _lock(path) as lock, files.explained(path):
            if first_line and files.exists(path):
                raise refuse_existing
            if first_line:
                files.replace(path, first_line, mode=0o600)
            return cls(path.open("r+b", buffering=0), path, lock.pop_all())._loaded()

    def close(self) -> None:
        super().close()
        self._lock.close()

    def record(self, n: int, command: str, table: Table, *, opens: bool = False) -> None:
        before, after = self.state(n - 1), table.copy()
        shown = any(fact.public for fact in table.facts) or shows_players_something(before, after)
        chapter = self.chapters[n - 1] + (opens or after.round != before.round)
        checkpoint = self._checkpoints[-1]
        due = self._end - self._offsets[checkpoint] > max(CHECKPOINT_FLOOR, 2 * self._lengths[checkpoint])
        change = difference(None if opens or due else before, after)
        self._append(
            Step(
                time=_now(),
                n=n,
                chapter=chapter,
                shown=shown,
                command=command,
                dice=table.dice.thrown,
                facts=table.facts,
                change=change,
            )
        )
        self._remember(n, after)

    def move_cursor(self, n: int) -> None:
        self._append(Cursor(time=_now(), n=n))

    def note_save(self, path: str, digest: str, serial: int | None) -> None:
        self._append(Saved(time=_now(), path=path, digest=digest, serial=serial))

    def _append(self, record: Record) -> None:
        line = (b"" if self._ends_its_line else b"\n") + records.seal(record, self._crc)
        with files.explained(self.path or ""):
            if self.path:
                self._stay_at(self.path)
            try:
                if self._file.seek(0, io.SEEK_END) != self._end:
                    self._cut()
                while line:
                    line = line[self._file.write(line) :]
                if self.path:
                    os.fsync(self._file.fileno())
            except OSError:
                with suppress(OSError):
                    self._cut()
                raise
        self._scan()

    def _stay_at(self, path: Path) -> None:
        """If the file was deleted, or replaced as editors and sync tools do, steps would go nowhere."""
        if os.fstat(self._file.fileno()).st_nlink == 0:
            self._file.seek(0)
            content = self._file.read()
            if path.exists() and path.read_bytes() != content:
                self.path = path = files.unused(path.parent, path.stem, path.suffix)
            files.replace(path, content, mode=0o600)
            self._file, orphan = path.open("r+b", buffering=0), self._file
            orphan.close()

    def _cut(self) -> None:
        """Drop a torn write."""
        self._file.truncate(self._end)
        self._file.seek(self._end)
