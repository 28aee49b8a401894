"""The command line. Each subcommand is one thin module, imported only when it runs."""

import gc
import gettext
import io
import os
import sys


def main() -> None:
    # Start-up makes many objects and no garbage. Whatever runs for long turns the collector back on.
    gc.disable()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    from gmdash.cli.speech import LANGUAGE
    from gmdash.core.text.language import CATALOGS, DOMAIN

    # click words its own messages with gettext's global domain.
    os.environ["LANGUAGE"] = LANGUAGE.code
    gettext.bindtextdomain(DOMAIN, CATALOGS)
    gettext.textdomain(DOMAIN)
    from gmdash.cli.group import gmdash

    try:
        gmdash(prog_name="gmdash")
    finally:
        gc.freeze()  # Nor is there anything to collect on the way out.
