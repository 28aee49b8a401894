"""Commands for who is seen, who is still in the fight, and who sits where."""

from collections.abc import Iterable
from typing import NamedTuple

from gmdash.core.command import Action, Commands, each
from gmdash.core.refusal import NotNow, Refusal
from gmdash.core.sheets import Combatant, Person, Vehicle, status_of
from gmdash.core.table import Table
from gmdash.core.targets import ANYONE, OR_OUT, Reader
from gmdash.core.text import _
from gmdash.core.vocabulary import Vocabulary

DRIVER = Vocabulary("keyword", "driver")

commands = Commands()


@commands("board", _("WHOM VEHICLE [driver]"), _("Get into a vehicle, as a passenger or at the wheel."))
def _board(words: Reader) -> Action:
    persons = words.whom(Person, OR_OUT)
    vehicle = words.who(Vehicle)
    drives = words.word(DRIVER) is not None
    if drives and len(persons) > 1:
        raise Refusal(_("only one person can drive"))
    names = tuple(person.name for person in persons)

    def board(table: Table) -> None:
        unseat(table, names)
        seats = table.current(vehicle)
        if drives:
            table.edit(seats, driver=names[0], passengers=(*seats.passengers, *filter(None, [seats.driver])))
            table.tell(_("{who} drives {target}", who=names[0], target=vehicle.name), persons[0], vehicle)
            return
        table.edit(seats, passengers=seats.passengers + names)
        for person in persons:
            table.tell(_("{who} boards {target}", who=person.name, target=vehicle.name), person, vehicle)

    return board


def unseat(table: Table, names: Iterable[str]) -> None:
    leaving = set(names)
    for vehicle in table.every(Vehicle):
        if not leaving.isdisjoint(vehicle.aboard):
            table.put(vehicle.without(leaving))


@commands("leave", _("WHOM"), _("Get out of a vehicle."))
def _leave(words: Reader) -> Action:
    persons = words.whom(Person, ANYONE)

    def leave(table: Table) -> None:
        rides = table.rides()
        if not (aboard := {person: rides[person.name] for person in persons if person.name in rides}):
            raise NotNow(_("{who} is in no vehicle", who=persons[0].name))
        unseat(table, (person.name for person in aboard))
        for person, vehicle in aboard.items():
            table.tell(_("{who} leaves {target}", who=person.name, target=vehicle.name), person, vehicle)

    return leave


def bring_vehicle_along(table: Table, driver_before: Combatant) -> None:
    """A vehicle that was hidden, waiting or due with its driver still is, so that it gives nobody away."""
    before, after = _presence(driver_before), _presence(table.current(driver_before))
    if before == after:
        return
    for vehicle in table.every(Vehicle):
        if vehicle.driver != driver_before.name or (vehicle.in_party and vehicle.visible):
            continue
        hidden, arrives, waiting = _presence(vehicle)
        moved = vehicle.but(hidden=after.hidden) if hidden == before.hidden else vehicle
        if (arrives, waiting) == (before.arrives, before.waiting) and vehicle.status in ("active", "waiting"):
            moved = moved.but(arrives=after.arrives, status="waiting" if after.waiting else "active")
        if moved != vehicle:
            table.whisper(_("{who} follows its driver", who=table.put(moved).name))


class Presence(NamedTuple):
    hidden: bool
    arrives: int | None
    waiting: bool


def _presence(sheet: Combatant) -> Presence:
    return Presence(sheet.hidden, sheet.arrives, sheet.status == "waiting")


@commands("hide", _("WHOM"), _("Keep combatants from the players."))
def _hide(words: Reader) -> Action:
    def hide(table: Table, sheet: Combatant) -> None:
        table.whisper(_("{who} is hidden", who=table.edit(sheet, hidden=True).name))
        bring_vehicle_along(table, sheet)

    return each(hide, words.whom(Combatant, ANYONE))


@commands("reveal", _("WHOM"), _("Show combatants to the players, and bring in those who wait."))
def _reveal(words: Reader) -> Action:
    sheets = {sheet.name: sheet for sheet in words.whom(Combatant, ANYONE)}
    driven = {v.name: v for v in words.encounter.every(Vehicle) if v.driver in sheets and not v.visible}

    def reveal(table: Table, sheet: Combatant) -> None:
        shown = table.edit(
            sheet, hidden=False, status="active" if sheet.status == "waiting" else sheet.status
        )
        table.tell(_("{who} appears", who=sheet.name).toned("warn"), shown)

    return each(reveal, (sheets | driven).values())


@commands("kill", _("WHOM"), _("Mark persons as dead, and vehicles as wrecked."))
def _kill(words: Reader) -> Action:
    def kill(table: Table, sheet: Combatant) -> None:
        announce(table, table.put(sheet.fallen("wrecked" if sheet.kind == "vehicle" else "dead")))

    return each(kill, words.whom(Combatant, OR_OUT))


@commands("out", _("WHOM"), _("Mark as out: fled, surrendered or unconscious."))
def _out(words: Reader) -> Action:
    return each(lambda table, sheet: announce(table, table.edit(sheet, status="out")), words.whom(Combatant))


@commands("revive", _("WHOM"), _("Make active again."))
def _revive(words: Reader) -> Action:
    def revive(table: Table, sheet: Combatant) -> None:
        announce(table, table.put(table.current(sheet).revived()))
        bring_vehicle_along(table, sheet)

    return each(revive, words.whom(Combatant, ANYONE, but_in_sets="waiting"))


def announce(table: Table, sheet: Combatant) -> None:
    table.tell(status_of(sheet).toned("good" if sheet.active else "bad"), sheet)
