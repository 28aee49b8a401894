"""From messages to the words of one language."""

from functools import lru_cache
from typing import Any

from msgspec import Struct, structs

from gmdash.core.text.language import Language
from gmdash.core.text.message import Text, Value
from gmdash.present.model import Words


def words(value: Value | None, language: Language, tone: str = "") -> Words:
    if value is None:
        return ()
    # A crowd says the same few things many times over: "W2", "light", "fire 1".
    if isinstance(value, Text) and isinstance(value.values, dict) and value.values.keys() <= {"n"}:
        number = value.values.get("n", "")
        if not isinstance(number, Text):
            return _short(value.template, number, value.tone or tone, value.context, value.plural, language)
    return tuple(language.line(value, tone))


@lru_cache(maxsize=1024)
def _short(template: str, n: str | int, tone: str, context: str, plural: str, language: Language) -> Words:
    return tuple(language.line(Text(template, {"n": n}, tone, context, plural)))


def worded(shape: Any, language: Language) -> Any:
    """One of the shapes that a game fills, with `Words` in place of each `Text`."""
    if isinstance(shape, Text):
        return words(shape, language)
    if isinstance(shape, Struct):
        return type(shape)(*(worded(part, language) for part in structs.astuple(shape)))
    if isinstance(shape, tuple):
        return tuple(worded(part, language) for part in shape)
    return shape
