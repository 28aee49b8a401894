"""Filling an encounter with the combatants of its files, and of a party that comes along."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gmdash.core.game import Game
from gmdash.core.grammar.numbering import number_on
from gmdash.core.model import enlisting, likeness
from gmdash.core.model.encounter import Encounter
from gmdash.core.model.sheets import Combatant, Person, Vehicle
from gmdash.core.play import dice
from gmdash.core.play.draft import Draft
from gmdash.core.text.message import _
from gmdash.core.text.refusal import Problems, Refusal
from gmdash.core.text.vocabulary import by_fold, fold
from gmdash.storage.inheritance import Entries


class Enrolment:
    """`brought` come along (T15), in place of the party file; `absent` are those of that file who do not."""

    def __init__(
        self, encounter: Encounter, game: Game, brought: Sequence[Combatant], absent: set[str]
    ) -> None:
        self._encounter = encounter
        self._game = game
        self._brought = brought
        self._brought_names = by_fold(sheet.name for sheet in brought)
        self._absent = absent
        #: The other side's namesakes of those brought. They keep the name until `welcome`.
        self._namesakes: list[str] = []
        #: By folded name: the name as it was first written, and in which file.
        self._taken: dict[str, tuple[str, Path]] = {}
        self._size = len(brought)

    def fill(self, files: Sequence[Entries]) -> None:
        encounter = self._encounter
        encounter.listed = tuple(self._brought_names.values())
        encounter.sheets |= {sheet.name: sheet for sheet in self._brought}
        for kind in self._game.sheets:
            # Vehicles come last, when all whom they may seat are known.
            seats = None
            if kind == "vehicle":
                self._part_allies_from_foes()
                seats = enlisting.Seats(encounter.but(sheets=self._persons()))
            for entries in files:
                for values, problems in entries.of_kind(kind):
                    self._read_entry(entries, kind, values, seats, problems)
        enlisting.relist(encounter)

    def _persons(self) -> dict[str, Combatant]:
        return {name: sheet for name, sheet in self._encounter.sheets.items() if isinstance(sheet, Person)}

    def _read_entry(
        self,
        entries: Entries,
        kind: str,
        values: dict[str, Any],
        seats: enlisting.Seats | None,
        problems: Problems,
    ) -> None:
        if values.pop("spare", False):
            self._keep_spare(entries, kind, values, problems)
            return
        if seats:
            self._leave_out_the_absent(values)
            if entries.document.is_party:
                values.setdefault("side", "party")
        copies = self._copies(values, kind, entries.document.path, problems)
        if seats:
            try:
                copies = seats.paired(copies)
            except Refusal as refusal:
                problems.add(refusal.problems[0])
                copies = [copy | {"driver": None} for copy in copies]
        for copy in copies:
            sheet = self._sheet(kind, seats.fill(copy, problems) if seats else copy, problems)
            entries.made.add(sheet)
            self._enlist(sheet)

    def _keep_spare(self, entries: Entries, kind: str, values: dict[str, Any], problems: Problems) -> None:
        if "name" in values:
            own = {
                key: value for key, value in values.items() if key not in ("count", "driver", "passengers")
            }
            spare = likeness.as_written(self._sheet(kind, own, problems))
            entries.made.add(spare)
            self._encounter.spares += (spare,)

    def _leave_out_the_absent(self, values: dict[str, Any]) -> None:
        """Their seats stay empty, in what is still the party's vehicle."""
        gone = self._absent - self._taken.keys()
        if fold(values.get("driver") or "") in gone:
            values["driver"] = None
            values.setdefault("side", "party")
        passengers = tuple(name for name in values.get("passengers", ()) if fold(name) not in gone)
        if passengers != values.get("passengers", ()):
            values["passengers"] = passengers
            values.setdefault("side", "party")

    def _part_allies_from_foes(self) -> None:
        """A group's name is not enough to share a turn with the next fight's foes."""
        sheets = self._encounter.sheets
        foes = {sheet.band for sheet in sheets.values() if isinstance(sheet, Person) and not sheet.in_party}
        brought = []
        for sheet in self._brought:
            is_mixed_up = isinstance(sheet, Person) and sheet.group and sheet.band in foes
            brought.append(sheet.but(group=None) if is_mixed_up else sheet)
            if sheets.get(sheet.name) is sheet:
                sheets[sheet.name] = brought[-1]
        self._brought = brought

    def _enlist(self, sheet: Combatant) -> None:
        brought = self._brought_names.get(fold(sheet.name))
        if brought and sheet.in_party:
            return
        if brought:
            self._namesakes.append(sheet.name)
            del self._encounter.sheets[brought]
            self._encounter.listed = tuple(name for name in self._encounter.listed if name != brought)
        self._encounter.sheets[sheet.name] = sheet

    def welcome(self) -> None:
        """Once the events are read: number the namesakes on, and give those brought their names and seats."""
        encounter = self._encounter
        names = list(self._brought_names.values())
        if self._namesakes:
            draft = Draft.of(encounter, self._game, dice.unknown)
            unseen = [name for name, sheet in draft.sheets.items() if not (sheet.visible or sheet.in_party)]
            newcomers = list(dict.fromkeys((*self._namesakes, *unseen)))
            in_view = [
                name for name, sheet in draft.sheets.items() if sheet.visible and name not in newcomers
            ]
            number_on(draft, self._game, newcomers, names + in_view)
            for part in Encounter.__struct_fields__:
                setattr(encounter, part, getattr(draft, part))
            encounter.origins = ()
        # Where the scenario seats someone, that seat wins over the one they came in.
        own = [vehicle for vehicle in encounter.vehicles() if vehicle.name not in names]
        seated = {name for vehicle in own for name in vehicle.aboard}
        for sheet in self._brought:
            encounter.sheets[sheet.name] = sheet.without(seated) if isinstance(sheet, Vehicle) else sheet
        encounter.listed = (*names, *(name for name in encounter.listed if name not in names))
        enlisting.relist(encounter)

    def _copies(
        self, values: dict[str, Any], kind: str, path: Path, problems: Problems
    ) -> list[dict[str, Any]]:
        """The keys of each combatant that an entry makes."""
        count = values.pop("count", 1)
        name = values.get("name")
        names: list[str] = []
        if name is not None:
            with problems.at("name").noting():
                wanted = enlisting.numbered(name, 1, count) if count > 1 else [name]
                names = self._claim(wanted, path)
        self._size += sum(fold(own) not in self._brought_names for own in names)
        try:
            enlisting.check_room(self._size, count * len(repr(values)) if count > 1 else 0)
        except Refusal as refusal:
            # Reading on is the very work that the limit is there to spare.
            problems.add(refusal.problems[0])
            problems.refuse_if_any()
        group = {"group": name} if count > 1 and kind != "vehicle" else {}
        return [group | values | {"name": own} for own in names]

    def _claim(self, names: list[str], path: Path) -> list[str]:
        for name in names:
            if fold(name) in self._taken:
                raise _clash(name, path, *self._taken[fold(name)])
            self._taken[fold(name)] = name, path
        return names

    def _sheet(self, kind: str, values: dict[str, Any], problems: Problems) -> Combatant:
        """A sheet that is refused still takes its place, so that what names it raises no false alarm."""
        sheet_type = self._game.sheets[kind]
        sheet = sheet_type(kind=kind, name=values["name"])
        if all(values.get(key) is not None for key in sheet_type.required(kind)):
            with problems.noting():
                sheet = enlisting.make(sheet_type, kind, values, self._encounter)
                self._game.check(sheet, self._encounter, problems)
        return sheet


def _clash(name: str, path: Path, other: str, other_path: Path) -> Refusal:
    clash = enlisting.name_clash(name, other)
    if path == other_path:
        return clash
    return Refusal(
        _(
            "{problem}, in {first} and in {second}; rename or remove one",
            problem=clash.problems[0],
            first=str(other_path),
            second=str(path),
        )
    )
