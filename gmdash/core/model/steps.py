"""Steps hold results: facts for the log, and what changed. Applying one needs no rule."""

from collections.abc import Iterable
from functools import cache
from typing import Any, Generic, Literal, TypeVar

import msgspec
from msgspec import UNSET, Struct, UnsetType

from gmdash.core.model.counters import SharedCounter
from gmdash.core.model.encounter import Blow, Definition, Encounter, Rules, Setting
from gmdash.core.model.events import Event
from gmdash.core.model.sheets import Combatant
from gmdash.core.text.message import Text

T = TypeVar("T")
#: What a log line is. A "turn" says whose it is, and an "effect" what a hit or a cure did.
Kind = Literal["", "title", "heading", "turn", "story", "note", "event", "effect"]
#: A "void" line no longer stands, and a "revised" one is what a correction put in its place.
Mark = Literal["", "void", "revised"]


class Fact(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A log line, and what players get of it: nothing, all of it, or other words.

    That is decided as it happens, so a later `reveal` exposes nothing.
    """

    text: Text
    public: Text | bool = False
    kind: Kind = ""
    #: Given only as the log is read.
    mark: Mark = ""

    def for_players(self) -> "Fact | None":
        if isinstance(self.public, Text):
            return Fact(self.public, True, self.kind)
        return self if self.public else None


class Splice(Struct, Generic[T], frozen=True, array_like=True):
    start: int
    stop: int
    items: tuple[T, ...]


class Change(Struct, omit_defaults=True):
    """The difference between two encounters; or, if `whole`, one encounter from nothing."""

    whole: bool = False
    system: str | UnsetType = UNSET
    setting: Setting | UnsetType = UNSET
    rules: Rules | UnsetType = UNSET
    definitions: tuple[Definition, ...] | UnsetType = UNSET
    spares: tuple[Combatant, ...] | UnsetType = UNSET
    followup: tuple[Blow, ...] | UnsetType = UNSET
    round: int | UnsetType = UNSET
    stage: int | UnsetType = msgspec.field(default=UNSET, name="scene")  # As journals spell it.
    turn: str | UnsetType | None = UNSET
    stand_in: str | UnsetType | None = UNSET
    order: Splice[str] | None = None
    acted: Splice[str] | None = None
    listed: Splice[str] | None = None
    events: Splice[Event] | None = None
    counters: Splice[SharedCounter] | None = None
    origins: Splice[tuple[str, str]] | None = None
    added: list[Combatant] = []
    edited: dict[str, dict[str, Any]] = {}
    removed: list[str] = []


REPLACED = (
    "system",
    "setting",
    "rules",
    "definitions",
    "spares",
    "followup",
    "round",
    "stage",
    "turn",
    "stand_in",
)
SPLICED = ("order", "acted", "listed", "events", "counters", "origins")


def difference(before: Encounter | None, after: Encounter) -> Change:
    change = Change(whole=before is None)
    before = before or Encounter()
    for part in REPLACED:
        new = getattr(after, part)
        if getattr(before, part) != new:
            setattr(change, part, new)
    for part in SPLICED:
        setattr(change, part, _splice(getattr(before, part), getattr(after, part)))
    for name, sheet in after.sheets.items():
        old = before.sheets.get(name)
        if old is sheet:
            continue
        if type(old) is not type(sheet):
            change.added.append(sheet)
            continue
        edits = {
            key: getattr(sheet, key)
            for key in sheet.__struct_fields__
            if getattr(sheet, key) != getattr(old, key)
        }
        if edits:
            change.edited[name] = edits
    change.removed = sorted(before.sheets.keys() - after.sheets.keys())
    return change


def _splice(old: tuple[T, ...], new: tuple[T, ...]) -> Splice[T] | None:
    if old == new:
        return None
    start = _shared(old, new)
    tail = _shared(reversed(old[start:]), reversed(new[start:]))
    return Splice(start, len(old) - tail, new[start : len(new) - tail])


def _shared(old: Iterable[T], new: Iterable[T]) -> int:
    count = 0
    for old_item, new_item in zip(old, new, strict=False):
        if old_item != new_item:
            break
        count += 1
    return count


def applied(encounter: Encounter, changes: Iterable[Change]) -> Encounter:
    state = encounter.copy()
    # A sheet is rebuilt once, however many of the changes touch it.
    edits: dict[str, dict[str, Any]] = {}
    for change in changes:
        if change.whole:
            state = Encounter()
            edits = {}
        for part in REPLACED:
            new = getattr(change, part)
            if new is not UNSET:
                setattr(state, part, new)
        for part in SPLICED:
            splice = getattr(change, part)
            if splice:
                old = getattr(state, part)
                setattr(state, part, old[: splice.start] + splice.items + old[splice.stop :])
        for name in change.removed:
            del state.sheets[name]
            edits.pop(name, None)
        for sheet in change.added:
            state.sheets[sheet.name] = sheet
            edits.pop(sheet.name, None)
        for name, fields in change.edited.items():
            edits.setdefault(name, {}).update(fields)
    for name, fields in edits.items():
        state.sheets[name] = _edited(state.sheets[name], fields)
    return state


def _edited(sheet: Combatant, edits: dict[str, Any]) -> Combatant:
    types = _field_types(type(sheet))
    # Tuples come back from JSON as plain lists.
    values = dict(edits)
    for key, value in edits.items():
        if type(value) is list:
            values[key] = msgspec.convert(value, types[key])
    return sheet.but(**values)


@cache
def _field_types(sheet: type[Combatant]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(sheet)}
