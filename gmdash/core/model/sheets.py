"""Combatants' sheets: the keys and behaviour that every game extends."""

import re
from collections import Counter
from collections.abc import Container, Mapping
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from msgspec import Struct, structs

from gmdash.core.schema.entries import Inline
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
            if not re.search(r"\d[.,]\d|½", str(raw) if isinstance(raw, str | float) else ""):
                raise
            hint = _("to put someone between two others, use move")
            raise Refusal(_("{problem}; {hint}", problem=refusal.problems[0], hint=hint)) from None


class Combatant(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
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
        return self.kind == "character"

    @property
    def aboard(self) -> tuple[str, ...]:
        return ()

    @property
    def left(self) -> int | None:
        return getattr(self, self.GAUGE) if self.GAUGE else None

    @property
    def full(self) -> int | None:
        return getattr(self, f"max_{self.GAUGE}") if self.GAUGE else None

    def but(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)

    def with_secret_conditions(self, but_for: Container[Condition]) -> Self:
        conditions = (c if c in but_for else structs.replace(c, secret=True) for c in self.conditions)
        return self.but(conditions=tuple(conditions))

    @classmethod
    def required(cls, kind: str) -> tuple[str, ...]:
        """Keys that this kind of entry must give, besides its name."""
        return ()

    @classmethod
    def implied(cls, kind: str, given: Mapping[str, Any]) -> dict[str, Any]:
        """The defaults that depend on other keys."""
        return {f"max_{cls.GAUGE}": given.get(cls.GAUGE)} if cls.GAUGE else {}

    def check(self) -> None:
        """Refuse keys that contradict each other."""
        for name, count in Counter(fold(condition.name) for condition in self.conditions).items():
            if count > 1:
                raise Refusal(labelled("conditions", _('the name "{name}" is used twice', name=name)))
        if self.left is None and self.full is not None:
            raise Refusal(_('missing key "{key}"', key=self.GAUGE))
        if self.left is not None and (self.full is None or self.left > self.full):
            raise above_maximum(self.GAUGE, self.left, self.full or 0)

    def settled(self) -> Self:
        """With the status and the figures in agreement."""
        return self

    def fallen(self, status: str) -> Self:
        return self.but(status=status)

    def revived(self) -> Self:
        gauge = {self.GAUGE: 1, f"max_{self.GAUGE}": self.full or 1} if self.left == 0 else {}
        return self.but(status="active", **gauge)

    def rested(self) -> Self:
        """Without what belonged to this fight."""
        lasting = tuple(condition for condition in self.conditions if condition.until is None)
        late = self.status == "waiting" and self.arrives
        return self.but(arrives=None, conditions=lasting, status="active" if late else self.status)

    def fresh(self) -> Self:
        """As the model for a newcomer."""
        gauge = {self.GAUGE: self.full} if self.GAUGE else {}
        return self.but(status="active", arrives=None, conditions=(), **gauge)

    def derived_from(self, given: Mapping[str, Any]) -> tuple[str, ...]:
        """The keys that a newcomer does not copy from this model, because they follow from those given."""
        return (f"max_{self.GAUGE}",) if self.GAUGE in given else ()

    def corrected(self, key: str, value: Any) -> tuple[str, ...]:
        """The keys to work out again when `set` changes `key`."""
        return ("status",) if key == "arrives" and value and self.status in ("active", "waiting") else ()

    def details(self) -> list[Detail]:
        """What the game's own keys say."""
        return []

    def known_details(self) -> list[Detail]:
        if not self.redacted:
            return self.details()
        return [detail for detail in self.details() if all(key in self.SHOWN for key in detail.keys)]

    def gauge(self) -> Gauge | None:
        return next((detail.gauge for detail in self.known_details() if detail.gauge), None)

    def figures(self) -> list[Text]:
        return [detail.figure for detail in self.known_details() if detail.figure]

    def as_players_know_it(self, seen: "Mapping[str, Combatant]") -> Self:
        """Without whatever its `SHOWN` keys owe to a secret. `seen` holds all whom players see."""
        return self

    def open_figures(self) -> dict[str, int]:
        """What players see even of a foe, by key."""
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
        return (self.driver, *self.passengers) if self.driver else self.passengers


class Vehicle(Seated, frozen=True, kw_only=True, tag="vehicle"):
    status: Annotated[str, OneOf(VEHICLE_STATUSES), "Only the active burn and take hits."] = "active"
    side: Annotated[str, OneOf(SIDES), "Players see the figures of the party's vehicles."] = "foes"

    SHOWN: ClassVar[tuple[str, ...]] = (*Combatant.SHOWN, "side")

    @property
    def in_party(self) -> bool:
        return self.side == "party"

    def without(self, names: Container[str | None]) -> Self:
        driver = None if self.driver in names else self.driver
        return self.but(driver=driver, passengers=tuple(p for p in self.passengers if p not in names))

    def as_players_know_it(self, seen: Mapping[str, Combatant]) -> Self:
        unseen = {name for name in self.aboard if name not in seen}
        return self.without(unseen) if unseen else self

    def fresh(self) -> Self:
        return super().fresh().but(driver=None, passengers=())


def status_of(sheet: Combatant) -> Text:
    return _("{who} is {status}", who=sheet.name, status=STATUSES[sheet.status])


def subject(sheet: Combatant) -> str:
    """A name to put before figures: "Raider 1 3 → 2" would be misread."""
    return f"{sheet.name}," if sheet.name[-1].isdigit() else sheet.name
