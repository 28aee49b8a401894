"""Text as the eye takes it: graphemes, such as a flag or a letter with its accents, and their cells."""

import re
from collections.abc import Sequence

from rich.cells import cell_len, split_graphemes

# Beyond these, Latin letters and the signs that the panes draw, a character may not be one cell wide.
UNUSUAL = re.compile(r"[^ -~\xa0-\xac\xae-\u02ff\u2010-\u2027\u2190-\u22ff\u2500-\u25fc⏎✓✗›]")
# A flag is two of these letters, which Rich does not pair. Few texts need these, so they compile on use.
HALF_FLAG = "[\U0001f1e6-\U0001f1ff]"
EMOJI = "[\u2194\u2195\u2600-\u27bf\u2b00-\u2bff\ufe0f\U0001f300-\U0001faff]"
LOOSE_JOINER = f"\u200d(?!(?<={EMOJI}\u200d){EMOJI})"
JOINER, NON_JOINER = "\u200d", "\u200c"


def _without_loose_joiners(text: str) -> str:
    """Rich would join one that is not between two emoji to anything, even a border."""
    if JOINER not in text:
        return text
    return re.sub(LOOSE_JOINER, NON_JOINER, text)


def cells(text: str) -> int:
    if text.isascii() or not UNUSUAL.search(text):
        return len(text)
    return cell_len(_without_loose_joiners(text))


def graphemes(text: str) -> Sequence[str]:
    if text.isascii() or not UNUSUAL.search(text):
        return text
    found: list[str] = []
    for start, stop, _width in split_graphemes(_without_loose_joiners(text))[0]:
        if found and re.match(HALF_FLAG, text[start]) and re.fullmatch(HALF_FLAG, found[-1]):
            found[-1] += text[start:stop]
        else:
            found.append(text[start:stop])
    return found


def head(text: str, width: int) -> str:
    """The first graphemes, as many as fit in `width` cells."""
    reach = width + 1
    if not UNUSUAL.search(text, 0, reach):
        return text[:width]
    # Only the start of a long text is read: enough that the grapheme cut there could not have fitted.
    while reach < len(text) and cells(text[:reach]) <= width + 2:
        reach *= 2
    return "".join(_fitting(graphemes(text[:reach]), width))


def tail(text: str, width: int) -> str:
    """The last graphemes, as many as fit in `width` cells."""
    if not UNUSUAL.search(text):
        return text[max(0, len(text) - width) :]
    return "".join(reversed(_fitting(graphemes(text)[::-1], width)))


def _fitting(pieces: Sequence[str], width: int) -> Sequence[str]:
    for count, piece in enumerate(pieces):
        width -= cells(piece)
        if width < 0:
            return pieces[:count]
    return pieces
