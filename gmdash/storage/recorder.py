"""Writing a journal: one writer, and each line on disk before anyone hears of it."""

import io
import os
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import BinaryIO, Self

from gmdash.core.refusal import Refusal
from gmdash.core.steps import difference
from gmdash.core.table import Table
from gmdash.core.text import _
from gmdash.storage import files, records
from gmdash.storage.journal import Journal
from gmdash.storage.records import Cursor, Record, Saved, Start, Step

CHECKPOINT_BYTES = 16_000
PRIVATE = 0o600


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


def _refuse_existing(path: Path) -> None:
    if files.exists(path):
        raise files.trouble(
            path, _("this file exists; give it as the source to resume it, or choose a new name")
        )


class Recorder(Journal):
    def __init__(self, file: BinaryIO, path: Path | None = None, lock: ExitStack | None = None) -> None:
        super().__init__(file, path)
        self._lock = lock.pop_all() if lock else ExitStack()

    @classmethod
    def create(cls, path: Path | None, opening: Table, seed: int | None) -> Self:
        """With no path, the journal is kept in memory."""
        start = Start(
            version=records.VERSION,
            seed=seed,
            time=_now(),
            n=0,
            chapter=0,
            shown=True,
            facts=opening.facts,
            change=difference(None, opening),
        )
        line = records.seal(start, 0)
        if path is None:
            return cls(io.BytesIO(line))
        _refuse_existing(path)  # Before the lock, which would leave a file of its own beside it.
        with _lock(path) as lock, files.explained(path):
            _refuse_existing(path)
            files.replace(path, line, PRIVATE)
            return cls(path.open("r+b", buffering=0), path, lock)

    @classmethod
    def resume(cls, path: Path) -> Self:
        with _lock(path) as lock, files.explained(path):
            return cls(path.open("r+b", buffering=0), path, lock)

    def close(self) -> None:
        super().close()
        self._lock.close()

    def record(self, n: int, command: str, table: Table, *, shown: bool, opens: bool = False) -> None:
        before, after = self.state(n - 1), table.copy()
        step = Step(
            time=_now(),
            n=n,
            chapter=self.index.chapters[n - 1] + (opens or after.round != before.round),
            shown=shown,
            command=command,
            dice=table.dice.thrown,
            throwers=table.dice.throwers,
            facts=table.facts,
            change=difference(None if opens or self._checkpoint_is_due() else before, after),
        )
        self._append(step)
        self._remember(n, after)

    def _checkpoint_is_due(self) -> bool:
        """Once the steps since the last outweigh it: seeking stays quick, for half of the file at most."""
        index, last = self.index, self.index.checkpoints[-1]
        return index.end - index.offsets[last] > max(CHECKPOINT_BYTES, 2 * index.lengths[last])

    def move_cursor(self, n: int) -> None:
        self._append(Cursor(time=_now(), n=n))

    def note_save(self, path: str, digest: str, serial: int | None) -> None:
        self._append(Saved(time=_now(), path=path, digest=digest, serial=serial))

    def _append(self, record: Record) -> None:
        line = (b"" if self.index.ends_its_line else b"\n") + records.seal(record, self.index.crc)
        with files.explained(self.path or ""):
            if self.path and self._orphaned:
                self._restore(self.path)
            self._go_to_the_end()
            try:
                while line:
                    line = line[self._file.write(line) :]
                if self.path:
                    os.fsync(self._file.fileno())
            except OSError:
                with suppress(OSError):
                    self._file.truncate(self.index.end)
                raise
        self.index.scan(self._file)

    def _restore(self, path: Path) -> None:
        """Steps written to an orphan would go nowhere."""
        self._file.seek(0)
        content = self._file.read()
        if not path.exists():
            files.replace(path, content, PRIVATE)
        elif path.read_bytes() != content:
            raise self._meddled_with()
        self._file, orphan = path.open("r+b", buffering=0), self._file
        orphan.close()

    def _go_to_the_end(self) -> None:
        """A torn write is dropped. Whole lines that are not ours are someone's steps, and never are."""
        end = self.index.end
        if (size := self._file.seek(0, io.SEEK_END)) != end:
            self._file.seek(end)
            if size < end or b"\n" in self._file.read().lstrip():
                raise self._meddled_with()
            self._file.truncate(end)
            self._file.seek(end)

    def _meddled_with(self) -> Refusal:
        problem = _("another program has changed this journal; save the fight, then play the saved file")
        return files.trouble(self.path or "", problem)
