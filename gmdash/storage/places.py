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

#: How many scenarios of a folder are listed and searched.
MAX_LISTED = 500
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


def bundled_libraries() -> dict[str, Path]:
    return {path.stem: path for path in sorted(BUNDLED.glob("libraries/*.toml"))}


def bundled_campaigns() -> dict[str, Path]:
    """Their encounters, as FOLDER/FILE. The name of each starts with its rank."""
    return {
        f"{path.parent.name}/{path.stem}": path for path in sorted(BUNDLED.glob("campaigns/*/[0-9]*.toml"))
    }


def library(name: str, folder: Path) -> Path:
    """A file in the folder, else a bundled library or scenario. It may not exist."""
    path = folder / files.user_path(name.replace("\\", "/"))
    for candidate in (path, Path(f"{path}.toml")):
        if os.path.isfile(candidate):  # noqa: PTH113
            return candidate
    named = {fold(stem): found for stem, found in (bundled() | bundled_libraries()).items()}
    return named.get(fold(name), path)


def is_bundled(path: Path) -> bool:
    return files.resolved(path).is_relative_to(files.resolved(BUNDLED))


def own_folder(source: str | None) -> Path:
    """Where the GM's files are: beside the scenario, or here if it is bundled or there is none."""
    if source and not is_bundled(Path(source)):
        return Path(source).parent
    return Path()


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
    shipped = bundled() | bundled_libraries() | bundled_campaigns()
    named = {fold(name): name for name in shipped}
    name = named.get(fold(source.removesuffix(".toml")))
    if name and len(Path(name).parts) == len(path.parts) and not source.startswith("."):
        return shipped[name]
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
    return [path for path in sorted(folder.glob("*.toml"))[:MAX_LISTED] if path.name != "pyproject.toml"]
