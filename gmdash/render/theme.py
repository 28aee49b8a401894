"""What each tone looks like. 256 colours: every terminal has them, and they take few bytes."""

import os
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from gmdash.core.text import Span

# Tone: attributes, then a colour or (colour, background) for the dark theme and for the light one.
Colours = int | tuple[int | None, int]
TONES: dict[str, tuple[str, Colours, Colours]] = {
    "base": ("", (252, 234), (236, 231)),
    "bar": ("", (None, 236), (None, 254)),
    "selected": ("", (None, 237), (None, 254)),
    "chosen": ("bold", (234, 179), (231, 130)),
    "cursor": ("", (234, 252), (231, 236)),
    "dim": ("", 246, 242),
    "faint": ("", 240, 249),
    "border": ("", 240, 249),
    "focus": ("", 179, 130),
    "focused": ("bold", 179, 130),
    "label": ("bold", 250, 240),
    "title": ("bold", 222, 94),
    "key": ("bold", 222, 94),
    "heading": ("bold", 179, 130),
    "name": ("bold", 255, 232),
    "turn": ("", 109, 30),
    "die": ("bold", 117, 25),
    "accent": ("", 75, 25),
    "story": ("italic", 187, 58),
    "event": ("bold", 215, 166),
    "secret": ("", 141, 91),
    "great": ("bold", 120, 22),
    "good": ("", 114, 28),
    "warn": ("", 221, 130),
    "bad": ("", 203, 160),
    "awful": ("bold", 197, 124),
    "fire": ("bold", 208, 166),
    "rush": ("bold", 213, 127),
}
WITHOUT_COLOUR = {"selected": "reverse", "chosen": "reverse", "cursor": "reverse"}
# The SGR codes that turn each attribute on, and off.
ATTRIBUTES = {"bold": (1, 22), "italic": (3, 23), "reverse": (7, 27)}


class Look(NamedTuple):
    attributes: frozenset[str] = frozenset()
    colour: int | None = None
    background: int | None = None


def wanted(theme: str) -> str:
    return "plain" if os.environ.get("NO_COLOR") else theme


@cache
def look_of(tones: str, theme: str) -> Look:
    """Later tones win."""
    attributes, colour, background = set(), None, None
    for tone in ("base", *tones.split()):
        attribute, dark, light = TONES.get(tone, TONES["dim"])
        attributes.add(WITHOUT_COLOUR.get(tone, attribute) if theme == "plain" else attribute)
        if theme != "plain":
            colours = light if theme == "light" else dark
            own, behind = colours if isinstance(colours, tuple) else (colours, None)
            colour, background = own or colour, behind or background
    return Look(frozenset(attributes - {""}), colour, background)


@cache
def _switch(before: str | None, after: str, theme: str, blank: bool) -> str:
    """The shortest escape sequence from one tone to another. Spaces need no colour of their own."""
    old, new = Look() if before is None else look_of(before, theme), look_of(after, theme)
    if blank and old.background == new.background and "reverse" not in old.attributes | new.attributes:
        return ""
    codes: list[object] = [
        ATTRIBUTES[name][name in old.attributes] for name in sorted(old.attributes ^ new.attributes)
    ]
    codes += [f"38;5;{new.colour}"] if new.colour != old.colour else []
    codes += [f"48;5;{new.background}"] if new.background != old.background else []
    return f"\x1b[{';'.join(map(str, codes))}m" if codes else ""


def ansi(line: Iterable[Span], theme: str) -> str:
    """A line in as few bytes as it takes: only what differs from one span to the next is sent."""
    pieces, tone = [], None
    for span in line:
        if span.tone != tone and (switch := _switch(tone, span.tone, theme, span.text.isspace())):
            pieces.append(switch)
            tone = span.tone
        pieces.append(span.text)
    return "".join(pieces).replace("\u00a0", " ") + "\x1b[m"
