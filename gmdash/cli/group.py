"""`gmdash` itself: it finds the subcommands, and turns refusals into messages and exit statuses."""

import importlib
from typing import Any

import click

from gmdash.cli.options import complain, language_option
from gmdash.cli.speech import say
from gmdash.core.text.message import _
from gmdash.core.text.refusal import Refusal

SUBCOMMANDS = (
    "play",
    "run",
    "show",
    "check",
    "new",
    "schema",
    "simulate",
    "sessions",
    "replay",
    "export",
    "serve",
    "completion",
)


class Subcommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"gmdash.cli.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            complain(refusal)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except OSError as error:
            from gmdash.storage import files

            complain(files.failure(error.filename or "gmdash", error))
        except Exception:
            from gmdash.storage import places

            complain(Refusal(places.report_bug("command line")))
        raise click.exceptions.Exit(1)


@click.group(
    cls=Subcommands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    help=say(_("A combat dashboard for game masters. With no command, it opens the home screen.")),
)
@click.version_option(package_name="gmdash")
@language_option
@click.pass_context
def gmdash(ctx: click.Context) -> None:
    if ctx.invoked_subcommand is None:
        from gmdash.cli.screen import launch

        launch(lambda launcher: launcher.home())
