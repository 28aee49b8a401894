"""A command that is played again reads no file: it gets what it got the first time."""

from collections.abc import Sequence

import msgspec

from gmdash.core.model.encounter import Encounter
from gmdash.core.model.likeness import Models, Wanted, as_met
from gmdash.core.model.moves import Packed
from gmdash.core.model.sheets import Combatant
from gmdash.core.play.draft import Ruleset
from gmdash.core.play.shelf import MET, Parcel, Shelf


def packed(parcel: Parcel) -> Packed:
    return Packed(parcel.source, msgspec.to_builtins(parcel.encounter))


def _unpacked(stored: Packed, game: Ruleset) -> Parcel:
    def sheet(raw: dict[str, str]) -> Combatant:
        return msgspec.convert(raw, game.sheets[raw["kind"]])

    parts = dict(stored.encounter)
    by_tag = {entry.__struct_config__.tag: entry for entry in game.definitions.values()}
    sheets = {name: sheet(raw) for name, raw in parts.pop("sheets").items()}
    spares = tuple(map(sheet, parts.pop("spares")))
    definitions = tuple(msgspec.convert(raw, by_tag[raw["type"]]) for raw in parts.pop("definitions"))
    del parts["rules"]
    encounter = msgspec.convert(parts, Encounter).but(sheets=sheets, spares=spares, definitions=definitions)
    return Parcel(stored.source, encounter)


class Recalled(Shelf):
    """`removed` have left the fight as it is now being played, so they may differ from what was stored."""

    def __init__(self, stored: Packed | None, removed: Sequence[Combatant], game: Ruleset) -> None:
        self._parcel = _unpacked(stored, game) if stored else None
        self._removed = removed

    def met(self, encounter: Encounter, wanted: Wanted) -> Parcel | None:
        sheet = Models(reversed(self._removed)).find(wanted)
        if sheet:
            return Parcel(MET, Encounter(sheets={sheet.name: as_met(sheet)}))
        return self._parcel

    def filed(self, encounter: Encounter, wanted: Wanted) -> Parcel | None:
        return self._parcel

    def scenario(self, encounter: Encounter, source: str) -> Parcel:
        return self._parcel or super().scenario(encounter, source)
