"""On macOS, `fsync` leaves data in the drive's cache. `F_FULLFSYNC` empties it, but a key cannot wait."""

import sys
import threading
from contextlib import suppress
from pathlib import Path

_waiting: set[Path] = set()
_one_at_a_time = threading.Lock()

if sys.platform == "win32":

    def flush_soon(path: Path) -> None:
        """`fsync` has done it."""

else:
    import fcntl

    def flush_soon(path: Path) -> None:
        """One flush serves all the writes that came before it began. The program's exit waits for it."""
        command = getattr(fcntl, "F_FULLFSYNC", None)
        if command is not None and path not in _waiting:
            _waiting.add(path)
            threading.Thread(target=_flush, args=(path, command)).start()

    def _flush(path: Path, command: int) -> None:
        with _one_at_a_time:
            _waiting.remove(path)
            with suppress(OSError), path.open("rb") as file:
                fcntl.fcntl(file, command)
