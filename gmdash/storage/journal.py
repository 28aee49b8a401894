"""Reading a journal. Only an index stays in memory; a step is read from the file when it is needed."""

import codecs
import io
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, Self, TypeVar

from gmdash.core.encounter import Encounter
from gmdash.core.refusal import Refusal
from gmdash.core.steps import applied
from gmdash.core.text import _
from gmdash.storage import files, records
from gmdash.storage.records import Head, Saved, Told

CHUNK = 1 << 16
REMEMBERED_STATES = 8

T = TypeVar("T")


def is_journal(path: Path) -> bool:
    """No TOML document starts with a brace."""
    files.need_regular(path)
    with files.explained(path), path.open("rb") as file:
        return path.suffix == ".jsonl" or file.read(4).removeprefix(codecs.BOM_UTF8).startswith(b"{")


class Journal:
    def __init__(self, file: BinaryIO, path: Path | None = None) -> None:
        self.path = path
        self._file = file
        self._forget()

    @classmethod
    def read(cls, path: Path) -> Self:
        if not is_journal(path):
            raise files.trouble(path, _('this is not a journal; "gmdash sessions" lists them'))
        with files.explained(path):
            return cls(path.open("rb", buffering=0), path)._loaded()

    def _loaded(self) -> Self:
        try:
            self._scan()
            if not self._offsets:
                raise self._damaged(1)
            self.state(self.cursor)
        except BaseException:
            self.close()
            raise
        return self

    def _forget(self) -> None:
        #: The fight stands after this step. Later ones have been undone.
        self.cursor = 0
        self.seed: int | None = None
        #: Every step ever recorded, the undone ones too.
        self.recorded = 0
        self.saves: list[Saved] = []
        #: For each step, how many rounds and encounters have begun before it.
        self.chapters = array("I")
        #: The numbers of the steps that showed the players something.
        self.shown = array("I")
        self._offsets, self._lengths, self._checkpoints = array("Q"), array("I"), array("I")
        self._end = self._lines = self._crc = 0
        self._ends_its_line = True
        self._states: dict[int, Encounter] = {}

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def last(self) -> int:
        """The last step that `redo` can reach."""
        return len(self._offsets) - 1

    def identity(self, n: int) -> int:
        """The same number means the same step after the same history."""
        return self._offsets[n]

    def told(self, n: int) -> Told:
        return self._decoded(n, records.decode_told)

    def state(self, n: int) -> Encounter:
        """The encounter after step `n`, from the nearest checkpoint or remembered state."""
        if (state := self._states.get(self._offsets[n])) is None:
            start = n
            checkpoint = self._checkpoints[bisect_right(self._checkpoints, n) - 1]
            while start > checkpoint and self._offsets[start - 1] not in self._states:
                start -= 1
            before = self._states[self._offsets[start - 1]] if start > checkpoint else Encounter()
            state = applied(before, (self._decoded(i, records.decode_change) for i in range(start, n + 1)))
        self._remember(n, state)
        return state

    def _remember(self, n: int, state: Encounter) -> None:
        self._states.pop(self._offsets[n], None)
        self._states[self._offsets[n]] = state
        if len(self._states) > REMEMBERED_STATES:
            del self._states[next(iter(self._states))]

    def _decoded(self, n: int, decode: Callable[[bytes], T]) -> T:
        self._file.seek(self._offsets[n])
        try:
            return decode(self._file.read(self._lengths[n]))
        except ValueError:
            raise files.trouble(self.path or "", _("step {n} can no longer be read", n=n)) from None

    def catch_up(self) -> bool:
        """Read what another process has appended, and say whether there was any."""
        known, size = (self._end, self._crc), self._file.seek(0, io.SEEK_END)
        if size != self._end:
            try:
                if size < self._end:
                    raise self._damaged(self._lines)
                self._scan()
            except Refusal:
                # The writer may have taken back a line that failed to reach the disk.
                vars(self).update(vars(self._read_again()))
        return known != (self._end, self._crc)

    def _read_again(self) -> "Journal":
        again = Journal(self._file, self.path)
        again._scan()
        if not again._offsets:
            raise self._damaged(1)
        return again

    def _scan(self) -> None:
        self._file.seek(self._end)
        if not self._end and self._file.read(3) == codecs.BOM_UTF8:
            self._end = 3
        self._file.seek(self._end)
        rest = b""
        while chunk := self._file.read(max(CHUNK, len(rest))):
            *lines, rest = (rest + chunk).split(b"\n")
            for line in lines:
                if not self._take(line):
                    raise self._damaged(self._lines + 1)
                self._end += len(line) + 1
                self._lines += 1
                self._ends_its_line = True
        # A last line without its end is half-written and dropped, unless the end is all that it lacks.
        if rest.strip() and self._take(rest):
            self._end += len(rest)
            self._ends_its_line = False

    def _take(self, line: bytes) -> bool:
        """Index one line, or say that it is damaged."""
        if not (line := line.rstrip()):
            return True
        try:
            head = records.decode_head(line)
            if not self._offsets:
                self._begin(head)
            crc = records.checksum(line, self._crc)
            self._index(head, line)
        except (ValueError, OverflowError, RecursionError):
            return False
        self._crc = crc
        return True

    def _begin(self, head: Head) -> None:
        if head.version and head.version > records.VERSION:
            raise files.trouble(
                self.path or "", _("format {n} needs a newer gmdash; upgrade it", n=head.version)
            )
        if head.type != "start" or not (head.change and head.change.whole):
            raise ValueError
        self.seed = head.seed

    def _index(self, head: Head, line: bytes) -> None:
        n = head.n
        if head.type == "saved":
            self.saves.append(records.decode_saved(line))
        elif head.type == "cursor" and 0 <= n <= self.last:
            self.cursor = n
        elif head.change and (0 < n <= self.cursor + 1 if self._offsets else n == 0):
            if n < len(self._offsets):
                del self._offsets[n:], self._lengths[n:], self.chapters[n:]
                del (
                    self._checkpoints[bisect_left(self._checkpoints, n) :],
                    self.shown[bisect_left(self.shown, n) :],
                )
            self.chapters.append(head.chapter)
            self._offsets.append(self._end)
            self._lengths.append(len(line))
            if head.change.whole:
                self._checkpoints.append(n)
            if head.shown:
                self.shown.append(n)
            self.cursor = n
            self.recorded += 1
        else:
            raise ValueError

    def _damaged(self, line: int) -> Refusal:
        if line <= 1:
            return files.trouble(self.path or "", _("line 1 is damaged, or this is not a gmdash journal"))
        problem = _(
            "line {n} is damaged. The file is left as it is; "
            "to go on from just before, open a copy of its first {intact} lines",
            n=line,
            intact=line - 1,
        )
        return files.trouble(self.path or "", problem)
