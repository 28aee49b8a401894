"""Matching what was typed to names."""

import re
from collections.abc import Iterable

from gmdash.core.text.message import _, excerpt, join
from gmdash.core.text.refusal import Refusal
from gmdash.core.text.vocabulary import fold

NUMBERS = re.compile(r"\d+")
WORD_STARTS = re.compile(r"(?<![^\W_])[^\W_]")
NUMBERED = re.compile(r"(.*[^\s#])[\s#]+(\d{1,9})|(\D*[^\W\d])(\d{1,9})")


def spells(typed: str, name: str) -> bool:
    """Whether the words are the whole name. Numbers stay whole: "raider 1 2" is not Raider 12."""
    return fold(typed) == fold(name) and (" " not in typed or NUMBERS.findall(typed) == NUMBERS.findall(name))


def _starts(folded: str, name: str) -> bool:
    if not name.startswith(folded):
        return False
    return not (folded[-1].isdigit() and name[len(folded) : len(folded) + 1].isdigit())


def abbreviated(typed: str, names: Iterable[str]) -> list[str]:
    """The names that start with what was typed; else a word of which does; else "c2" for Chacal 2."""
    folded = fold(typed)
    if not folded:
        return []
    names = list(names)
    holding = [name for name in names if folded in fold(name)]
    starting = [name for name in holding if _starts(folded, fold(name))]
    return starting or [name for name in holding if _starts_a_word(folded, name)] or _by_number(typed, names)


def _starts_a_word(folded: str, name: str) -> bool:
    return any(_starts(folded, fold(name[start.start() :])) for start in WORD_STARTS.finditer(name))


def _by_number(typed: str, names: list[str]) -> list[str]:
    start, number = stem_and_number(typed)
    if start == typed:
        return []
    stems = {}
    for name in names:
        stem, own_number = stem_and_number(name)
        if stem != name and own_number == number:
            stems[stem] = name
    return [stems[stem] for stem in abbreviated(start, stems)]


def only(typed: str, matches: list[str]) -> str:
    if len(matches) > 1:
        names = join([*matches[:6], "…" if len(matches) > 6 else None])
        raise Refusal(_('"{word}" could be: {names}', word=excerpt(typed), names=names))
    return matches[0]


def stem_and_number(name: str) -> tuple[str, int]:
    """("Raider", 2) for Raider 2; a name without a number is the first of its kind."""
    match = NUMBERED.fullmatch(name)
    if not match:
        return name, 1
    stem, number = filter(None, match.groups())
    return (stem, int(number)) if fold(stem) else (name, 1)


def quoted(name: str) -> str:
    """A name as a command takes it. Punctuation does not count, so quotes inside it can go."""
    return '"' + name.replace('"', "") + '"'
