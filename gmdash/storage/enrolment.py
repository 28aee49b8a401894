"""Filling an encounter with the combatants of its files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gmdash.core.game import Game
from gmdash.core.model import enlisting, likeness
from gmdash.core.model.encounter import Encounter
from gmdash.core.model.sheets import Combatant, Person
from gmdash.core.text.message import _
from gmdash.core.text.refusal import Problems, Refusal
from gmdash.core.text.vocabulary import fold
from gmdash.storage.inheritance import Entries
from gmdash.storage.travellers import Travellers


class Enrolment:
    def __init__(self, encounter: Encounter, game: Game, travellers: Travellers) -> None:
        self._encounter = encounter
        self._game = game
        self._travellers = travellers
        #: By folded name: the name as it was first written, and in which file.
        self._taken: dict[str, tuple[str, Path]] = {}
        self._size = len(travellers.sheets)

    def fill(self, files: Sequence[Entries]) -> None:
        encounter = self._encounter
        self._travellers.enter(encounter)
        for kind in self._game.sheets:
            # Vehicles come last, when all whom they may seat are known.
            seats = None
            if kind == "vehicle":
                self._travellers.part_from_foes(encounter)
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
            self._travellers.unseat_the_absent(values, self._taken)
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
            if self._travellers.make_room_for(sheet, self._encounter):
                self._encounter.sheets[sheet.name] = sheet

    def _keep_spare(self, entries: Entries, kind: str, values: dict[str, Any], problems: Problems) -> None:
        if "name" in values:
            own = {
                key: value for key, value in values.items() if key not in ("count", "driver", "passengers")
            }
            spare = likeness.as_written(self._sheet(kind, own, problems))
            entries.made.add(spare)
            self._encounter.spares += (spare,)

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
        self._size += sum(fold(own) not in self._travellers.sheets for own in names)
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
