import click

from gmdash.cli.options import (
    json_option,
    option,
    party_option,
    player_option,
    print_json,
    source_argument,
    subcommand,
)
from gmdash.cli.speech import LANGUAGE
from gmdash.core.model.encounter import Encounter
from gmdash.core.text.message import _
from gmdash.export.players_state import players_state
from gmdash.export.text import summary
from gmdash.present.presenter import Presenter
from gmdash.session.feed import feed_of
from gmdash.session.opening import opening_of, party_source
from gmdash.session.session import Session
from gmdash.storage import files, places, writer
from gmdash.storage.journal import Journal, is_journal


@subcommand(_("Print an encounter. Nothing is written."))
@source_argument()
@option("--at", type=click.IntRange(0), metavar="N", help=_("After this step of a journal; 0 is the start."))
@party_option
@player_option
@json_option
def show(source: str, at: int | None, party: str | None, player: bool, as_json: bool) -> None:
    path = places.locate(source)
    if is_journal(path) and party is None:
        journal = Journal.read(path)
    else:
        session = Session.start(opening_of(path, party_source(party)), seed=0)
        journal = session.journal
    with journal:
        step = journal.cursor if at is None else at
        if step > journal.cursor:
            problem = _("there is no step {n}; the last is {last}", n=step, last=journal.cursor)
            raise files.trouble(source, problem)
        feed = feed_of(journal, players=player)
        position = feed.position_of(step)
        if as_json:
            view = feed.view(position)
            state = writer.state(view) if isinstance(view, Encounter) else players_state(view)
            print_json({"state": state})
        else:
            print(*summary(Presenter(feed, LANGUAGE), position), sep="\n")
