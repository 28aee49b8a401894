"""The kinds of value that a key takes: how each is read as people type it, and its JSON Schema."""

import re
import unicodedata
from abc import ABC, abstractmethod
from typing import Any

import tomli

from gmdash.core.text.message import CONTROL, Text, _, excerpt
from gmdash.core.text.refusal import Refusal
from gmdash.core.text.vocabulary import Vocabulary, fold

MAX_FIGURE = 9999
MAX_ROUND = 999_999_999
MAX_NAME = 80

YES_NO = Vocabulary("answer", "yes", "no", aliases={"true": "yes", "on": "yes", "false": "no", "off": "no"})
NONE = Vocabulary("keyword", "none", aliases={"null": "none"})
WHOLE_NUMBER = re.compile(r"([+-]?[0-9]{1,15})(?:\.0{1,2})?")

Schema = dict[str, Any]


def clamp(figure: int, low: int = -MAX_FIGURE, high: int = MAX_FIGURE) -> int:
    return max(low, min(high, figure))


def mismatch(expected: Text, found: object) -> Refusal:
    shown: Text | str
    if isinstance(found, dict | list):
        shown = _("a table") if isinstance(found, dict) else _("a list")
    elif isinstance(found, int) and found.bit_length() > 64:
        shown = _("a huge number")
    else:
        shown = _('"{text}"', text=excerpt(found)) if isinstance(found, str) else excerpt(found).lower()
    return Refusal(_("expected {expected}, not {found}", expected=expected, found=shown))


class ValueType(ABC):
    @abstractmethod
    def read(self, raw: object) -> Any:
        """The clean value, or a refusal."""

    @abstractmethod
    def schema(self) -> Schema: ...

    def from_command(self, typed: str) -> object:
        """What a file would hold for this text on the command line."""
        return typed

    def written(self, value: Any, brief: bool) -> Any:
        """The value as a file holds it."""
        return value

    def choices(self) -> list[Text]:
        """What completes it."""
        return []

    def label(self, value: Any) -> Text | str:
        return str(value)


class Whole(ValueType):
    def __init__(self, low: int = -MAX_FIGURE, high: int = MAX_FIGURE) -> None:
        self.low = low
        self.high = high

    def read(self, raw: object) -> int:
        number = raw
        if isinstance(raw, str):
            match = WHOLE_NUMBER.fullmatch(raw.strip().replace("−", "-"))
            if match:
                number = int(match[1])
        elif isinstance(raw, float) and raw.is_integer():
            number = int(raw)
        if type(number) is not int or not self.low <= number <= self.high:
            raise mismatch(_("a whole number from {low} to {high}", low=self.low, high=self.high), raw)
        return number

    def schema(self) -> Schema:
        return {"type": "integer", "minimum": self.low, "maximum": self.high}


class Flag(ValueType):
    def read(self, raw: object) -> bool:
        answer = YES_NO.find(raw) if isinstance(raw, str) else None
        if answer:
            return answer == "yes"
        if not isinstance(raw, bool):
            raise mismatch(_("true or false"), raw)
        return raw

    def schema(self) -> Schema:
        return {"type": "boolean"}

    def choices(self) -> list[Text]:
        return [YES_NO[word] for word in YES_NO]

    def label(self, value: bool) -> Text:
        return YES_NO["yes" if value else "no"]


class Prose(ValueType):
    """Text of any number of lines."""

    def read(self, raw: object) -> str:
        if not isinstance(raw, str):
            raise mismatch(_("text in quotes"), raw)
        text = raw.replace("\r\n", "\n")
        control = CONTROL.search(text)
        if control:
            raise Refusal(_("control character U+{code} is not allowed", code=f"{ord(control[0]):04X}"))
        return unicodedata.normalize("NFC", text.strip())

    def schema(self) -> Schema:
        return {"type": "string"}


class Phrase(Prose):
    """Text on one line."""

    def read(self, raw: object) -> str:
        return " ".join(super().read(raw).split())


class Name(Phrase):
    def read(self, raw: object) -> str:
        name = super().read(raw)
        if len(name) > MAX_NAME:
            raise Refusal(_("a name has at most {n} characters", n=MAX_NAME))
        if not fold(name):
            raise mismatch(_("a name with a letter or a digit"), raw)
        return name

    def schema(self) -> Schema:
        return {"type": "string", "minLength": 1, "maxLength": MAX_NAME}


class OneOf(ValueType):
    def __init__(self, words: Vocabulary) -> None:
        self.words = words

    def read(self, raw: object) -> str:
        if not isinstance(raw, str):
            raise mismatch(_("one of: {words}", words=self.words.listing()), raw)
        word = self.words.find(raw)
        if word:
            return word
        raise Refusal(self.words.rejecting(raw))

    def schema(self) -> Schema:
        spelled = (spelling for word in self.words for spelling in self.words.spellings(word))
        return {"enum": list(dict.fromkeys([*self.words, *spelled]))}

    def choices(self) -> list[Text]:
        return [self.words[word] for word in self.words]

    def label(self, value: str) -> Text:
        return self.words[value]


class ListOf(ValueType):
    def __init__(self, item: ValueType) -> None:
        self.item = item

    def read(self, raw: object) -> tuple[Any, ...]:
        if not isinstance(raw, str | list | tuple):
            raise mismatch(_("a list"), raw)
        items = []
        problems = list[Text]()
        raw_items = [raw] if isinstance(raw, str) else raw
        for item in raw_items:
            try:
                items.append(self.item.read(item))
            except Refusal as refusal:
                problems += refusal.problems
        if problems:
            raise Refusal(*problems)
        return tuple(items)

    def schema(self) -> Schema:
        return {"anyOf": [{"type": "array", "items": self.item.schema()}, self.item.schema()]}

    def written(self, value: tuple[Any, ...], brief: bool) -> list[Any]:
        return [self.item.written(item, brief) for item in value]

    def from_command(self, typed: str) -> object:
        if typed.startswith(("[", "{")):
            return inline_toml(typed)
        if not typed or NONE.find(typed):
            return []
        return [item.strip() for item in typed.split(",")]


def inline_toml(typed: str) -> object:
    try:
        return tomli.loads(f"value = {typed}")["value"]
    except (ValueError, RecursionError):
        raise mismatch(_("a value written as in a file"), typed) from None


def named_numbers(typed: str) -> object:
    """The table that "a 1, b=2" stands for, or else the text as it is."""
    pairs = [re.fullmatch(r"(.+?)[\s=:]+([-+]?\d+)", item.strip()) for item in typed.split(",") if typed]
    if all(pairs):
        return {pair[1]: pair[2] for pair in pairs if pair}
    return typed


def above_maximum(key: str, value: int, maximum: int) -> Refusal:
    return Refusal(
        _("{key} cannot be above {maximum}", key=f"{key} ({value})", maximum=f"max_{key} ({maximum})")
    )
