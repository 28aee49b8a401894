"""BOJEU's sheets."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

from msgspec import structs

from gmdash.core.kit import (
    MAX_FIGURE,
    Combatant,
    Detail,
    Flag,
    Gauge,
    Person,
    Refusal,
    Silhouette,
    Vehicle,
    Vocabulary,
    Whole,
    _,
    above_maximum,
    by_fold,
    fold,
    labelled,
    nearest,
    suggesting,
)
from gmdash.games.bojeu.charts import TOGGLES, WEAPONS
from gmdash.games.bojeu.values import Fire, Shift
from gmdash.games.bojeu.weapons import BARE, Arsenal, Gear, InHand, arsenal_detail

RUSH = _("RUSH").toned("rush")
ON_FIRE = _("on fire").toned("fire")
FIRE_KEY = "The damage due at the end of this round; true is 1."


def _hp_detail(hp: int | None, max_hp: int | None) -> Detail:
    if hp is None:
        return Detail(("hp",))
    return Detail(("hp", "max_hp"), _("{n}/{max} HP", n=hp, max=max_hp or 0), gauge=Gauge(hp, max_hp or 0))


def _fire_detail(fire: int) -> Detail:
    if not fire:
        return Detail(("fire",))
    return Detail(("fire",), ON_FIRE, _("fire {n}", n=fire).toned("fire"), afflicts=True)


class Fighter(Person, frozen=True, kw_only=True, tag="bojeu.person"):
    hp: Annotated[int | None, Whole(0), "Hit points. A foe or a boss may have none."] = None
    max_hp: Annotated[int | None, Whole(0), "Full hit points; hp by default."] = None
    wounds: Annotated[int, Whole(0), "Subtracted from rolls, and from HP at the next hit."] = 0
    armour: Annotated[int, Whole(0), "Takes whole hits while there is any."] = 0
    max_armour: Annotated[int, Whole(0), "Full armour; armour by default, and it rises with it."] = 0
    weapon: Annotated[str, InHand(WEAPONS), "The one in hand: a kind, or a name from weapons."] = "hands"
    weapons: Arsenal = ()
    medic: Annotated[bool, Flag(), "Healing by this person also restores HP."] = False
    fire: Annotated[int, Fire(0), FIRE_KEY] = 0
    rush: Annotated[bool, Flag(), "Has one more action."] = False
    carry: Annotated[int, Whole(), "The shift of the cap carried through a chain of rushes."] = 0
    secret_carry: Annotated[int, Whole(), "The part of the carry that players have not seen."] = 0

    SHOWN: ClassVar[tuple[str, ...]] = (
        *Person.SHOWN,
        *("hp", "max_hp", "wounds", "armour", "weapon", "medic", "fire", "rush", "carry"),
        *("max_armour", "weapons"),
    )
    WEAPON_KINDS: ClassVar[Vocabulary] = WEAPONS

    GAUGE: ClassVar[str] = "hp"

    @classmethod
    def required(cls, kind: str) -> tuple[str, ...]:
        return ("hp",) if kind == "character" else ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.armour > self.max_armour:
            structs.force_setattr(self, "max_armour", self.armour)

    @classmethod
    def implied(cls, kind: str, given: Mapping[str, Any]) -> dict[str, Any]:
        weapons = given.get("weapons")
        weapon = weapons[0].name if weapons else "hands"
        return super().implied(kind, given) | {"max_armour": given.get("armour", 0), "weapon": weapon}

    @classmethod
    def weapon_of_kind(cls, kind: str) -> Gear:
        return BARE[kind]

    def _listed_in_hand(self) -> Gear | None:
        for weapon in self.weapons:
            if fold(weapon.name) == fold(self.weapon) or WEAPONS.find(weapon.name) == self.weapon:
                return weapon
        return None

    def in_hand(self) -> Gear:
        return self._listed_in_hand() or BARE[self.weapon]

    def check(self) -> None:
        super().check()
        if self.weapon in BARE or self._listed_in_hand():
            return
        meant = nearest(self.weapon, by_fold(weapon.name for weapon in self.weapons))
        problem = WEAPONS.rejecting(self.weapon)
        if meant:
            problem = suggesting(_('unknown word "{word}"', word=self.weapon), meant)
        raise Refusal(labelled("weapon", problem))

    def calmed(self) -> Self:
        """With the chain of rushes at an end."""
        return self.but(rush=False, carry=0, secret_carry=0)

    def settled(self) -> Self:
        if self.hp == 0 or self.status == "dead":
            return self.calmed().but(status="dead", fire=0)
        if self.weapon not in BARE:
            return self.but(weapon=self.in_hand().name)
        return self

    def fallen(self, status: str) -> Self:
        return self.but(status=status, hp=self.hp and 0)

    def rested(self) -> Self:
        return super().rested().calmed().but(fire=0)

    def fresh(self) -> Self:
        return super().fresh().calmed().but(wounds=0, fire=0, armour=self.max_armour)

    def derived_from(self, given: Mapping[str, Any]) -> tuple[str, ...]:
        stale = super().derived_from(given)
        return (*stale, "max_armour") if "armour" in given else stale

    def corrected(self, key: str, value: Any) -> tuple[str, ...]:
        if key == "max_armour" and value < self.armour:
            raise above_maximum("armour", self.armour, value)
        if key == "carry":
            return ("secret_carry",)
        gains_or_loses_hp = key == "hp" and None in (value, self.hp)
        if gains_or_loses_hp:
            return ("max_hp",)
        return super().corrected(key, value)

    def as_players_know_it(self, seen: Mapping[str, Combatant]) -> Self:
        known = super().as_players_know_it(seen)
        if not self.carry and not self.secret_carry:
            return known
        open_cap = any(isinstance(sheet, Boss) and not sheet.secret_cap for sheet in seen.values())
        return known.but(carry=self.carry - self.secret_carry if open_cap else 0)

    def details(self) -> list[Detail]:
        details = [_hp_detail(self.hp, self.max_hp)]
        if self.rush:
            details.append(Detail(("rush",), RUSH, RUSH))
        if self.wounds:
            tag = _("W{n}", n=self.wounds).toned("bad")
            details.append(Detail(("wounds",), _("wounds {n}", n=self.wounds), tag, afflicts=True))
        armour_tag = None
        if self.armour:
            armour_tag = _("A{n}", n=self.armour).toned("accent")
        weapon = self.in_hand().label()
        details += [
            Detail(("armour",), _("armour {n}", n=self.armour), armour_tag),
            Detail(("weapon",), None if self.weapons == (self.in_hand(),) else weapon, weapon=weapon),
            arsenal_detail(self.weapons, self.in_hand()),
            _fire_detail(self.fire),
        ]
        if self.medic:
            details.append(Detail(("medic",), _("medic"), _("medic").toned("dim")))
        return details

    def open_figures(self) -> dict[str, int]:
        return {"burning": self.fire > 0}


class Boss(Fighter, frozen=True, kw_only=True, tag="bojeu.boss"):
    cap: Annotated[int, Whole(1, 12), "Rolls against this boss must beat it."] = 0
    espoir: Annotated[int, Shift("espoir"), "-1: desperate, +1: cornered."] = 0
    surprise: Annotated[int, Shift("surprise"), "-1: surprised, +1: repeated."] = 0
    madness: Annotated[int, Shift("madness"), "-1: reckless, +1: cautious."] = 0
    secret_cap: Annotated[bool, Flag(), "Players see neither the cap nor the odds."] = False

    @classmethod
    def required(cls, kind: str) -> tuple[str, ...]:
        return ("cap",)

    def details(self) -> list[Detail]:
        return [Detail(("cap",), _("cap {n}", n=self.cap)), *super().details()]

    def open_figures(self) -> dict[str, int]:
        cap = {} if self.secret_cap else {key: getattr(self, key) for key in ("cap", *TOGGLES)}
        return super().open_figures() | cap


def default_tier(max_hp: int) -> int:
    """B16: a quarter, rounded up."""
    return max(1, -(-max_hp // 4))


class Rig(Vehicle, frozen=True, kw_only=True, tag="bojeu.vehicle"):
    hp: Annotated[int, Whole(0), "Hit points."] = 0
    max_hp: Annotated[int, Whole(0), "Full hit points; hp by default."] = 0
    tier: Annotated[int, Whole(1, MAX_FIGURE), "What one fire eats and one repair restores."] = 1
    reinforced: Annotated[bool, Flag(), "Fire cannot make it explode."] = False
    fire: Annotated[int, Fire(0), FIRE_KEY] = 0
    weapons: Arsenal = ()

    SHOWN: ClassVar[tuple[str, ...]] = (
        *Vehicle.SHOWN,
        "hp",
        "max_hp",
        "tier",
        "reinforced",
        "fire",
        "weapons",
    )

    GAUGE: ClassVar[str] = "hp"

    @classmethod
    def required(cls, kind: str) -> tuple[str, ...]:
        return ("hp",)

    @classmethod
    def implied(cls, kind: str, given: Mapping[str, Any]) -> dict[str, Any]:
        hp = given.get("hp", 0)
        return {"max_hp": hp, "tier": default_tier(given.get("max_hp", hp))}

    def settled(self) -> Self:
        if self.hp == 0 or self.status in ("wrecked", "exploded"):
            status = "exploded" if self.status == "exploded" else "wrecked"
            return self.but(status=status, fire=0)
        return self

    def fallen(self, status: str) -> Self:
        return self.but(status=status, hp=0)

    def rested(self) -> Self:
        return super().rested().but(fire=0)

    def fresh(self) -> Self:
        return super().fresh().but(fire=0)

    def derived_from(self, given: Mapping[str, Any]) -> tuple[str, ...]:
        if given.keys() & {"hp", "max_hp"}:
            return ("max_hp", *self.corrected("max_hp", None))
        return ()

    def corrected(self, key: str, value: Any) -> tuple[str, ...]:
        tier_follows = key == "max_hp" and self.tier == default_tier(self.max_hp)
        if tier_follows:
            return ("tier",)
        return super().corrected(key, value)

    def details(self) -> list[Detail]:
        details = [_hp_detail(self.hp, self.max_hp), Detail(("tier",), _("tier {n}", n=self.tier))]
        details += [_fire_detail(self.fire), arsenal_detail(self.weapons)]
        if self.reinforced:
            details.append(Detail(("reinforced",), _("reinforced"), _("reinforced").toned("dim")))
        return details

    def open_figures(self) -> dict[str, int]:
        return {"burning": self.fire > 0}


def is_burning(sheet: Combatant) -> bool:
    """In the players' view too."""
    figures = dict(sheet.known) if isinstance(sheet, Silhouette) else sheet.open_figures()
    return bool(figures["burning"])
