import json
from pathlib import Path

import click

from gmdash.cli.options import option, subcommand
from gmdash.cli.output import output_options, write_output
from gmdash.core.text.message import _
from gmdash.games import GAMES
from gmdash.storage import layout


@subcommand(_("Print the JSON Schema of scenario files, for editors."))
@option(
    "--system",
    type=click.Choice(GAMES, case_sensitive=False),
    help=_("Only this game's keys; by default, those of every game."),
)
@output_options
def schema(system: str | None, output: Path | None, force: bool) -> None:
    write_output([json.dumps(layout.schema(system), indent=2, ensure_ascii=False), "\n"], output, force)
