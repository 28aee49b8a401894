"""Build hook: compiles each catalog, so that the `.mo` files reach the wheel."""

import compileall
from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogs(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for catalog in Path(self.root, "gmdash", "locale").rglob("*.po"):
            with catalog.open("rb") as source, catalog.with_suffix(".mo").open("wb") as compiled:
                write_mo(compiled, read_po(source))
        if version == "editable":
            # pip compiles what it copies, and nothing else may: without bytecode, every start is slow.
            compileall.compile_dir(Path(self.root, "gmdash"), quiet=1)
