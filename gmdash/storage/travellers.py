"""A party that comes along into a scenario, in place of its party file (T15)."""

from collections.abc import Container, Iterable
from typing import Any

from gmdash.core.game import Game
from gmdash.core.grammar.numbering import number_on
from gmdash.core.model import enlisting
from gmdash.core.model.encounter import Encounter
from gmdash.core.model.sheets import Combatant, Person, Vehicle
from gmdash.core.play import dice
from gmdash.core.play.draft import Draft
from gmdash.core.text.vocabulary import fold


class Travellers:
    def __init__(self, sheets: Iterable[Combatant] = (), filed: Iterable[Combatant] = ()) -> None:
        #: By folded name.
        self.sheets = {fold(sheet.name): sheet for sheet in sheets}
        #: The folded names of those in the party file who do not come.
        self.absent = {fold(sheet.name) for sheet in filed} - self.sheets.keys()
        #: The other side's namesakes. They hold the name until `settle`, for seats and events to find them.
        self._namesakes: list[str] = []

    def enter(self, encounter: Encounter) -> None:
        encounter.sheets |= {sheet.name: sheet for sheet in self.sheets.values()}
        encounter.listed = tuple(encounter.sheets)

    def make_room_for(self, sheet: Combatant, encounter: Encounter) -> bool:
        """False if a traveller takes the place of this sheet of the scenario."""
        traveller = self.sheets.get(fold(sheet.name))
        if traveller is None:
            return True
        if sheet.in_party:
            return False
        self._namesakes.append(sheet.name)
        del encounter.sheets[traveller.name]
        encounter.listed = tuple(name for name in encounter.listed if name != traveller.name)
        return True

    def unseat_the_absent(self, vehicle: dict[str, Any], listed_anew: Container[str]) -> None:
        """Their seats stay empty, in what is still the party's vehicle."""
        gone = {name for name in self.absent if name not in listed_anew}
        if fold(vehicle.get("driver") or "") in gone:
            vehicle["driver"] = None
            vehicle.setdefault("side", "party")
        passengers = tuple(name for name in vehicle.get("passengers", ()) if fold(name) not in gone)
        if passengers != vehicle.get("passengers", ()):
            vehicle["passengers"] = passengers
            vehicle.setdefault("side", "party")

    def part_from_foes(self, encounter: Encounter) -> None:
        """A group's name is not enough to share a turn with the next fight's foes."""
        sheets = encounter.sheets
        foes = {sheet.band for sheet in sheets.values() if isinstance(sheet, Person) and not sheet.in_party}
        for folded, sheet in self.sheets.items():
            if isinstance(sheet, Person) and sheet.group and sheet.band in foes:
                self.sheets[folded] = sheet.but(group=None)
                if sheets.get(sheet.name) is sheet:
                    sheets[sheet.name] = self.sheets[folded]

    def settle(self, encounter: Encounter, game: Game) -> None:
        """Once the events are read, the travellers get their names and their seats."""
        names = [sheet.name for sheet in self.sheets.values()]
        if self._namesakes:
            self._number_namesakes_on(encounter, game, names)
        # Where the scenario seats someone, that seat wins over the one they came in.
        own = [vehicle for vehicle in encounter.vehicles() if vehicle.name not in names]
        seated = {name for vehicle in own for name in vehicle.aboard}
        for sheet in self.sheets.values():
            encounter.sheets[sheet.name] = sheet.without(seated) if isinstance(sheet, Vehicle) else sheet
        encounter.listed = (*names, *(name for name in encounter.listed if name not in names))
        enlisting.relist(encounter)

    def _number_namesakes_on(self, encounter: Encounter, game: Game, names: list[str]) -> None:
        draft = Draft.of(encounter, game, dice.unknown)
        unseen = [name for name, sheet in draft.sheets.items() if not (sheet.visible or sheet.in_party)]
        yielding = list(dict.fromkeys((*self._namesakes, *unseen)))
        in_view = [name for name, sheet in draft.sheets.items() if sheet.visible and name not in yielding]
        number_on(draft, game, yielding, names + in_view)
        for part in Encounter.__struct_fields__:
            setattr(encounter, part, getattr(draft, part))
        encounter.origins = ()
