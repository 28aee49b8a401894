"""Adding a model to the end of a library, which leaves all that it holds as it is, comments included."""

from pathlib import Path

from gmdash.core.model import enlisting, likeness
from gmdash.core.model.encounter import Encounter
from gmdash.core.model.sheets import Combatant
from gmdash.core.schema.entries import written
from gmdash.core.text.message import _
from gmdash.core.text.refusal import Refusal
from gmdash.core.text.vocabulary import fold
from gmdash.games import GAMES
from gmdash.storage import files, places, toml, writer
from gmdash.storage.journal import is_journal
from gmdash.storage.library import Libraries
from gmdash.storage.scenario import encounter_in


def keep(model: Combatant, source: Encounter, path: Path) -> None:
    if places.is_bundled(path):
        raise files.trouble(path, _("a bundled file is never changed; name one of your own"))
    content = f"system = {writer.as_toml(source.system)}\n".encode()
    library = Encounter()
    stack = []
    if files.exists(path):
        if is_journal(path):
            raise files.trouble(path, _("this is a journal, which is never replaced"))
        stack = Libraries(encounter_in).stack([str(path)], source.system)
        library = stack[0].encounter
        with files.explained(path):
            content = path.read_bytes()
    # With those of its own libraries, from which the new entry would take whatever it leaves out.
    held = [sheet for each in stack for sheet in each.sheets]
    if any(fold(model.name) in (fold(sheet.name), fold(likeness.set_name(sheet))) for sheet in held):
        raise files.trouble(
            path, _('it already has "{name}"; rename yours first, or edit that file', name=model.name)
        )
    enlisting.check_room(len(library.sheets) + len(library.spares) + 1)
    addition = _blocks(model, source, library)
    if not content.endswith(b"\n"):
        addition = "\n" + addition
    if b"\r\n" in content:
        addition = addition.replace("\n", "\r\n")
    content += addition.encode()
    files.check_size(path, len(content))
    _check_that_it_reads(content, model.kind, path)
    files.replace(path, content)


def _blocks(model: Combatant, source: Encounter, library: Encounter) -> str:
    blocks = []
    defined = {fold(definition.name) for definition in library.definitions}
    for definition in likeness.definitions_for(model, source):
        for section, entry in GAMES[source.system].definitions.items():
            if isinstance(definition, entry) and fold(definition.name) not in defined:
                blocks.append(writer.block(section, written(definition, {})))
    keys = enlisting.brief(model, Encounter())
    # A file that is a fight of its own must not gain a combatant.
    if library.events or any(sheet.kind == "character" for sheet in library.sheets.values()):
        keys["spare"] = True
    blocks.append(writer.block(model.kind, keys))
    return "".join(f"\n{block}" for block in blocks)


def _check_that_it_reads(content: bytes, kind: str, path: Path) -> None:
    """TOML lets no [[entry]] follow a list that was written in brackets."""
    try:
        toml.parse(content.decode("utf-8-sig"), path)
    except Refusal:
        problem = _(
            "to add to this file, first write each of its entries under {header}", header=f"[[{kind}]]"
        )
        raise files.trouble(path, problem) from None
