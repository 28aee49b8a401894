import sys
from pathlib import Path

from gmdash.cli.options import complain, source_argument, subcommand
from gmdash.cli.speech import say
from gmdash.core.text.message import _
from gmdash.core.text.refusal import Problems, Refusal
from gmdash.storage import places, scenario
from gmdash.storage.journal import Journal, is_journal


@subcommand(_("Report every problem in scenario files."))
@source_argument("files", nargs=-1, required=True, metavar=f"{say(_('FILE'))}...")
def check(files: tuple[str, ...]) -> None:
    refused = False
    for source in files:
        try:
            _check(places.locate(source))
            print(say(_("{path}: ok", path=source)), flush=True)
        except Refusal as refusal:
            complain(refusal)
            refused = True
    sys.exit(refused)


def _check(path: Path) -> None:
    if is_journal(path):
        Journal.read(path).close()
        return
    warnings = Problems()
    try:
        scenario.load(path, rehearsing=True, warnings=warnings)
    finally:
        for warning in warnings.found:
            complain(_("{problem} (warning: this command will be skipped)", problem=warning))
