"""Messages as data, worded only when shown, so that one journal reads in either language."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from msgspec import Struct, structs

# What could drive a terminal or reorder a line. Tabs and line feeds are left to the caller.
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Span(Struct, frozen=True, gc=False):
    """A run of text. The theme gives its `tone` a look, and a click on it triggers `action`."""

    text: str
    tone: str = ""
    action: str = ""
    #: Its action also covers the spans that follow, up to the next such span, if they have none.
    opens_region: bool = False


Line = list[Span]


class Text(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A gettext message and the values for its `{slots}`; or a separator, and the values that it joins.

    Values are never read as templates. Only a `Language` turns it into words.
    """

    template: str
    values: "dict[str, Text | str | int] | list[Text | str | int]" = {}
    tone: str = ""
    context: str = ""
    plural: str = ""

    def toned(self, tone: str) -> "Text":
        return structs.replace(self, tone=tone)


Value = Text | str | int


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
    if text.isprintable():
        return text
    return CONTROL.sub("\ufffd", text).replace("\t", " ")


def excerpt(typed: object, longest: int = 80) -> str:
    """Something typed, cut to fit in a message."""
    text = str(typed).replace("\n", " ")
    if len(text) <= longest:
        return text
    return text[: longest - 1] + "…"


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

    def claim(index: int) -> tuple[Fraction, int, Fraction]:
        remainder = chances[index] * whole % 1
        # As in `percent`, a half goes to the even figure. Other ties go to the likelier outcome.
        odd_half = points[index] % 2 if remainder == Fraction(1, 2) else 0
        return remainder, odd_half, chances[index]

    ranks = sorted(range(len(points)), key=claim, reverse=True)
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
