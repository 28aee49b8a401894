"""Ending this dashboard when another asks for its session."""

import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from gmdash.storage.recorder import Recorder

POLL_SECONDS = 0.25
#: How long a dashboard has to end in good order, and how long the one that asks waits for it.
GRACE_SECONDS, PATIENCE_SECONDS = 3, 8


@contextmanager
def giving_way(journal: Recorder) -> Iterator[threading.Event]:
    """The event is set if it was asked to. A thread watches, since a dead terminal can block the app."""
    closed, asked = threading.Event(), threading.Event()

    def watch() -> None:
        while not closed.wait(POLL_SECONDS):
            if journal.is_wanted:
                asked.set()
                signal.raise_signal(signal.SIGTERM)
                time.sleep(GRACE_SECONDS)
                os._exit(1)  # Every step is on disk, and the SSH server ends with its pipe.

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield asked
    finally:
        closed.set()
