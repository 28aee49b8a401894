"""Counters (T12): a combatant's own, and the encounter's."""

from collections.abc import Iterable
from typing import Annotated, Any, Self, TypeVar

from msgspec import Struct, structs

from gmdash.core.schema.entries import Inline, keys_of, written
from gmdash.core.schema.values import (
    MAX_FIGURE,
    NONE,
    Flag,
    ListOf,
    Name,
    Schema,
    Whole,
    clamp,
    named_numbers,
)
from gmdash.core.text.message import _
from gmdash.core.text.refusal import Refusal
from gmdash.core.text.vocabulary import fold


class Count(Struct, frozen=True, omit_defaults=True):
    name: Annotated[str, Name(), "What it counts."]
    value: Annotated[int, Whole(0), "Where it stands."] = 0
    max: Annotated[int | None, Whole(0), 'It stops there; "none" for no limit.'] = None

    @property
    def is_shown(self) -> bool:
        """Whether players see it, if they see its owner's figures."""
        raise NotImplementedError

    def at(self, value: int) -> Self:
        highest = MAX_FIGURE if self.max is None else self.max
        return structs.replace(self, value=clamp(value, 0, highest))

    def full(self) -> Self:
        return self if self.max is None else self.at(self.max)

    def reading(self) -> str:
        return str(self.value) if self.max is None else f"{self.value}/{self.max}"

    def check(self) -> None:
        if self.max is not None and self.value > self.max:
            value = f"value ({self.value})"
            raise Refusal(_("{key} cannot be above {maximum}", key=value, maximum=f"max ({self.max})"))


class Counter(Count, frozen=True):
    secret: Annotated[bool, Flag(), "Kept from the players."] = False

    @property
    def is_shown(self) -> bool:
        return not self.secret


class SharedCounter(Count, frozen=True):
    public: Annotated[bool, Flag(), "Players see it."] = False

    @property
    def is_shown(self) -> bool:
        return self.public


K = TypeVar("K", bound=Count)


def counter_named(counters: Iterable[K], name: str) -> K | None:
    for counter in counters:
        if fold(counter.name) == fold(name):
            return counter
    return None


class OneCounter(Inline):
    def completed(self, values: dict[str, Any]) -> dict[str, Any]:
        values.setdefault("max", values.get("value") or None)
        Counter(**values).check()
        return values

    def written(self, value: Any, brief: bool) -> dict[str, Any]:
        return written(value, {"max": value.value or None} if brief else None)


class Counters(ListOf):
    """A list of entries; or, for short, a table of names and values."""

    def __init__(self) -> None:
        super().__init__(OneCounter(Counter))

    def read(self, raw: object) -> tuple[Counter, ...]:
        if isinstance(raw, dict) and _is_one_entry(raw):
            return super().read([raw])
        if isinstance(raw, dict):
            return super().read([_entry(name, value) for name, value in raw.items()])
        return super().read(raw)

    def schema(self) -> Schema:
        values = {"type": "object", "additionalProperties": Whole(0).schema()}
        return {"anyOf": [*super().schema()["anyOf"], values]}

    def from_command(self, typed: str) -> object:
        if typed.startswith(("[", "{")) or NONE.find(typed):
            return super().from_command(typed)
        return named_numbers(typed)


def _is_one_entry(table: dict[str, object]) -> bool:
    words = keys_of(Counter).words
    return any(words.find(key) == "name" and isinstance(value, str) for key, value in table.items())


def _entry(name: str, value: object) -> dict[str, object]:
    if isinstance(value, dict):
        return {"name": name, **value}
    return {"name": name, "value": value}
