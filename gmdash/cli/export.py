from pathlib import Path

from gmdash.cli.options import flag, journal_or_latest, source_argument, subcommand
from gmdash.cli.output import output_options, write_output
from gmdash.cli.speech import LANGUAGE
from gmdash.core.text.message import _
from gmdash.export.markdown import account
from gmdash.present.presenter import Presenter
from gmdash.session.feed import feed_of
from gmdash.storage.journal import Journal


@subcommand(_("Write a session as Markdown, as the players saw it."))
@source_argument("journal", required=False)
@flag("--gm", help=_("Include the GM's secrets."))
@output_options
def export(journal: str | None, gm: bool, output: Path | None, force: bool) -> None:
    with Journal.read(journal_or_latest(journal)) as opened:
        write_output(account(Presenter(feed_of(opened, players=not gm), LANGUAGE)), output, force)
