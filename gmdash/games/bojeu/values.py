"""BOJEU's own kinds of value: a fire, and a toggle."""

from gmdash.core.kit import (
    Flag,
    OneOf,
    Refusal,
    Schema,
    Text,
    Whole,
    _,
    mismatch,
    signed,
)
from gmdash.games.bojeu.charts import OFF, TOGGLES


class Fire(Whole):
    def read(self, raw: object) -> int:
        try:
            return int(Flag().read(raw))
        except Refusal:
            return super().read(raw)

    def schema(self) -> Schema:
        return {"anyOf": [super().schema(), Flag().schema()]}


class Shift(Whole):
    """A toggle: -1, 0, +1 or the word for it."""

    def __init__(self, toggle: str) -> None:
        super().__init__(-1, 1)
        self.words = TOGGLES[toggle]

    def read(self, raw: object) -> int:
        word = self.words.find(raw) if isinstance(raw, str) else None
        if word:
            lower, _higher = self.words
            return -1 if word == lower else 1
        try:
            if isinstance(raw, str) and OFF.find(raw):
                return 0
            return super().read(raw)
        except Refusal:
            raise mismatch(
                _("one of: {words}", words=_("-1, 0, +1, {words}", words=self.words.listing())), raw
            ) from None

    def schema(self) -> Schema:
        return {"anyOf": [super().schema(), OneOf(self.words).schema()]}


def shift_label(toggle: str, shift: int) -> Text | str:
    words = TOGGLES[toggle]
    if not shift:
        return "0"
    lower, higher = words
    word = higher if shift > 0 else lower
    return _("{n} {word}", n=signed(shift), word=words[word])
