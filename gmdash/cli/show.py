import click

from gmdash.cli.options import json_option, option, player_option, print_json, source_argument, subcommand
from gmdash.core.encounter import Encounter
from gmdash.core.players import players_state, players_view
from gmdash.core.text import _
from gmdash.session.session import Session
from gmdash.storage import files, places, scenario, writer
from gmdash.storage.journal import Journal, is_journal


@subcommand(_("Print an encounter. Nothing is written."))
@source_argument()
@option("--at", type=click.IntRange(0), metavar="N", help=_("After this step of a journal; 0 is the start."))
@player_option
@json_option
def show(source: str, at: int | None, player: bool, as_json: bool) -> None:
    encounter = _encounter(source, at)
    if as_json:
        print_json({"state": players_state(players_view(encounter)) if player else writer.state(encounter)})
    else:
        from gmdash.render.summary import summary

        print(*summary(players_view(encounter) if player else encounter), sep="\n")


def _encounter(source: str, at: int | None) -> Encounter:
    path = places.locate(source)
    with (
        Journal.read(path)
        if is_journal(path)
        else Session.start(scenario.load(path), seed=0).journal as journal
    ):
        if at is not None and at > journal.cursor:
            raise files.trouble(
                source, _("there is no step {n}; the last is {last}", n=at, last=journal.cursor)
            )
        return journal.state(journal.cursor if at is None else at)
