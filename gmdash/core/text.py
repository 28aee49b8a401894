"""Messages as data, worded only when shown, so that one journal reads in either language."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct, structs

from gmdash.core import language

# What could drive a terminal or reorder a line. Tabs and line feeds are left to the caller.
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
NAME_SLOTS = frozenset({"who", "target"})


class Span(Struct, frozen=True, gc=False):
    """A run of text. The theme gives its `tone` a look, and a click on it triggers `action`."""

    text: str
    tone: str = ""
    action: str = ""


Line = list[Span]


class Text(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A gettext message and the values for its `{slots}`. Values are never read as templates."""

    template: str
    values: "dict[str, Text | str | int]" = {}
    tone: str = ""
    context: str = ""
    plural: str = ""

    def toned(self, tone: str) -> "Text":
        return structs.replace(self, tone=tone)

    def spans(self, tone: str = "") -> Line:
        tone = self.tone or tone
        line = []
        for index, piece in enumerate(_pieces(self._translated())):
            value = self.values.get(piece, "") if index % 2 else piece
            if isinstance(value, Text):
                line += value.spans(tone)
            elif value != "":
                named = index % 2 and piece in NAME_SLOTS and not tone
                line.append(Span(printable(str(value)), "name" if named else tone))
        return line

    def __str__(self) -> str:
        return plain(self.spans())

    def _translated(self) -> str:
        if self.context:
            return language.spellings(self.context, self.template, language.current)[0]
        catalog = language.catalog(language.current)
        if self.plural and isinstance(count := self.values["n"], int):
            return catalog.ngettext(self.template, self.plural, count)
        return self.template and catalog.gettext(self.template)


Value = Text | str | int


@lru_cache(maxsize=2048)
def _pieces(template: str) -> list[str]:
    return re.split(r"\{(\w+)\}", template)


def _(template: str, /, **values: Value) -> Text:
    return Text(template, values)


def _n(singular: str, plural: str, /, n: int, **values: Value) -> Text:
    return Text(singular, {"n": n, **values}, plural=plural)


def verbatim(text: str | int, tone: str = "") -> Text:
    """Users' own text, or a figure: nothing to translate."""
    return Text("{0}", {"0": text}, tone)


def join(parts: Iterable[Value | None], separator: str = ", ") -> Text:
    kept = {str(index): part for index, part in enumerate(parts) if part is not None and part != ""}
    return Text(_slots(tuple(kept), separator), kept)


@lru_cache(maxsize=256)
def _slots(names: tuple[str, ...], separator: str) -> str:
    return separator.join(f"{{{name}}}" for name in names)


def labelled(label: Value, detail: Value) -> Text:
    return _("{label}: {detail}", label=label, detail=detail)


def plain(line: Iterable[Span]) -> str:
    return "".join(span.text for span in line)


def printable(text: str) -> str:
    return text if text.isprintable() else CONTROL.sub("\ufffd", text).replace("\t", " ")


def excerpt(typed: object, longest: int = 80) -> str:
    """Something typed, cut to fit in a message."""
    text = str(typed).replace("\n", " ")
    return text if len(text) <= longest else text[: longest - 1] + "…"


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def percent(chance: Fraction | float) -> Text:
    """Rounded, but never to 0% or 100% unless it is certain."""
    if 0 < chance < 0.005 or 0.995 <= chance < 1:
        return _("{n}%", n="<1" if chance < 0.5 else ">99")
    return _("{n}%", n=int(float(chance) * 100 + 0.5))
