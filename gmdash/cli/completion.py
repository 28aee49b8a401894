import click
from click.shell_completion import get_completion_class

from gmdash.cli.options import subcommand
from gmdash.core.text.message import _


@subcommand(_("Print the script that completes gmdash in a shell."))
@click.argument("shell", type=click.Choice(("bash", "zsh", "fish")))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    completer = get_completion_class(shell)
    assert completer
    print(completer(ctx.find_root().command, {}, "gmdash", "_GMDASH_COMPLETE").source())
