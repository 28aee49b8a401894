"""What each tone looks like. 256 colours: every terminal has them, and they take few bytes."""

import os
from collections.abc import Iterable
from functools import cache, lru_cache

from rich.color import ColorSystem
from rich.style import Style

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
WITHOUT_COLOUR = {"selected": "reverse", "chosen": "reverse", "cursor": "reverse", "faint": "dim"}


def wanted(theme: str) -> str:
    return "plain" if os.environ.get("NO_COLOR") else theme


@cache
def style_of(tones: str, theme: str) -> Style:
    """Later tones win."""
    style = Style()
    for tone in ("base", *tones.split()):
        attributes, dark, light = TONES.get(tone, TONES["dim"])
        if theme == "plain":
            style += Style.parse(WITHOUT_COLOUR.get(tone, attributes) or "none")
            continue
        colours = light if theme == "light" else dark
        colour, background = colours if isinstance(colours, tuple) else (colours, None)
        style += Style.parse(attributes or "none") + Style(
            color=f"color({colour})" if colour else None,
            bgcolor=f"color({background})" if background else None,
        )
    return style


def styled(line: Iterable[Span], theme: str) -> list[tuple[str, Style]]:
    """Runs of one style. Spaces join the run before them when they look the same in it."""
    runs: list[tuple[str, Style]] = []
    for span in line:
        style, text = style_of(span.tone, theme), span.text.replace("\u00a0", " ")
        if runs and (style is (last := runs[-1][1]) or (not text.strip() and _same_ground(style, last))):
            runs[-1] = runs[-1][0] + text, last
        elif text:
            runs.append((text, style))
    return runs


def _same_ground(one: Style, other: Style) -> bool:
    return one.bgcolor == other.bgcolor and one.reverse == other.reverse


@lru_cache(maxsize=1024)
def ansi(line: tuple[Span, ...], theme: str) -> str:
    return "".join(
        style.render(text, color_system=ColorSystem.EIGHT_BIT) for text, style in styled(line, theme)
    )
