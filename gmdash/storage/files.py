"""Reading and replacing files, with failures that a GM can act on."""

import errno
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from gmdash.core.model.encounter import MAX_BYTES
from gmdash.core.text.message import Text, _, excerpt, labelled
from gmdash.core.text.refusal import Refusal
from gmdash.storage import drive

PRIVATE = 0o600
WINDOWS_SHARING_VIOLATION = 32
CAUSES = {
    errno.ENOENT: _("no such file or folder"),
    errno.ENOTDIR: _("no such file or folder"),
    errno.EISDIR: _("this is a folder, not a file"),
    errno.EACCES: _("permission denied; choose another place, or change its permissions"),
    errno.EPERM: _("permission denied; choose another place, or change its permissions"),
    errno.EROFS: _("the disk is read-only; choose another place"),
    errno.ENOSPC: _("the disk is full; free some space and try again"),
    errno.EDQUOT: _("the disk is full; free some space and try again"),
    errno.EFBIG: _("the disk is full; free some space and try again"),
    errno.ENAMETOOLONG: _("the name is too long"),
}
NOT_REGULAR = _("this is not a regular file")
HELD_OPEN = _("another program has this file open; close it there, then try again")
NO_CURRENT_FOLDER = _("the current folder has been deleted; give a full path, or start from another folder")
NOT_UTF8 = _("this is not UTF-8 text; save it as UTF-8")


def trouble(path: Path | str, problem: Text | str) -> Refusal:
    return Refusal(labelled(excerpt(path, 300), problem))


def failure(path: Path | str, error: OSError) -> Refusal:
    if isinstance(error, FileNotFoundError) and needs_lost_folder(Path(path)):
        return trouble(path, NO_CURRENT_FOLDER)
    if isinstance(error, PermissionError) and _is_held_open(path):
        return trouble(path, HELD_OPEN)
    return trouble(path, CAUSES.get(error.errno or 0) or error.strerror or str(error))


def needs_lost_folder(path: Path) -> bool:
    """Whether the path is relative to a current folder that has been deleted."""
    try:
        path.absolute()
    except FileNotFoundError:
        return True
    return False


def _is_held_open(path: Path | str) -> bool:
    """Windows mostly reports that as a denied permission. Asking for the file's sole use tells them apart."""
    if sys.platform == "win32":
        import _winapi

        try:
            handle = _winapi.CreateFile(str(path), _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
        except OSError as error:
            return error.winerror == WINDOWS_SHARING_VIOLATION
        _winapi.CloseHandle(handle)
    return False


@contextmanager
def explained(path: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise failure(path, error) from None
    except UnicodeDecodeError:
        raise trouble(path, NOT_UTF8) from None


def user_path(typed: str | Path) -> Path:
    return Path(os.path.expanduser(typed))  # noqa: PTH111  (Path's raises on an unknown user)


def resolved(path: Path) -> Path:
    with explained(path):
        return Path(os.path.realpath(path))


def anchored(path: Path) -> Path:
    """The same name, whatever becomes of the current folder. If it is a link, it stays one."""
    return resolved(path.parent) / path.name


def is_at(file: BinaryIO, path: Path) -> bool:
    return os.path.samestat(os.fstat(file.fileno()), path.stat())


def creating_with(mode: int) -> Callable[[str, int], int]:
    """An `opener` for `open`."""
    return lambda name, flags: os.open(name, flags, mode)


def exists(path: Path) -> bool:
    return os.path.lexists(path)


def need_regular(path: Path) -> os.stat_result:
    """Checked before opening, since opening a pipe or a device can block."""
    with explained(path):
        status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        cause = CAUSES[errno.EISDIR] if stat.S_ISDIR(status.st_mode) else NOT_REGULAR
        raise trouble(path, cause)
    return status


def check_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise trouble(path, _("a scenario holds 2 MiB at most"))


def read_text(path: Path, not_utf8: Text = NOT_UTF8) -> str:
    check_size(path, need_regular(path).st_size)
    with explained(path):
        try:
            text = path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError:
            raise trouble(path, not_utf8) from None
    if "\0" in text:
        raise trouble(path, not_utf8)
    return text


def replace(path: Path, content: bytes, mode: int = 0o666) -> None:
    """Whole or not at all. A link is followed, and an existing file keeps its mode."""
    target = resolved(path)
    draft = target.with_name(f".gmdash-{os.urandom(6).hex()}.tmp") if target.name else target
    with explained(path):
        old = need_regular(path) if target.exists() else None
        try:
            with open(draft, "xb", opener=creating_with(mode)) as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if old:
                draft.chmod(stat.S_IMODE(old.st_mode))
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()
    # The new name must survive a power cut too. Some systems cannot open a folder.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
    drive.flush_soon(target)


def unused(folder: Path, stem: str, suffix: str) -> Path:
    path = folder / f"{stem}{suffix}"
    number = 1
    while exists(path):
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path


def storable(path: Path) -> str:
    """The resolved path as JSON can hold it, even if its name is not valid Unicode."""
    return str(resolved(path)).encode(errors="replace").decode()
