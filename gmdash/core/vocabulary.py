"""Fixed words, which match in either language whatever their case, accents or punctuation."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import ClassVar

from gmdash.core import language
from gmdash.core.text import Text, _, excerpt, join

LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ʼ": ""})


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """What is left of a name without case, accents, spaces and punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(LIGATURES)
    return "".join(c for c in letters if c.isalnum() or (c > "\u036f" and unicodedata.category(c)[0] in "MS"))


def nearest(typed: str, choices: Mapping[str, str], cutoff: float = 0.6) -> str | None:
    """The choice whose folded spelling, its key, is closest to what was typed."""
    import difflib  # Only refusals need it.

    close = difflib.get_close_matches(fold(typed[:80]), choices, n=1, cutoff=cutoff)
    return choices[close[0]] if close else None


def suggesting(problem: Text, word: str | None) -> Text:
    return _('{problem}; did you mean "{word}"?', problem=problem, word=word) if word else problem


def by_fold(names: Iterable[str]) -> dict[str, str]:
    return {fold(name): name for name in names}


class Vocabulary:
    """A closed set of words. Their French comes from the catalog, so what is shown can be typed."""

    every: ClassVar[list["Vocabulary"]] = []

    def __init__(
        self, context: str, *words: str, tones: Mapping[str, str] = {}, aliases: Mapping[str, str] = {}
    ) -> None:
        self.context = context
        self._texts = {word: Text(word, {}, tones.get(word, ""), context) for word in (*words, *tones)}
        self._english = by_fold(self._texts) | {a: word for a, word in aliases.items() if word in self._texts}
        Vocabulary.every.append(self)

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts)

    def __getitem__(self, word: str) -> Text:
        return self._texts[word]

    def spellings(self, word: str) -> list[str]:
        return [s for lang in language.LANGUAGES for s in language.spellings(self.context, word, lang)]

    @cached_property
    def _any_language(self) -> dict[str, str]:
        return {fold(s): word for word in self for s in self.spellings(word)} | self._english

    def find(self, typed: str) -> str | None:
        folded = fold(typed)
        return self._english.get(folded) or self._any_language.get(folded)

    def nearest(self, typed: str) -> str | None:
        return nearest(typed, self._any_language)

    def unknown(self, typed: str, problem: Text) -> Text:
        """`problem`, with the nearest word, or else all of them."""
        if word := self.nearest(typed):
            return suggesting(problem, word if self.context == "key" else str(self[word]))
        return _("{problem}; expected one of: {words}", problem=problem, words=self.listing())

    def listing(self) -> Text:
        return join(self if self.context == "key" else self._texts.values())

    def rejecting(self, typed: str) -> Text:
        return self.unknown(typed, _('unknown word "{word}"', word=excerpt(typed)))
