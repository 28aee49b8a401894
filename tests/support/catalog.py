"""Every message of the product. `python -m tests.support.catalog` brings the French catalog up to date."""

import ast
import importlib
import pkgutil
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import gmdash
from gmdash.core.model.enlisting import add_keys
from gmdash.core.text.vocabulary import Vocabulary
from gmdash.games import GAMES
from gmdash.storage import layout

PACKAGE = Path(gmdash.__file__).parent
FRENCH = PACKAGE / "locale/fr/LC_MESSAGES/gmdash.po"
HEADER = rb"""# In a fixed word (one with a msgctxt), the first spelling is shown and all can be typed.
msgid ""
msgstr ""
"Language: fr\n"
"Plural-Forms: nplurals=2; plural=(n > 1);\n"
"Content-Type: text/plain; charset=utf-8\n"

"""
# Words that are the same in every language.
UNTRANSLATED_CONTEXTS = ("system", "die", "setting")
# What click says of gmdash's own options.
CLICK = [
    "Usage:",
    "Options",
    "Commands",
    "Aborted!",
    "Show this message and exit.",
    "Show the version and exit.",
    "Error: {message}",
    "Try '{command} {option}' for help.",
    "No such command {name!r}.",
    "No such option {name!r}.",
    ("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
    "Missing argument",
    "Choose from:\n\t{choices}",
    "Invalid value for {param_hint}: {message}",
    "Option {name!r} does not take a value.",
    "{value!r} is not a valid {number_type}.",
    "{value} is not in the range {range}.",
    ("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
    ("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."),
    ("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
]


def vocabularies():
    for module in pkgutil.walk_packages(gmdash.__path__, "gmdash."):
        # Each of these loads on one system only.
        if module.name not in ("gmdash.ui.posix", "gmdash.ui.windows"):
            importlib.import_module(module.name)
    layout.schema()
    for game in GAMES.values():
        assert game.verbs
        for kind, sheet in game.sheets.items():
            add_keys(sheet, kind)
    return [words for words in Vocabulary.every if words.context not in UNTRANSLATED_CONTEXTS]


def _in_source():
    """Babel's extractor misses the calls inside f-strings."""
    for path in sorted(PACKAGE.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and (name := getattr(node.func, "id", None)) in ("_", "_n"):
                yield node.args[0].value if name == "_" else (node.args[0].value, node.args[1].value)


def messages():
    template = Catalog(charset="utf-8")
    for words in vocabularies():
        for word in words:
            template.add(word, context=words.context)
    for message in (*_in_source(), *CLICK):
        template.add(message)
    return template


def french():
    with FRENCH.open("rb") as file:
        return read_po(file)


if __name__ == "__main__":
    catalog = french()
    catalog.update(messages(), no_fuzzy_matching=True)
    catalog.fuzzy = False
    for entry in catalog:
        entry.flags.clear()
    with FRENCH.open("wb") as source, FRENCH.with_suffix(".mo").open("wb") as compiled:
        source.write(HEADER)
        write_po(source, catalog, width=0, omit_header=True, no_location=True, ignore_obsolete=True)
        write_mo(compiled, catalog)
    print(*(entry.id for entry in catalog if not entry.string or not all(entry.string)), sep="\n")
