"""Combatants' sheets: the keys and behaviour that every game extends."""

import re
from collections import Counter
from collections.abc import Container, Mapping
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from msgspec import Struct, structs

from gmdash.core.schema.entries import Inline, keys_of
from gmdash.core.schema.values import (
    MAX_ROUND,
    Flag,
    ListOf,
    Name,
    OneOf,
    Phrase,
    Prose,
    Whole,
    above_maximum,
)
from gmdash.core.text.message import Text, _, labelled, signed, verbatim
from gmdash.core.text.refusal import Refusal
from gmdash.core.text.vocabulary import Vocabulary, fold

KINDS = Vocabulary("kind", "character", "foe", "boss", "vehicle")
STATUSES = Vocabulary("status", "active", "waiting", "out", "dead", "wrecked", "exploded")
PERSON_STATUSES = Vocabulary("status", "active", "waiting", "out", "dead")
VEHICLE_STATUSES = Vocabulary("status", "active", "waiting", "out", "wrecked", "exploded")
FALLEN = ("dead", "wrecked", "exploded")
SEAT_KEYS = ("driver", "passengers")
FOES = frozenset({"foe", "boss"})
SIDES = Vocabulary("set", "party", "foes")


class Condition(Struct, frozen=True, omit_defaults=True):
    name: Annotated[str, Name(), "What it is called."]
    until: Annotated[int | None, Whole(1, MAX_ROUND), "The last round that it covers."] = None
    modifier: Annotated[int, Whole(), "Added to the bearer's rolls."] = 0
    secret: Annotated[bool, Flag(), "Kept from the players."] = False

    def label(self) -> Text:
        label = f"{self.name} {signed(self.modifier)}" if self.modifier else self.name
        return verbatim(label, "secret" if self.secret else "warn")


class Gauge(NamedTuple):
    """What is left of a combatant. `boxes` draws it as ticked boxes instead of a bar."""

    left: int
    full: int
    boxes: bool = False


class Detail(NamedTuple):
    """One thing that a sheet says, in each of the forms that it has."""

    #: The keys that it gives away. Players get it only if they may see them all.
    keys: tuple[str, ...]
    #: In full words.
    figure: Text | None = None
    #: In few letters, for a row.
    tag: Text | None = None
    #: What does not change during a fight, for where there is room.
    trait: Text | None = None
    gauge: Gauge | None = None
    #: What it attacks with.
    weapon: Text | None = None
    #: It wears the combatant down, or changes its rolls, so even a folded row flags it.
    afflicts: bool = False


class Initiative(Whole):
    def read(self, raw: object) -> int:
        try:
            return super().read(raw)
        except Refusal as refusal:
            typed = str(raw) if isinstance(raw, str | float) else ""
            if not re.search(r"\d[.,]\d|½", typed):
                raise
            hint = _("to put someone between two others, use move")
            raise Refusal(_("{problem}; {hint}", problem=refusal.problems[0], hint=hint)) from None


class Combatant(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """An immutable sheet. A game extends `Person` or `Vehicle`, and overrides the hooks that it needs.

    A field annotated with a value type and a description is a key of scenarios, `add` and `set`.
    """

    kind: str
    name: Annotated[str, Name(), "Unique, whatever its case, accents, spaces and punctuation."]
    status: Annotated[str, OneOf(STATUSES), "Only the active roll, burn and take hits."] = "active"
    hidden: Annotated[bool, Flag(), "Kept from the players until revealed."] = False
    arrives: Annotated[int | None, Whole(1, MAX_ROUND), "Waits until this round."] = None
    conditions: Annotated[tuple[Condition, ...], ListOf(Inline(Condition)), "Lasting effects."] = ()
    notes: Annotated[str | None, Prose(), "For the GM alone; on show during this one's turn."] = None
    #: This is the players' copy: only its `SHOWN` keys are true.
    redacted: bool = False

    #: The keys that players see on the party's sheets. Any other key is private.
    SHOWN: ClassVar[tuple[str, ...]] = ("name", "status")
    #: The key that runs down from `max_<key>`, if there is one.
    GAUGE: ClassVar[str] = ""

    @property
    def active(self) -> bool:
        return self.status == "active"

    @property
    def visible(self) -> bool:
        return not self.hidden and self.status != "waiting"

    @property
    def in_party(self) -> bool:
        """Whether players see its `SHOWN` keys, and it goes on to the next scenario."""
        return self.kind == "character"

    @property
    def aboard(self) -> tuple[str, ...]:
        """The names of those whom it carries."""
        return ()

    @property
    def left(self) -> int | None:
        """The value of the `GAUGE` key, if it has one."""
        return getattr(self, self.GAUGE) if self.GAUGE else None

    @property
    def full(self) -> int | None:
        """The maximum of the `GAUGE` key, if it has one."""
        return getattr(self, f"max_{self.GAUGE}") if self.GAUGE else None

    def but(self, **changes: Any) -> Self:
        """A copy with these keys changed. Nothing is checked or settled."""
        return structs.replace(self, **changes)

    def with_secret_conditions(self, but_for: Container[Condition]) -> Self:
        """A copy whose conditions are all secret, except that those in `but_for` stay as they are."""
        conditions = []
        for condition in self.conditions:
            if condition in but_for:
                conditions.append(condition)
            else:
                conditions.append(structs.replace(condition, secret=True))
        return self.but(conditions=tuple(conditions))

    @classmethod
    def required(cls, kind: str) -> tuple[str, ...]:
        """Keys that this kind of entry must give, besides its name."""
        return ()

    @classmethod
    def implied(cls, kind: str, given: Mapping[str, Any]) -> dict[str, Any]:
        """The defaults, by key, that follow from the keys `given`. A gauge starts full."""
        if cls.GAUGE:
            return {f"max_{cls.GAUGE}": given.get(cls.GAUGE, keys_of(cls)[cls.GAUGE].default)}
        return {}

    def check(self) -> None:
        """Raise a `Refusal` if keys contradict each other. An override calls this one too."""
        for name, count in Counter(fold(condition.name) for condition in self.conditions).items():
            if count > 1:
                raise Refusal(labelled("conditions", _('the name "{name}" is used twice', name=name)))
        if self.left is None and self.full is not None:
            raise Refusal(_('missing key "{key}"', key=self.GAUGE))
        if self.left is not None and (self.full is None or self.left > self.full):
            raise above_maximum(self.GAUGE, self.left, self.full or 0)

    def settled(self) -> Self:
        """A copy whose status agrees with its figures, such as out at 0. `Draft.put` always applies it."""
        return self

    def fallen(self, status: str) -> Self:
        """A copy that is dead, wrecked or exploded. Override it to clear what ends with that."""
        return self.but(status=status)

    def revived(self) -> Self:
        """The sheet that `revive` leaves: active, with at least 1 on its gauge."""
        gauge = {}
        if self.left == 0:
            gauge = {self.GAUGE: 1, f"max_{self.GAUGE}": self.full or 1}
        return self.but(status="active", **gauge)

    def rested(self) -> Self:
        """A copy for the next scenario, without what belonged to this fight. Asked of the party only."""
        lasting = tuple(condition for condition in self.conditions if condition.until is None)
        late = self.status == "waiting" and self.arrives
        return self.but(arrives=None, conditions=lasting, status="active" if late else self.status)

    def fresh(self) -> Self:
        """An unhurt copy, from which `add` takes the keys of a newcomer of the same name."""
        gauge = {self.GAUGE: self.full} if self.GAUGE else {}
        return self.but(status="active", arrives=None, conditions=(), **gauge)

    def derived_from(self, given: Mapping[str, Any]) -> tuple[str, ...]:
        """The keys that a newcomer does not copy from this model, because they follow from those given."""
        return (f"max_{self.GAUGE}",) if self.GAUGE in given else ()

    def corrected(self, key: str, value: Any) -> tuple[str, ...]:
        """The keys to work out again when `set` changes `key`."""
        if key == "arrives" and value and self.status in ("active", "waiting"):
            return ("status",)
        return ()

    def details(self) -> list[Detail]:
        """What the game's own keys say, for rows and sheets. Each `Detail` must name every key it reveals."""
        return []

    def known_details(self) -> list[Detail]:
        """The `details` that the holder of this copy may see."""
        if not self.redacted:
            return self.details()
        return [detail for detail in self.details() if all(key in self.SHOWN for key in detail.keys)]

    def gauge(self) -> Gauge | None:
        """The first gauge among the known details."""
        for detail in self.known_details():
            if detail.gauge:
                return detail.gauge
        return None

    def figures(self) -> list[Text]:
        """The known details, in full words."""
        return [detail.figure for detail in self.known_details() if detail.figure]

    def as_players_know_it(self, seen: "Mapping[str, Combatant]") -> Self:
        """Without whatever its `SHOWN` keys owe to a secret. `seen` holds all whom players see."""
        return self

    def open_figures(self) -> dict[str, int]:
        """What players see even of a foe, by key. `Game.signs` words it."""
        return {}


class Person(Combatant, frozen=True, kw_only=True):
    status: Annotated[str, OneOf(PERSON_STATUSES), "Only the active roll, burn and take hits."] = "active"
    player: Annotated[str | None, Phrase(), "Who plays this person."] = None
    initiative: Annotated[int | None, Initiative(), "The highest goes first."] = None
    group: Annotated[str | None, Name(), "Members of a group share a turn."] = None

    SHOWN: ClassVar[tuple[str, ...]] = (*Combatant.SHOWN, "player", "initiative")

    @property
    def band(self) -> str:
        """The group, however its name was spelled; empty for none."""
        return fold(self.group) if self.group else ""

    def rested(self) -> Self:
        return super().rested().but(initiative=None)


class Seated(Combatant, frozen=True, kw_only=True):
    driver: Annotated[str | None, Name(), "The person who drives."] = None
    passengers: Annotated[tuple[str, ...], ListOf(Name()), "The other persons, or groups, aboard."] = ()

    @property
    def aboard(self) -> tuple[str, ...]:
        if self.driver:
            return (self.driver, *self.passengers)
        return self.passengers


class Vehicle(Seated, frozen=True, kw_only=True, tag="vehicle"):
    status: Annotated[str, OneOf(VEHICLE_STATUSES), "Only the active burn and take hits."] = "active"
    side: Annotated[str, OneOf(SIDES), "Players see the figures of the party's vehicles."] = "foes"

    SHOWN: ClassVar[tuple[str, ...]] = (*Combatant.SHOWN, "side")

    @property
    def in_party(self) -> bool:
        return self.side == "party"

    def without(self, names: Container[str | None]) -> Self:
        driver = None if self.driver in names else self.driver
        return self.but(
            driver=driver, passengers=tuple(name for name in self.passengers if name not in names)
        )

    def as_players_know_it(self, seen: Mapping[str, Combatant]) -> Self:
        unseen = {name for name in self.aboard if name not in seen}
        return self.without(unseen) if unseen else self

    def fresh(self) -> Self:
        return super().fresh().but(driver=None, passengers=())


def status_of(sheet: Combatant) -> Text:
    return _("{who} is {status}", who=sheet.name, status=STATUSES[sheet.status])


def subject(sheet: Combatant) -> str:
    """A name to put before figures: "Raider 1 3 → 2" would be misread."""
    if sheet.name[-1].isdigit():
        return f"{sheet.name},"
    return sheet.name
