from importlib import resources
from pathlib import Path

import click

from gmdash.cli.options import option, subcommand
from gmdash.cli.output import output_options, write_output
from gmdash.cli.speech import LANGUAGE
from gmdash.core.text.message import _
from gmdash.games import DEFAULT, GAMES


@subcommand(_("Print a commented starter scenario."))
@option("--system", type=click.Choice(GAMES, case_sensitive=False), default=DEFAULT, help=_("The game."))
@output_options
def new(system: str, output: Path | None, force: bool) -> None:
    starter = resources.files(type(GAMES[system]).__module__) / f"starter.{LANGUAGE.code}.toml"
    write_output([starter.read_text(encoding="utf-8")], output, force)
