"""Where things live: the data folder, the bundled scenarios, and what a SOURCE names."""

import os
import re
import time
import traceback
from contextlib import suppress
from pathlib import Path

from gmdash.core.text.message import Text, _, excerpt
from gmdash.core.text.refusal import Refusal
from gmdash.core.text.vocabulary import fold, nearest, suggesting
from gmdash.storage import files

PACKAGE = Path(__file__).parent.parent
# The wheel holds the scenarios inside the package; a checkout holds them beside it.
BUNDLED = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent / "scenarios"


def home() -> Path:
    moved = os.environ.get("GMDASH_HOME")
    if moved:
        return files.user_path(moved)
    import platformdirs  # Most commands never need the folder.

    return platformdirs.user_data_path("gmdash", appauthor=False)


def private_folder(name: str) -> Path:
    folder = home() / name
    with files.explained(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def bundled() -> dict[str, Path]:
    return {path.stem: path for path in sorted(BUNDLED.glob("*.toml"))}


def is_bundled(path: Path) -> bool:
    return files.resolved(path).parent == files.resolved(BUNDLED)


def sessions() -> list[Path]:
    """The journals in the data folder, the last modified first. `recent` knows which was played last."""
    journals = [path for path in (home() / "sessions").glob("*.jsonl") if path.is_file()]
    return sorted(journals, key=lambda path: path.stat().st_mtime, reverse=True)


def slug(title: str) -> str:
    return "-".join(filter(None, map(fold, re.split(r"[\W_]+", title))))[:40].strip("-") or "encounter"


def new_journal(title: str) -> Path:
    return files.unused(
        private_folder("sessions"), f"{time.strftime('%Y-%m-%d-%H%M')}-{slug(title)}", ".jsonl"
    )


def locate(source: str, beside: Path | None = None) -> Path:
    """A file, here or `beside` another; else a bundled scenario or a past session, by name."""
    path = files.user_path(source)
    candidates = [path, Path(f"{path}.toml")]
    if beside:
        candidates += [beside.parent / candidate for candidate in candidates]
    for candidate in candidates:
        if os.path.isfile(candidate):  # noqa: PTH113  (Path's raises on a name that is too long)
            return candidate
    named = {fold(name): name for name in bundled()}
    name = named.get(fold(source.removesuffix(".toml")))
    if path.name == source and name:
        return bundled()[name]
    if files.exists(path):
        files.need_regular(path)
    for journal in sessions():
        if source in (journal.name, journal.stem):
            return journal
    if files.needs_lost_folder(path):
        raise files.trouble(path, files.NO_CURRENT_FOLDER)
    with suppress(OSError):
        named |= {fold(file.name): str(file) for file in path.parent.glob("*.toml")}
    problem = _('"{source}" is neither a file nor a bundled scenario', source=excerpt(source, 300))
    raise Refusal(suggesting(problem, nearest(path.name, named)))


def report_bug(doing: str) -> Text:
    """Write the exception being handled to a file, and say where."""
    with suppress(OSError, Refusal):
        path = private_folder("bugs") / "bugs.log"
        with path.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {doing!r}\n{traceback.format_exc()}\n")
        return _("gmdash hit a bug; the details are in {path}", path=str(path))
    return _("gmdash hit a bug")


def scenarios_in(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.glob("*.toml"))[:200] if path.name != "pyproject.toml"]
