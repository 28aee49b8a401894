from importlib import resources

import click

from gmdash.cli.options import option, subcommand
from gmdash.core import language
from gmdash.core.text import _
from gmdash.games import DEFAULT, GAMES


@subcommand(_("Print a commented starter scenario."))
@option("--system", type=click.Choice(GAMES, case_sensitive=False), default=DEFAULT, help=_("The game."))
def new(system: str) -> None:
    starter = resources.files(type(GAMES[system]).__module__) / f"starter.{language.current}.toml"
    print(starter.read_text(encoding="utf-8"), end="")
