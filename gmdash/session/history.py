"""`undo` and `redo`."""

from gmdash.core.text.message import Text, _, join
from gmdash.core.text.refusal import Refusal
from gmdash.storage.recorder import Recorder


def undo(journal: Recorder) -> Text:
    if journal.cursor == 0:
        raise Refusal(_("there is nothing to undo"))
    journal.move_cursor(journal.cursor - 1)
    return _("Undone: {command}", command=_recalled(journal, journal.cursor + 1))


def redo(journal: Recorder) -> Text:
    if journal.cursor == journal.last:
        raise Refusal(_("there is nothing to redo"))
    journal.move_cursor(journal.cursor + 1)
    return _("Redone: {command}", command=_recalled(journal, journal.cursor))


def _recalled(journal: Recorder, step: int) -> Text:
    """A command; with its first log line if, like `apply`, it says little by itself."""
    log = journal.log_of(step)
    if log.facts and " " not in log.command:
        return join([log.command, log.facts[0].text], " · ")
    return join([log.command])
