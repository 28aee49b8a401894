"""From a combatant's keys to its sheet and back, for files and for `add` and `set` alike."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec import NODEFAULT

from gmdash.core.model.encounter import MAX_BYTES, MAX_COMBATANTS, Encounter
from gmdash.core.model.sheets import Combatant, Person, Vehicle
from gmdash.core.schema.entries import Key, Keys, keys_of, written
from gmdash.core.schema.values import Flag, Name, Phrase, Whole
from gmdash.core.text import names
from gmdash.core.text.message import _, labelled
from gmdash.core.text.refusal import Problems, Refusal
from gmdash.core.text.vocabulary import Vocabulary, by_fold, fold, nearest, suggesting

COUNT = Key(Whole(1, MAX_COMBATANTS), "Makes this many, numbered from 1; persons share a group.", 1)
LIKE = Key(Name(), "The model to take the other keys from: an earlier entry, or a library's.")
FROM = Key(Phrase(), "The file that holds the model.")
FROM_KEY = Vocabulary("key", "from")
SPARE = Key(Flag(), "It stays out of the fight, and only serves as a model.", False)


@cache
def sheet_keys(sheet: type[Combatant], kind: str) -> Keys:
    """Those of an entry in a file."""
    keys = keys_of(sheet)
    return Keys(
        {"name": keys["name"], "count": COUNT, "like": LIKE, **keys, "spare": SPARE}, sheet.required(kind)
    )


@cache
def add_keys(sheet: type[Combatant], kind: str) -> Keys:
    keys = {name: key for name, key in sheet_keys(sheet, kind).items() if key is not SPARE}
    return Keys(keys | {"from": FROM}, sheet.required(kind))


def check_required(keys: Keys, values: Mapping[str, Any]) -> None:
    missing = [key for key in keys.required if values.get(key) is None]
    if missing:
        raise Refusal(*(_('missing key "{key}"', key=key) for key in missing))


def defaults(
    sheet: type[Combatant], kind: str, given: Mapping[str, Any], encounter: Encounter
) -> dict[str, Any]:
    """The defaults that depend on the entry's other keys, or on the rest of the encounter."""
    implied = sheet.implied(kind, given)
    waiting = (given.get("arrives") or 0) > encounter.round
    if issubclass(sheet, Vehicle):
        aboard = [
            encounter.sheets[name] for name in (given.get("driver"), *given.get("passengers", ())) if name
        ]
        implied["side"] = "party" if any(person.in_party for person in aboard) else "foes"
        if given.get("driver"):
            driver = aboard[0]
            implied |= {"hidden": driver.hidden, "arrives": driver.arrives}
            if given.get("arrives", driver.arrives) == driver.arrives:
                waiting = driver.status == "waiting"
    return implied | {"status": "waiting" if waiting else "active"}


def make(sheet: type[Combatant], kind: str, given: Mapping[str, Any], encounter: Encounter) -> Combatant:
    made = sheet(kind=kind, **defaults(sheet, kind, given, encounter) | dict(given))
    made.check()
    return unannounced(made, made.settled())


def unannounced(before: Combatant, after: Combatant) -> Combatant:
    """Someone who falls while still waiting was never seen, and stays so."""
    if before.status == "waiting" and after.status not in ("waiting", "active"):
        return after.but(hidden=True)
    return after


def brief(sheet: Combatant, encounter: Encounter) -> dict[str, Any]:
    """A sheet's keys as a person would write them: no defaults."""
    usual = defaults(type(sheet), sheet.kind, values_of(sheet), encounter)
    return written(sheet, usual | dict.fromkeys(sheet.required(sheet.kind), NODEFAULT))


def values_of(sheet: Combatant) -> dict[str, Any]:
    return {name: getattr(sheet, name) for name in keys_of(type(sheet))}


def numbered(stem: str, first: int, count: int) -> list[str]:
    return [Name().read(f"{stem} {number}") for number in range(first, first + count)]


def check_room(combatants: int, copied_text: int = 0) -> None:
    if combatants > MAX_COMBATANTS:
        raise Refusal(_("an encounter has at most {n} combatants", n=MAX_COMBATANTS))
    if copied_text > MAX_BYTES:
        raise Refusal(_("so many copies of this text would not fit in 2 MiB"))


def name_clash(name: str, other: str) -> Refusal:
    if name == other:
        return Refusal(_('the name "{name}" is used twice', name=name))
    return Refusal(
        _('"{name}" and "{other}" differ only in case, accents or punctuation', name=name, other=other)
    )


def relist(encounter: Encounter) -> None:
    """Characters, foes, bosses, then vehicles, each in the order in which they came."""
    ranks = {"character": 0, "foe": 1, "boss": 2, "vehicle": 3}
    known = dict.fromkeys((*encounter.listed, *encounter.sheets))
    present = [name for name in known if name in encounter.sheets]
    encounter.listed = tuple(sorted(present, key=lambda name: ranks[encounter.sheets[name].kind]))


class Seats:
    """Finds the persons that vehicles' entries name, and keeps each in one seat. A command may abbreviate."""

    def __init__(self, encounter: Encounter, *, in_command: bool = False, vacating: str = "") -> None:
        persons = [sheet for sheet in encounter.sheets.values() if isinstance(sheet, Person)]
        self._in_command = in_command
        self._names = by_fold(person.name for person in persons)
        self._fallen = {person.name for person in persons if person.status == "dead"}
        self._groups: dict[str, list[str]] = {}
        for person in persons:
            self._groups.setdefault(person.band, []).append(person.name)
        self._taken = {
            name: vehicle.name for name, vehicle in encounter.rides().items() if vehicle.name != vacating
        }

    def fill(self, given: Mapping[str, Any], problems: Problems) -> dict[str, Any]:
        """A vehicle's keys with its seats resolved. A seat that is refused is left empty."""
        driver = None
        passengers = []
        if given.get("driver"):
            with problems.at("driver").noting():
                driver = self._take(names.only(given["driver"], self._find(given["driver"])), given["name"])
        for typed in given.get("passengers", ()):
            with problems.at("passengers").noting():
                found = self._find(typed)
                passengers += [
                    self._take(name, given["name"]) for name in found if name != driver or len(found) == 1
                ]
        return {**given, "driver": driver, "passengers": tuple(passengers)}

    def paired(self, copies: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """The keys of several vehicles. If their driver is a group, each gets one member, in order."""
        typed = fold(copies[0].get("driver") or "") if len(copies) > 1 else ""
        if not typed or typed in self._names or typed not in self._groups:
            return copies
        free = [name for name in self._groups[typed] if name not in self._taken and name not in self._fallen]
        if len(free) < len(copies):
            problem = _(
                '{n} vehicles need as many drivers, but "{name}" has {free} on foot',
                n=len(copies),
                name=copies[0]["driver"],
                free=len(free),
            )
            raise Refusal(labelled("driver", problem))
        return [copy | {"driver": driver} for copy, driver in zip(copies, free, strict=False)]

    def _find(self, typed: str) -> list[str]:
        name = self._names.get(fold(typed))
        if name:
            return [name]
        members = self._groups.get(fold(typed))
        if members:
            return members
        matches = names.abbreviated(typed, self._names.values())
        if self._in_command and matches:
            return [names.only(typed, matches)]
        meant = matches[0] if matches else nearest(typed, self._names)
        raise Refusal(suggesting(_('nobody is called "{name}"', name=typed), meant))

    def _take(self, person: str, vehicle: str) -> str:
        if person in self._taken:
            problem = _("{who} already has a seat in {target}", who=person, target=self._taken[person])
            if self._in_command:
                raise Refusal(_("{problem}; board changes seats", problem=problem))
            raise Refusal(problem)
        self._taken[person] = vehicle
        return person
