"""BOJEU's weapons (B22)."""

from typing import Annotated, Any

from gmdash.core.kit import (
    Detail,
    Flag,
    Inline,
    ListOf,
    Name,
    OneOf,
    Refusal,
    Schema,
    Text,
    Weapon,
    _,
    join,
    labelled,
    signed,
    verbatim,
)
from gmdash.games.bojeu.charts import WEAPONS


class Gear(Weapon, frozen=True, kw_only=True):
    name: Annotated[str, Name(), "What it is called; its kind by default."] = ""
    kind: Annotated[str, OneOf(WEAPONS), "The kind of hit that it lands."] = ""
    burns: Annotated[bool, Flag(), "It also lights what it lands on."] = False

    def label(self) -> Text:
        return WEAPONS[self.kind] if self.name == self.kind else verbatim(self.name)

    def described(self) -> Text:
        kind = None if self.name == self.kind else WEAPONS[self.kind]
        about = join(
            [kind, signed(self.modifier) if self.modifier else None, _("burns") if self.burns else None], " "
        )
        return join([self.label(), _("({parts})", parts=about) if about.values else None], " ")


BARE = {kind: Gear(name=kind, kind=kind) for kind in WEAPONS}


class OneWeapon(Inline):
    """A bare kind will do."""

    def completed(self, values: dict[str, Any]) -> dict[str, Any]:
        name = values.get("name")
        if "kind" in values:
            return values | {"name": name or values["kind"]}
        kind = WEAPONS.find(name) if name else None
        if kind:
            return values | {"name": kind, "kind": kind}
        problem = WEAPONS.unknown(name or "", _('missing key "{key}"', key="kind"))
        raise Refusal(labelled(name, problem) if name else problem)


class InHand(OneOf):
    """A kind, or the name of a listed weapon, which the sheet checks."""

    def read(self, raw: object) -> str:
        if isinstance(raw, str) and raw.strip() and not self.words.find(raw):
            return Name().read(raw)
        return super().read(raw)

    def schema(self) -> Schema:
        return {"anyOf": [super().schema(), Name().schema()]}

    def label(self, value: str) -> Text:
        return super().label(value) if value in BARE else verbatim(value)


Arsenal = Annotated[tuple[Gear, ...], ListOf(OneWeapon(Gear)), "What it can attack with."]


def arsenal_detail(weapons: tuple[Gear, ...], in_hand: Gear | None = None) -> Detail:
    """A row names only those that are not in hand."""
    others = [weapon.label() for weapon in weapons if weapon != in_hand]
    figure = join(weapon.described() for weapon in weapons) if weapons else None
    return Detail(("weapons",), figure, trait=join(others) if others else None)
