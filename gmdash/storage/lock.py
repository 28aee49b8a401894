"""One writer for each journal, and the way to ask a dashboard to give one up.

Beside its lock a dashboard keeps an empty file. Another asks it to leave by writing in that file, which
works on every system and can reach no process but the right one.
"""

import os
from contextlib import suppress
from pathlib import Path

from gmdash.core.text.message import _
from gmdash.core.text.refusal import Refusal
from gmdash.storage import files


class HeldByDashboard(Refusal):
    """The journal can be taken over."""


def _beside(journal: Path, suffix: str) -> Path:
    return Path(f"{files.resolved(journal)}{suffix}")


class Lock:
    def __init__(self, journal: Path, wait_seconds: float = 0) -> None:
        import filelock  # Only a session with a file needs it.

        #: The file that is locked, where `journal` is a link.
        self.target = files.resolved(journal)
        self._path = _beside(journal, ".lock")
        self._requests = _beside(journal, ".takeover")
        self._lock = filelock.FileLock(self._path, timeout=wait_seconds)
        with files.explained(journal):
            self.target.parent.stat()  # filelock would make a missing folder, which is more often a slip.
            try:
                self._lock.acquire()
            except filelock.Timeout:
                refusal = files.trouble(journal, _("another gmdash is writing this session; close it first"))
                if self._requests.exists():
                    raise HeldByDashboard(*refusal.problems) from None
                raise refusal from None
            self._status = self._path.stat()
        self._stop_taking_requests()  # A dashboard that was killed has left its file.

    @property
    def holds(self) -> bool:
        """Once its file has been deleted, a lock keeps nobody out."""
        try:
            return os.path.samestat(self._path.stat(), self._status)
        except OSError:
            return False

    def release(self) -> None:
        if self._lock.is_locked and self.holds:
            self._stop_taking_requests()
        self._lock.release()

    def take_requests(self) -> None:
        with suppress(OSError):
            self._requests.touch(files.PRIVATE)

    def _stop_taking_requests(self) -> None:
        with suppress(OSError):
            self._requests.unlink()

    @property
    def is_wanted(self) -> bool:
        try:
            return self._requests.stat().st_size > 0
        except OSError:
            return False


def ask_for(journal: Path, wait_seconds: float) -> None:
    """Have the dashboard that holds this journal end, and wait until it has."""
    requests = _beside(journal, ".takeover")
    with files.explained(requests), suppress(FileNotFoundError):
        os.truncate(requests, 1)
    try:
        Lock(journal, wait_seconds).release()
    except HeldByDashboard:
        with suppress(OSError):
            os.truncate(requests, 0)
        problem = _("the other dashboard does not answer; end its process, then try again")
        raise files.trouble(journal, problem) from None
