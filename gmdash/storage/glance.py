"""What the two ends of a journal say of it, at a cost that does not grow with its length."""

import codecs
import io
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from gmdash.storage import records
from gmdash.storage.records import Head

CHUNK = 1 << 13


class Activity(NamedTuple):
    has_steps: bool
    #: Of the last step, undo or redo. Touching or copying the file does not change it.
    time: float


def activity(path: Path) -> Activity:
    """A journal that cannot be read may well have been played: it is dated by its file."""
    with suppress(OSError, *records.UNREADABLE), path.open("rb") as file:
        for head, line in _latest_first(file):
            if head.type != "saved":
                return Activity(head.type != "start" or head.lost > 0, records.decode_time(line))
    with suppress(OSError):
        return Activity(True, path.stat().st_mtime)
    return Activity(False, 0)


def sources(path: Path) -> set[str]:
    """The scenario files that the session has started from or opened, unless that was undone."""
    found: set[str] = set()
    with suppress(OSError, *records.UNREADABLE), path.open("rb") as file:
        # Release 0.1.0 did not carry the list from one checkpoint to the next.
        found.update(records.decode_sources(file.readline().removeprefix(codecs.BOM_UTF8)))
        found.update(records.decode_sources(_standing_checkpoint(file)))
    return found


def _standing_checkpoint(file: BinaryIO) -> bytes:
    wanted = None
    for head, line in _latest_first(file):
        if wanted is None and head.type != "saved":
            wanted = head.n
        if head.change and head.n == wanted:
            if head.change.whole:
                return line
            wanted = head.n - 1
    raise ValueError


def _latest_first(file: BinaryIO) -> Iterator[tuple[Head, bytes]]:
    for rank, line in enumerate(_lines_backwards(file)):
        if not line.strip():
            continue
        try:
            yield records.decode_head(line), line
        except records.UNREADABLE:
            if rank > 0:  # Only what follows the last line feed can be half-written.
                raise


def _lines_backwards(file: BinaryIO) -> Iterator[bytes]:
    position = file.seek(0, io.SEEK_END)
    rest = b""
    while position:
        length = min(position, max(CHUNK, len(rest)))
        position = file.seek(position - length)
        rest, *lines = (file.read(length) + rest).split(b"\n")
        yield from reversed(lines)
    yield rest.removeprefix(codecs.BOM_UTF8)
