"""Reading a journal. Only an index stays in memory; a step is read from the file when it is needed."""

import io
import os
from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Self, TypeVar

from gmdash.core.encounter import Encounter
from gmdash.core.refusal import Refusal
from gmdash.core.steps import applied
from gmdash.core.text import Text, _
from gmdash.storage import files, records
from gmdash.storage.foreign import starts_like_journal
from gmdash.storage.index import Index
from gmdash.storage.records import Told

REMEMBERED_STATES = 8

T = TypeVar("T")


def is_journal(path: Path) -> bool:
    files.need_regular(path)
    with files.explained(path), path.open("rb") as file:
        return path.suffix == ".jsonl" or starts_like_journal(file.read(64))


class Journal:
    def __init__(self, file: BinaryIO, path: Path | None = None) -> None:
        self.path, self.index, self._file = path, Index(), file
        #: Why following has come to a stop, if it has.
        self.damage: Text | None = None
        self._states: dict[int, Encounter] = {}
        #: How many times the file has had to be indexed afresh, and its size when last looked at.
        self._generation, self._size = 0, -1
        try:
            self.index.scan(file)
        except Refusal as refusal:
            file.close()
            raise files.trouble(path or "", refusal.problems[0]) from None

    @classmethod
    def read(cls, path: Path) -> Self:
        if not is_journal(path):
            raise files.trouble(path, _('this is not a journal; "gmdash sessions" lists them'))
        with files.explained(path):
            return cls(path.open("rb", buffering=0), path)

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def cursor(self) -> int:
        """The fight stands after this step."""
        return self.index.cursor

    @property
    def last(self) -> int:
        """The last step that `redo` can reach."""
        return len(self.index.offsets) - 1

    def identity(self, n: int) -> int:
        """The same number means the same step after the same history."""
        return self._generation << 64 | self.index.offsets[n]

    def told(self, n: int) -> Told:
        return self._decoded(n, records.decode_told)

    def state(self, n: int) -> Encounter:
        """The encounter after step `n`, from the nearest checkpoint or remembered state."""
        if (state := self._states.get(self.identity(n))) is None:
            start, checkpoint = n, self.index.checkpoints[bisect_right(self.index.checkpoints, n) - 1]
            while start > checkpoint and self.identity(start - 1) not in self._states:
                start -= 1
            before = self._states[self.identity(start - 1)] if start > checkpoint else Encounter()
            state = applied(before, (self._decoded(i, records.decode_change) for i in range(start, n + 1)))
        self._remember(n, state)
        return state

    def _remember(self, n: int, state: Encounter) -> None:
        self._states.pop(self.identity(n), None)
        self._states[self.identity(n)] = state
        if len(self._states) > REMEMBERED_STATES:
            del self._states[next(iter(self._states))]

    def _decoded(self, n: int, decode: Callable[[bytes], T]) -> T:
        self._file.seek(self.index.offsets[n])
        try:
            return decode(self._file.read(self.index.lengths[n]))
        except records.UNREADABLE:
            raise files.trouble(self.path or "", _("step {n} can no longer be read", n=n)) from None

    @property
    def _orphaned(self) -> bool:
        """Whether the file has been deleted, or replaced as editors and sync tools do."""
        return self.path is not None and os.fstat(self._file.fileno()).st_nlink == 0

    def catch_up(self) -> bool:
        """Follow another process's writing, and say whether there was any."""
        known = self._generation, self.index.end, self.damage
        try:
            if self.path and self._orphaned:
                self._file, orphan, self._size = self.path.open("rb", buffering=0), self._file, -1
                orphan.close()
                self._index_afresh()
            if self._size != (size := self._file.seek(0, io.SEEK_END)):
                self._size, self.damage = size, None
                self._follow(size)
        except Refusal as refusal:
            self.damage = refusal.problems[0]
        except OSError:
            pass  # The writer puts a deleted journal back at its next step.
        return known != (self._generation, self.index.end, self.damage)

    def _follow(self, size: int) -> None:
        with suppress(Refusal):
            if size >= self.index.end:
                self.index.scan(self._file)
                return
        # The writer has taken back a line that failed to reach the disk.
        self._index_afresh()

    def _index_afresh(self) -> None:
        index = Index()
        index.scan(self._file)
        self.index, self._generation = index, self._generation + 1
