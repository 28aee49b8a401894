"""TOML as people type it: a syntax error says where, and what was probably meant."""

import re
from pathlib import Path
from typing import Any

import tomli

from gmdash.core.text.message import Text, _, excerpt, labelled
from gmdash.storage import files

# tomli takes quadratic time over the parts of a dotted key.
TOO_MANY_DOTS = 200
KEY_PART = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
ENDLESS_KEY = rf"(?m)(?:^|[{{,\[])[ \t]*+(?:{KEY_PART}){{{TOO_MANY_DOTS}}}"

# Matched against the rest of the line from the error on, then against tomli's message.
SLIPS = (
    (r"^[“”‘’«»]", _('use straight quotes: "')),
    (r"^[\u00a0\u202f\u200b\ufeff]", _("an invisible space is in the way; retype it")),
    (r"^[−–—]", _("use a plain hyphen as the minus sign")),
    (r"(?i)^(true|false)\b", _("write true or false, in lower case")),
    (r"^```", _("remove the ``` lines that came with the pasted text")),
    (r"^:", _("write key = value")),
    (r"^(//|;)", _("a comment starts with #")),
)
CAUSES = (
    (
        r"^Cannot (overwrite|declare|mutate|redefine)|^Duplicate",
        _("this key or table is given twice; entries take [[double brackets]]"),
    ),
    (r"^Invalid value", _("the value is missing, or is text without quotes")),
    (r"^Unescaped|^Invalid hex|^Escaped", _("inside double quotes, write \\\\ for a backslash")),
    (
        r"^Illegal character '\\n'|^Unterminated|^Expected \"'|invalid character '\\n'",
        _("a quote is not closed"),
    ),
    (r"^Unclosed|^Expected '\]", _("a bracket or a comma is missing")),
    (r"^Expected '='", _("write key = value; a key with spaces or accents needs quotes")),
)


def parse(text: str, path: Path) -> dict[str, Any]:
    try:
        if text.count(".") >= TOO_MANY_DOTS and re.search(ENDLESS_KEY, text):
            raise RecursionError
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise files.trouble(path, _syntax_error(error)) from None
    except (RecursionError, ValueError):
        raise files.trouble(path, _("a value is nested too deeply, or a number is too long")) from None


def _syntax_error(error: tomli.TOMLDecodeError) -> Text:
    number = error.lineno
    column = error.colno
    if error.pos >= len(error.doc):  # The file ends too soon: show the last line that says something.
        number = error.doc.rstrip().count("\n") + 1
        column = 1
    line = error.doc.split("\n")[number - 1]
    slips = (hint for pattern, hint in SLIPS if re.search(pattern, line[column - 1 :]))
    causes = (hint for pattern, hint in CAUSES if re.search(pattern, error.msg))
    hint = next(slips, None) or next(causes, _("this is not valid TOML"))
    return labelled(_("line {n}", n=number), labelled(hint, excerpt(line.strip())))
