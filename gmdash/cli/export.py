from pathlib import Path

from gmdash.cli.options import flag, journal_or_latest, source_argument, subcommand
from gmdash.cli.output import output_options, write_output
from gmdash.cli.speech import LANGUAGE
from gmdash.core.text.message import _
from gmdash.export.markdown import account
from gmdash.export.recap import page
from gmdash.present.presenter import Presenter
from gmdash.present.recap import sections
from gmdash.session.feed import feed_of
from gmdash.storage.journal import Journal


@subcommand(_("Write a session as Markdown, as the players saw it."))
@source_argument("journal", required=False)
@flag("--gm", help=_("Include the GM's secrets."))
@flag("--recap", help=_("Write only a page, to read out next time."))
@output_options
def export(journal: str | None, gm: bool, recap: bool, output: Path | None, force: bool) -> None:
    with Journal.read(journal_or_latest(journal)) as opened:
        if recap:
            pieces = page(sections(opened, LANGUAGE, players=not gm), LANGUAGE, players=not gm)
        else:
            pieces = account(Presenter(feed_of(opened, players=not gm), LANGUAGE))
        write_output(pieces, output, force)
