"""From messages to the words of one language."""

from typing import Any

from msgspec import Struct, structs

from gmdash.core.text.language import Language
from gmdash.core.text.message import Text, Value
from gmdash.present.model import Words


def words(value: Value | None, language: Language, tone: str = "") -> Words:
    return () if value is None else tuple(language.line(value, tone))


def worded(shape: Any, language: Language) -> Any:
    """One of the shapes that a game fills, with `Words` in place of each `Text`."""
    if isinstance(shape, Text):
        return words(shape, language)
    if isinstance(shape, Struct):
        return type(shape)(*(worded(part, language) for part in structs.astuple(shape)))
    if isinstance(shape, tuple):
        return tuple(worded(part, language) for part in shape)
    return shape
