"""Combatants' sheets: the keys and behaviour that every game extends."""

from collections.abc import Container, Mapping
from typing import Annotated, Any, ClassVar, Self

from msgspec import Struct, structs

from gmdash.core.model.counters import Counter, Counters, counter_named
from gmdash.core.model.parts import Condition, Detail, Gauge, Initiative, Weapon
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
from gmdash.core.text.message import Text, _, labelled
from gmdash.core.text.refusal import Refusal
from gmdash.core.text.vocabulary import Vocabulary, fold

KINDS = Vocabulary("kind", "character", "foe", "boss", "vehicle")
STATUSES = Vocabulary("status", "active", "waiting", "out", "dead", "wrecked", "exploded")
PERSON_STATUSES = Vocabulary("status", "active", "waiting", "out", "dead")
VEHICLE_STATUSES = Vocabulary("status", "active", "waiting", "out", "wrecked", "exploded")
FALLEN = ("dead", "wrecked", "exploded")
SEAT_KEYS = ("driver", "passengers")
SIDES = Vocabulary("set", "party", "foes")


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
    counters: Annotated[tuple[Counter, ...], Counters(), "Shells, fuel, or anything else to count."] = ()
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
        return False

    @property
    def arsenal(self) -> tuple[Weapon, ...]:
        """Its `weapons`, if the game has that key."""
        return getattr(self, "weapons", ())

    @property
    def lasting_conditions(self) -> tuple[Condition, ...]:
        return tuple(condition for condition in self.conditions if condition.until is None)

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

    def keeping_secret_since(self, known: "Combatant | None") -> Self:
        """A copy in which the conditions and counters that `known` lacks are secret."""
        conditions = []
        for condition in self.conditions:
            is_known = known is not None and condition in known.conditions
            conditions.append(condition if is_known else structs.replace(condition, secret=True))
        counters = []
        for counter in self.counters:
            is_known = known is not None and counter_named(known.counters, counter.name) is not None
            counters.append(counter if is_known else structs.replace(counter, secret=True))
        return self.but(conditions=tuple(conditions), counters=tuple(counters))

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
        _check_unique("conditions", [condition.name for condition in self.conditions])
        _check_unique("counters", [counter.name for counter in self.counters])
        _check_unique("weapons", [weapon.name for weapon in self.arsenal])
        for weapon in self.arsenal:
            if weapon.uses and not counter_named(self.counters, weapon.uses):
                problem = _(
                    '"{name}" uses "{counter}", which is not among counters',
                    name=weapon.name,
                    counter=weapon.uses,
                )
                raise Refusal(labelled("weapons", problem))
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
        late = self.status == "waiting" and self.arrives
        return self.but(
            arrives=None, conditions=self.lasting_conditions, status="active" if late else self.status
        )

    def fresh(self) -> Self:
        """An unhurt copy, from which `add` takes the keys of a newcomer of the same name."""
        gauge = {self.GAUGE: self.full} if self.GAUGE else {}
        counters = tuple(counter.full() for counter in self.counters)
        return self.but(status="active", arrives=None, conditions=(), counters=counters, **gauge)

    def recovered(self) -> Self:
        """What `rest` leaves (T16)."""
        seats = {key: getattr(self, key) for key in SEAT_KEYS if hasattr(self, key)}
        return self.fresh().but(conditions=self.lasting_conditions, arrives=self.arrives, **seats)

    def relies_on(self, definition: str) -> bool:
        """Whether the definition of this name must come along, when the sheet serves as a model."""
        return False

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
        if not any(counter.secret for counter in self.counters):
            return self
        known = self.but(counters=tuple(counter for counter in self.counters if not counter.secret))
        weapons = []
        for weapon in self.arsenal:
            is_counted = counter_named(known.counters, weapon.uses or "")
            weapons.append(weapon if is_counted else structs.replace(weapon, uses=None))
        return known.but(weapons=tuple(weapons)) if weapons else known

    def open_figures(self) -> dict[str, int]:
        """What players see even of a foe, by key. `Game.signs` words it."""
        return {}


def _check_unique(key: str, names: list[str]) -> None:
    met = set()
    for name in map(fold, names):
        if name in met:
            raise Refusal(labelled(key, _('the name "{name}" is used twice', name=name)))
        met.add(name)


def usual_side(kind: str) -> str:
    return "party" if kind == "character" else "foes"


class Person(Combatant, frozen=True, kw_only=True):
    status: Annotated[str, OneOf(PERSON_STATUSES), "Only the active roll, burn and take hits."] = "active"
    player: Annotated[str | None, Phrase(), "Who plays this person."] = None
    initiative: Annotated[int | None, Initiative(), "The highest goes first."] = None
    group: Annotated[str | None, Name(), "Members of a group share a turn."] = None
    side: Annotated[str, OneOf(SIDES), "The party's for a character, and the foes' for the others."] = ""

    SHOWN: ClassVar[tuple[str, ...]] = (*Combatant.SHOWN, "player", "initiative", "side", "counters")
    #: The kinds of weapon that anyone can attack with, without listing one.
    WEAPON_KINDS: ClassVar[Vocabulary] = Vocabulary("damage")

    def __post_init__(self) -> None:
        # Not `implied` alone, since the sheets in a journal of 0.1.0 have no side.
        if not self.side:
            structs.force_setattr(self, "side", usual_side(self.kind))

    @property
    def in_party(self) -> bool:
        return self.side == "party"

    @classmethod
    def implied(cls, kind: str, given: Mapping[str, Any]) -> dict[str, Any]:
        return super().implied(kind, given) | {"side": usual_side(kind)}

    def check(self) -> None:
        super().check()
        if self.kind == "boss" and self.in_party:
            raise Refusal(labelled("side", _("a boss cannot change side")))

    def corrected(self, key: str, value: Any) -> tuple[str, ...]:
        if key == "side" and value != self.side:
            return ("group",)
        if key == "weapons" and not self._keeps_in_hand(value):
            return ("weapon",)
        return super().corrected(key, value)

    def _keeps_in_hand(self, weapons: tuple[Weapon, ...]) -> bool:
        held = self.in_hand()
        return held is not None and any(fold(weapon.name) == fold(held.name) for weapon in weapons)

    def derived_from(self, given: Mapping[str, Any]) -> tuple[str, ...]:
        stale = super().derived_from(given)
        if given.get("side", self.side) != self.side:
            stale += ("group",)
        return (*stale, "weapon") if "weapons" in given else stale

    def in_hand(self) -> Weapon | None:
        """What this person attacks with, unless told."""
        return None

    @classmethod
    def weapon_of_kind(cls, kind: str) -> Weapon:
        """Needed only if there are `WEAPON_KINDS`."""
        raise NotImplementedError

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

    SHOWN: ClassVar[tuple[str, ...]] = (*Combatant.SHOWN, "side", "counters")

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
        known = super().as_players_know_it(seen)
        return known.without(unseen) if unseen else known

    def fresh(self) -> Self:
        return super().fresh().but(driver=None, passengers=())


def status_of(sheet: Combatant) -> Text:
    return _("{who} is {status}", who=sheet.name, status=STATUSES[sheet.status])


def subject(sheet: Combatant) -> str:
    """A name to put before figures: "Raider 1 3 → 2" would be misread."""
    if sheet.name[-1].isdigit():
        return f"{sheet.name},"
    return sheet.name
