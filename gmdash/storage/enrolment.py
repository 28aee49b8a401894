"""Filling an encounter with the combatants of its files, and of a party that comes along."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gmdash.core.game import Game
from gmdash.core.model import enlisting
from gmdash.core.model.encounter import Encounter
from gmdash.core.model.sheets import Combatant, Person, Vehicle
from gmdash.core.text.message import _
from gmdash.core.text.refusal import Problems, Refusal
from gmdash.core.text.vocabulary import by_fold, fold
from gmdash.storage.document import Document


class Enrolment:
    def __init__(self, encounter: Encounter, game: Game, brought: Sequence[Combatant]) -> None:
        self._encounter = encounter
        self._game = game
        self._brought = brought
        self._replaced = by_fold(sheet.name for sheet in brought)
        #: By folded name: the name as it was first written, and in which file.
        self._taken: dict[str, tuple[str, Path]] = {}
        self._size = len(brought)

    def fill(self, documents: Sequence[Document]) -> None:
        encounter = self._encounter
        encounter.listed = tuple(self._replaced.values())
        encounter.sheets |= {sheet.name: sheet for sheet in self._brought if isinstance(sheet, Person)}
        for kind, sheet_type in self._game.sheets.items():
            # Vehicles come last, when all whom they may seat are known.
            seats = None
            if kind == "vehicle":
                seats = enlisting.Seats(encounter)
            for document in documents:
                for values, problems in document.entries(kind, enlisting.sheet_keys(sheet_type, kind)):
                    if seats and document.is_party:
                        values.setdefault("side", "party")
                    for copy in self._copies(values, kind, document.path, problems):
                        self._enlist(kind, seats.fill(copy, problems) if seats else copy, problems)
        # Where the scenario seats someone, that seat wins over the one they came in.
        seated = encounter.rides()
        encounter.sheets |= {
            sheet.name: sheet.without(seated) for sheet in self._brought if isinstance(sheet, Vehicle)
        }
        enlisting.relist(encounter)

    def _copies(
        self, values: dict[str, Any], kind: str, path: Path, problems: Problems
    ) -> list[dict[str, Any]]:
        """The keys of each combatant that an entry makes, but for those whom the party replaces."""
        count = values.pop("count", 1)
        name = values.get("name")
        names: list[str] = []
        if name is not None:
            with problems.at("name").noting():
                wanted = enlisting.numbered(name, 1, count) if count > 1 else [name]
                names = self._claim(wanted, path)
        self._size += len(names)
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
        return [name for name in names if fold(name) not in self._replaced]

    def _enlist(self, kind: str, values: dict[str, Any], problems: Problems) -> None:
        """A sheet that is refused still takes its place, so that what names it raises no false alarm."""
        sheets = self._encounter.sheets
        sheet_type = self._game.sheets[kind]
        name = values["name"]
        sheets[name] = sheet_type(kind=kind, name=name)
        if all(values.get(key) is not None for key in sheet_type.required(kind)):
            with problems.noting():
                sheets[name] = enlisting.make(sheet_type, kind, values, self._encounter)
                self._game.check(sheets[name], self._encounter, problems)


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
