"""Messages as data, worded only when shown, so that one journal reads in either language."""

import re
from collections.abc import Iterable, Sequence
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
    """A gettext message and the values for its `{slots}`; or a separator, and the values that it joins.

    Values are never read as templates.
    """

    template: str
    values: "dict[str, Text | str | int] | list[Text | str | int]" = {}
    tone: str = ""
    context: str = ""
    plural: str = ""

    def toned(self, tone: str) -> "Text":
        return structs.replace(self, tone=tone)

    def spans(self, tone: str = "") -> Line:
        line: Line = []
        self._add_to(line, tone)
        return line

    def _add_to(self, line: Line, tone: str) -> None:
        tone, values = self.tone or tone, self.values
        if isinstance(values, list):
            for index, value in enumerate(values):
                if index and self.template:
                    line.append(Span(printable(self.template), tone))
                _add(value, line, tone)
            return
        count = values.get("n") if self.plural else None
        for words, slot in _pieces(language.current, self.template, self.context, self.plural, count):
            if words:
                line.append(Span(words, tone))
            if slot:
                _add(values.get(slot, ""), line, tone or ("name" if slot in NAME_SLOTS else ""))

    def __str__(self) -> str:
        return plain(self.spans())


Value = Text | str | int


def _add(value: Value, line: Line, tone: str) -> None:
    if isinstance(value, Text):
        value._add_to(line, tone)
    elif value != "":
        line.append(Span(printable(str(value)), tone))


@lru_cache(maxsize=2048)
def _pieces(lang: str, template: str, context: str, plural: str, count: int | None) -> list[tuple[str, str]]:
    """The translated message, as runs of words, each with the slot that follows it."""
    catalog = language.catalog(lang)
    if context:
        template = language.spellings(context, template, lang)[0]
    elif template:
        template = catalog.gettext(template) if count is None else catalog.ngettext(template, plural, count)
    parts = re.split(r"\{(\w+)\}", printable(template))
    return [piece for piece in zip(parts[::2], [*parts[1::2], ""], strict=True) if any(piece)]


def _(template: str, /, **values: Value) -> Text:
    return Text(template, values)


def _n(singular: str, plural: str, /, n: int, **values: Value) -> Text:
    return Text(singular, {"n": n, **values}, plural=plural)


def verbatim(text: str | int, tone: str = "") -> Text:
    """Users' own text, or a figure: nothing to translate."""
    return Text("", [text], tone)


def join(parts: Iterable[Value | None], separator: str = ", ") -> Text:
    return Text(separator, [part for part in parts if part or part == 0])


def labelled(label: Value, detail: Value) -> Text:
    return _("{label}: {detail}", label=label, detail=detail)


def plain(line: Iterable[Span]) -> str:
    return "".join([span.text for span in line])


def printable(text: str) -> str:
    return text if text.isprintable() else CONTROL.sub("\ufffd", text).replace("\t", " ")


def excerpt(typed: object, longest: int = 80) -> str:
    """Something typed, cut to fit in a message."""
    text = str(typed).replace("\n", " ")
    return text if len(text) <= longest else text[: longest - 1] + "…"


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def percent(chance: Fraction | float) -> Text:
    """Halves go to the even figure, so that a chance and its opposite add up to 100."""
    return _percent(chance, round(chance * 100))


def _percent(chance: Fraction | float, points: int) -> Text:
    """Never 0% or 100%, unless it is certain."""
    if 0 < chance < 1 and points in (0, 100):
        return _("{n}%", n=">99" if points else "<1")
    return _("{n}%", n=points)


def apportioned(chances: Sequence[Fraction], whole: int = 100) -> list[int]:
    """Chances that cover every case, as points that add up to `whole`: the largest remainders round up."""
    points = [int(chance * whole) for chance in chances]
    ranks = sorted(range(len(points)), key=lambda i: (chances[i] * whole % 1, points[i] % 2), reverse=True)
    for index in ranks[: whole - sum(points)]:
        points[index] += 1
    return points


def percents(chances: Sequence[Fraction]) -> list[Text]:
    return list(map(_percent, chances, apportioned(chances)))


def shares(odds: Sequence[tuple[Value, Fraction]]) -> Text:
    """Each outcome with its chance. No-break spaces keep the two on one line."""
    figures = percents([chance for _outcome, chance in odds])
    pairs = zip(odds, figures, strict=True)
    return join((join([outcome, figure], "\u00a0") for (outcome, _chance), figure in pairs), "  ")
