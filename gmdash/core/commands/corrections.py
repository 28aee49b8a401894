"""Commands that correct a sheet or a rule, checked as a file is."""

from typing import Any

from msgspec import structs

from gmdash.core import enlisting
from gmdash.core.command import Action, Commands, each
from gmdash.core.entries import Keys, keys_of
from gmdash.core.refusal import Problems, Refusal
from gmdash.core.rehearsal import events_renaming
from gmdash.core.sheets import FALLEN, SEAT_KEYS, Combatant, Vehicle, status_of
from gmdash.core.table import Table
from gmdash.core.targets import ANYONE, Reader
from gmdash.core.text import _, excerpt
from gmdash.core.vocabulary import fold
from gmdash.core.words import unquoted

WHO_THROWS = {
    "app": _("gmdash rolls the dice"),
    "players": _("The players throw their own dice"),
    "table": _("Every die is thrown at the table"),
}

commands = Commands()


def _key_and_text(words: Reader, keys: Keys) -> tuple[str, str]:
    if (key := words.word(keys.words)) is None:
        token = words.peek()
        raise Refusal(keys.unknown(token.text)) if token else words.missing(_("a key"))
    words.offer(keys[key].type.choices())
    if not (text := words.rest().removeprefix("=").strip()):
        raise words.missing(_("a value"))
    if key in SEAT_KEYS:
        words.note_seats(len(words.line) - len(text), len(words.line))
    return key, unquoted(text)


def _value(keys: Keys, key: str, text: str) -> Any:
    problems = Problems()
    if key not in keys:
        raise Refusal(keys.unknown(key))
    value = None
    with problems.at(key).noting():
        value = keys[key].read(keys.from_command(key, text))
    problems.refuse_if_any()
    return value


@commands("set", _("WHOM KEY VALUE"), _("Correct one key of a sheet."))
def _set(words: Reader) -> Action:
    sheets = words.whom(Combatant, ANYONE)
    key, text = _key_and_text(words, keys_of(type(sheets[0]) if sheets else words.game.sheets["boss"]))
    return each(_correct, sheets, key, text)


def _correct(table: Table, sheet: Combatant, key: str, text: str) -> None:
    value = _value(keys_of(type(sheet)), key, text)
    if value is None and key in sheet.required(sheet.kind):
        raise Refusal(_('missing key "{key}"', key=key))
    if key == "name":
        _rename(table, sheet, value)
    else:
        stale = sheet.corrected(key, value)
        values = {k: v for k, v in enlisting.values_of(sheet).items() if k not in stale} | {key: value}
        problems = Problems().at(sheet.name)
        if isinstance(sheet, Vehicle):
            values = enlisting.Seats(table, in_command=True, vacating=sheet.name).fill(values, problems)
        with problems.noting():
            made = enlisting.make(type(sheet), sheet.kind, values, table)
            made = made.fallen(value) if key == "status" and value in FALLEN else made
            table.game.check(table.put(enlisting.unannounced(sheet, made)), table, problems)
        problems.refuse_if_any()
    table.whisper(
        _(
            "{who}: {key} set to {value}",
            who=sheet.name,
            key=keys_of(type(sheet)).words[key],
            value=excerpt(text),
        )
    )
    if key != "name" and not (now := table.current(sheet)).active and now.status != "waiting":
        table.whisper(
            _("{status}; revive is the way back", status=status_of(now))
            if now.status == sheet.status
            else status_of(now)
        )


def _rename(table: Table, sheet: Combatant, new: str) -> None:
    old = sheet.name
    if other := next((name for name in table.sheets if name != old and fold(name) == fold(new)), None):
        raise enlisting.name_clash(new, other)

    def follow(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new if name == old else name for name in names)

    table.events = events_renaming(table, old, new)
    if isinstance(vehicle := table.rides().get(old), Vehicle):
        table.edit(
            vehicle,
            driver=new if vehicle.driver == old else vehicle.driver,
            passengers=follow(vehicle.passengers),
        )
    table.sheets[new] = table.sheets.pop(old).but(name=new)
    table.order, table.acted, table.listed = follow(table.order), follow(table.acted), follow(table.listed)
    table.turn = new if table.turn == old else table.turn


@commands("rule", _("KEY VALUE"), _("Change a house rule, or who throws the dice."), aside=True)
def _rule(words: Reader) -> Action:
    keys = keys_of(words.game.rules)
    key, text = _key_and_text(words, keys)
    value = _value(keys, key, text)

    def change(table: Table) -> None:
        table.rules = structs.replace(table.rules, **{key: value})
        changed = _("Rule {key} set to {value}", key=keys.words[key], value=keys[key].type.label(value))
        table.whisper(WHO_THROWS[value] if key == "dice" else changed)

    return change
