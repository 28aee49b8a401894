"""The command line. Each subcommand is one thin module, imported only when it runs."""

import gc
import gettext
import io
import locale
import os
import sys
from collections.abc import Sequence
from itertools import pairwise

from gmdash.core import language


def main() -> None:
    # Start-up makes many objects and no garbage. Whatever runs for long turns the collector back on.
    gc.disable()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Help is worded as its module is imported, so the language is settled before click parses anything.
    language.use(chosen_language(sys.argv[1:]))
    # click words its own messages with gettext's global domain.
    os.environ["LANGUAGE"] = language.current
    gettext.bindtextdomain(language.DOMAIN, language.CATALOGS)
    gettext.textdomain(language.DOMAIN)
    from gmdash.cli.group import gmdash

    try:
        gmdash(prog_name="gmdash")
    finally:
        gc.freeze()  # Nor is there anything to collect on the way out.


def chosen_language(arguments: Sequence[str]) -> str:
    words = [
        part
        for argument in arguments
        for part in (argument.split("=", 1) if argument.startswith("--") else [argument])
    ]
    asked = [value for option, value in pairwise(words) if option == "--lang"]
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    wanted = asked[-1] if asked else next(filter(None, settings), None) or locale.getlocale()[0] or ""
    return next(
        (part[:2].lower() for part in wanted.split(":") if part[:2].lower() in language.LANGUAGES), "en"
    )
