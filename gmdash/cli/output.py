"""Text for standard output, or for the file that `-o` names. A shell's `>` may not write UTF-8."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from gmdash.cli.options import file_option, force_option, refuse_existing
from gmdash.core.text.message import _
from gmdash.storage import files


def output_options(function: Callable[..., Any]) -> Callable[..., Any]:
    return file_option("-o", "--output", help=_("Write to this file."))(force_option(function))


def write_output(pieces: Iterable[str], output: Path | None, force: bool) -> None:
    if output:
        refuse_existing(output, force)
        files.replace(output, "".join(pieces).encode())
    else:
        sys.stdout.writelines(pieces)
