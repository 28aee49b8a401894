"""Commands for who is seen, who is still in the fight, and who sits where."""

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
    return each(_seat, persons, vehicle, drives)


def _seat(table: Table, person: Person, vehicle: Vehicle, drives: bool) -> None:
    _unseat(table, person)
    vehicle = table.current(vehicle)
    if drives:
        replaced = (vehicle.driver,) if vehicle.driver else ()
        table.edit(vehicle, driver=person.name, passengers=(*vehicle.passengers, *replaced))
        table.tell(_("{who} drives {target}", who=person.name, target=vehicle.name), person, vehicle)
    else:
        table.edit(vehicle, passengers=(*vehicle.passengers, person.name))
        table.tell(_("{who} boards {target}", who=person.name, target=vehicle.name), person, vehicle)


def _unseat(table: Table, person: Person) -> Vehicle | None:
    vehicle = table.rides().get(person.name)
    return table.put(vehicle.without(person.name)) if isinstance(vehicle, Vehicle) else None


@commands("leave", _("WHOM"), _("Get out of a vehicle."))
def _leave(words: Reader) -> Action:
    persons = words.whom(Person, ANYONE)

    def leave(table: Table) -> None:
        if not table.rides().keys() & {person.name for person in persons}:
            raise NotNow(_("{who} is in no vehicle", who=persons[0].name))
        for person in persons:
            if vehicle := _unseat(table, person):
                table.tell(_("{who} leaves {target}", who=person.name, target=vehicle.name), person, vehicle)

    return leave


@commands("hide", _("WHOM"), _("Keep combatants from the players."))
def _hide(words: Reader) -> Action:
    def hide(table: Table, sheet: Combatant) -> None:
        table.whisper(_("{who} is hidden", who=table.edit(sheet, hidden=True).name))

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
    return each(
        lambda table, sheet: announce(table, table.put(sheet.revived())),
        words.whom(Combatant, ANYONE, but_in_sets="waiting"),
    )


def announce(table: Table, sheet: Combatant) -> None:
    table.tell(status_of(sheet).toned("good" if sheet.active else "bad"), sheet)
