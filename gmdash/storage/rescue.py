"""Where a session goes when its journal has been meddled with, and what the GM is told."""

from contextlib import suppress
from pathlib import Path

from gmdash.core.text.message import Text, _, join
from gmdash.core.text.refusal import Refusal
from gmdash.storage import files, places
from gmdash.storage.guarded import GuardedFile

LOG_RESTARTS = _("Earlier steps could not be read back: this journal starts from the fight as it stands.")


def new_file(old: Path, old_target: Path | None, title: str, content: bytes) -> GuardedFile:
    """At the old path if nothing is there; else in the data folder; else beside the old path."""
    with suppress(Refusal):
        if old.parent == files.resolved(places.home() / "sessions"):
            places.private_folder("sessions")
        # Through our own link, but through nobody else's.
        if old_target and files.resolved(old) == old_target and not files.exists(old_target):
            return GuardedFile(old, content)
        return GuardedFile.create(old, content)
    with suppress(Refusal):
        return GuardedFile.create(places.new_journal(title), content)
    return GuardedFile.create(files.unused(old.parent, old.stem, ".jsonl"), content)


def copied(path: Path) -> Text:
    return _("The journal was replaced by an exact copy. Play goes on in it: {path}", path=str(path))


def moved(old: Path, new: Path, *, restarted: bool) -> Text:
    if new == old:
        cause = _("The journal was moved or deleted, and has been written again.")
    elif files.exists(old):
        cause = _("Another program has changed the journal; that file is left alone.")
    else:
        cause = _("The journal was moved or deleted, and cannot be put back.")
    history = LOG_RESTARTS if restarted else _("No step is lost.")
    return join([cause, history, _("Play goes on in {path}", path=str(new))], " ")


def failed(old: Path, refusal: Refusal) -> Text:
    return _(
        "{path} no longer holds this session, and no new journal can be written: {why}. "
        "Save the fight to another place",
        path=str(old),
        why=refusal.problems[0],
    )


def unlisted(refusal: Refusal) -> Text:
    return _("To resume this session, give the path of its journal: {why}", why=refusal.problems[0])
