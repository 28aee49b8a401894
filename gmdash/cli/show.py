import click

from gmdash.cli.options import json_option, option, player_option, print_json, source_argument, subcommand
from gmdash.core.encounter import Encounter
from gmdash.core.players import players_state
from gmdash.core.text import _
from gmdash.session.feed import feed_of
from gmdash.session.session import Session
from gmdash.storage import files, places, scenario, writer
from gmdash.storage.journal import Journal, is_journal


@subcommand(_("Print an encounter. Nothing is written."))
@source_argument()
@option("--at", type=click.IntRange(0), metavar="N", help=_("After this step of a journal; 0 is the start."))
@player_option
@json_option
def show(source: str, at: int | None, player: bool, as_json: bool) -> None:
    path = places.locate(source)
    journal = Journal.read(path) if is_journal(path) else Session.start(scenario.load(path), seed=0).journal
    with journal:
        step = journal.cursor if at is None else at
        if step > journal.cursor:
            problem = _("there is no step {n}; the last is {last}", n=step, last=journal.cursor)
            raise files.trouble(source, problem)
        feed = feed_of(journal, players=player)
        view = feed.view(feed.position_of(step))
    if not as_json:
        from gmdash.render.summary import summary

        print(*summary(view), sep="\n")
    elif isinstance(view, Encounter):
        print_json({"state": writer.state(view)})
    else:
        print_json({"state": players_state(view)})
