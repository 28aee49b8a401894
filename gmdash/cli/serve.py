import gc
import signal
from contextlib import ExitStack, suppress
from typing import Any

from gmdash.cli.options import serve_options, source_argument, subcommand
from gmdash.cli.speech import LANGUAGE, say
from gmdash.core.text.message import _, plain
from gmdash.serve.address import Serving, Status
from gmdash.storage import places
from gmdash.storage.journal import Journal


@subcommand(_("Let players watch and replay sessions over SSH."))
@source_argument("journals", nargs=-1, required=True, metavar="JOURNAL...")
@serve_options
def serve(journals: tuple[str, ...], **address: Any) -> None:
    import asyncio

    from gmdash.serve import server
    from gmdash.terminal.charts import chart_lines

    invited = False

    def report(status: Status) -> None:
        nonlocal invited
        if status.invitation and not invited:
            print(
                *map(plain, chart_lines(status.charts(), LANGUAGE)),
                say(_("Ctrl+C stops the server.")),
                sep="\n",
                flush=True,
            )
            invited = True

    # However it is stopped, viewers get their terminals back. Under nohup, a hang-up stays ignored.
    for stop in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, lambda *received: signal.raise_signal(signal.SIGINT))
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        opened = [stack.enter_context(Journal.read(places.locate(journal))) for journal in journals]
        gc.freeze()
        gc.enable()
        asyncio.run(server.serve(opened, Serving.given(address), LANGUAGE, report))
