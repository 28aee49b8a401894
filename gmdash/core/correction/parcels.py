"""A command that is played again reads no file: it gets what it got the first time."""

import msgspec

from gmdash.core.model.encounter import Encounter
from gmdash.core.model.likeness import Wanted
from gmdash.core.model.moves import Packed
from gmdash.core.model.sheets import Combatant
from gmdash.core.play.draft import Ruleset
from gmdash.core.play.shelf import Parcel, Shelf


def packed(parcel: Parcel) -> Packed:
    return Packed(parcel.source, msgspec.to_builtins(parcel.encounter))


class Recalled(Shelf):
    def __init__(self, stored: Packed, game: Ruleset) -> None:
        def sheet(raw: dict[str, str]) -> Combatant:
            return msgspec.convert(raw, game.sheets[raw["kind"]])

        parts = dict(stored.encounter)
        by_tag = {entry.__struct_config__.tag: entry for entry in game.definitions.values()}
        sheets = {name: sheet(raw) for name, raw in parts.pop("sheets").items()}
        spares = tuple(map(sheet, parts.pop("spares")))
        definitions = tuple(msgspec.convert(raw, by_tag[raw["type"]]) for raw in parts.pop("definitions"))
        del parts["rules"]
        encounter = msgspec.convert(parts, Encounter).but(
            sheets=sheets, spares=spares, definitions=definitions
        )
        self._parcel = Parcel(stored.source, encounter)

    def met(self, encounter: Encounter, wanted: Wanted) -> Parcel:
        return self._parcel

    def filed(self, encounter: Encounter, wanted: Wanted) -> Parcel:
        return self._parcel

    def scenario(self, encounter: Encounter, source: str) -> Parcel:
        return self._parcel
