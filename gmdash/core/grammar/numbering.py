"""Numbering on the names that are in use. Whom players see is numbered as if the unseen were not there."""

from collections.abc import Iterable, Sequence

from gmdash.core.grammar.command import Grammar
from gmdash.core.grammar.renaming import rename
from gmdash.core.model import enlisting
from gmdash.core.play.draft import Draft
from gmdash.core.text import names
from gmdash.core.text.message import _
from gmdash.core.text.vocabulary import fold


class Numbers:
    """The highest number in use after each stem."""

    def __init__(self, in_use: Iterable[str]) -> None:
        self._highest: dict[str, int] = {}
        for name in in_use:
            self.note(name)

    def note(self, name: str) -> None:
        stem, number = names.stem_and_number(name)
        self._highest[fold(stem)] = max(number, self._highest.get(fold(stem), 0))

    def next_for(self, name: str) -> str:
        stem = names.stem_and_number(name)[0]
        number = self._highest[fold(stem)] = self._highest.get(fold(stem), 1) + 1
        return enlisting.numbered(stem, number, 1)[0]


def free(draft: Draft, game: Grammar, wanted: Sequence[str]) -> None:
    """Those unseen who hold one of these names give it up."""
    folded = set(map(fold, wanted))
    holders = [name for name in draft.listed if fold(name) in folded]
    if not holders:
        return
    numbers = Numbers((*draft.sheets, *wanted))
    renamed = {old: numbers.next_for(old) for old in holders}
    rename(draft, game, renamed)
    for old, new in renamed.items():
        draft.whisper(_("{who}, still unseen, is now {target}", who=old, target=new))


def number_on(
    incoming: Draft, game: Grammar, newcomers: Sequence[str], seen: Sequence[str], unseen: Sequence[str] = ()
) -> None:
    """Rename the newcomers whose names are among those `seen`; and if they are unseen too, among any."""
    in_view = [name for name in newcomers if incoming.sheets[name].visible]
    renamed = _numbered_in_order(in_view, seen)
    in_use = (*seen, *unseen, *renamed.values())
    taken = set(map(fold, in_use))
    numbers = Numbers((*in_use, *incoming.sheets))
    for name in newcomers:
        if not incoming.sheets[name].visible and fold(name) in taken:
            renamed[name] = numbers.next_for(name)
    rename(incoming, game, renamed)


def _numbered_in_order(newcomers: Sequence[str], in_use: Sequence[str]) -> dict[str, str]:
    taken = set(map(fold, in_use))
    numbers = Numbers(in_use)
    renamed = {}
    for name in newcomers:
        if fold(name) in taken:
            renamed[name] = numbers.next_for(name)
            taken.add(fold(renamed[name]))
        numbers.note(name)
    return renamed
