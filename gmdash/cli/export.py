import sys
from pathlib import Path

from gmdash.cli.options import (
    file_option,
    flag,
    force_option,
    journal_or_latest,
    refuse_existing,
    source_argument,
    subcommand,
)
from gmdash.core.text import _
from gmdash.session.feed import feed_of
from gmdash.share.markdown import account
from gmdash.storage import files
from gmdash.storage.journal import Journal


@subcommand(_("Write a session as Markdown, as the players saw it."))
@source_argument("journal", required=False)
@flag("--gm", help=_("Include the GM's secrets."))
@file_option("-o", "--output", help=_("Write to this file."))
@force_option
def export(journal: str | None, gm: bool, output: Path | None, force: bool) -> None:
    if output:
        refuse_existing(output, force)
    with Journal.read(journal_or_latest(journal)) as opened:
        pieces = account(feed_of(opened, players=not gm))
        if output:
            files.replace(output, "".join(pieces).encode())
        else:
            sys.stdout.writelines(pieces)
