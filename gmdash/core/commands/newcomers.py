"""Commands that bring combatants into the encounter or take them out of it."""

import re
from typing import Any

from gmdash.core import enlisting, names, turns
from gmdash.core.command import Action, Commands
from gmdash.core.commands.presence import unseat
from gmdash.core.refusal import Problems, Refusal
from gmdash.core.sheets import KINDS, SEAT_KEYS, Combatant, Person, Vehicle
from gmdash.core.table import Table
from gmdash.core.targets import ANYONE, Reader
from gmdash.core.text import _, join
from gmdash.core.values import Name
from gmdash.core.vocabulary import fold
from gmdash.core.words import unquoted

# Quoted and bracketed text is matched too, so that an equals sign inside it starts no key.
KEY_OR_SKIPPED = re.compile(r'"[^"]*"|\[[^\]]*\]|\{[^}]*\}|(?<![^\s])(?<!,\s)([\w-]+)\s*=')

commands = Commands()


@commands(
    "add",
    _("character|foe|boss|vehicle NAME [key=value...]"),
    _("Add a combatant, or one more like another."),
)
def _add(words: Reader) -> Action:
    kind = words.need_word(KINDS)
    keys = enlisting.sheet_keys(words.game.sheets[kind], kind)
    words.offer(
        dict.fromkeys(
            names.stem_and_number(s.name)[0] for s in words.encounter.every(Combatant) if s.kind == kind
        )
    )
    text = words.rest()
    marks = [match for match in KEY_OR_SKIPPED.finditer(text) if match[1]]
    ends = [*(mark.start() for mark in marks), len(text)]
    if not (name := unquoted(text[: ends[0]].strip())):
        raise words.missing(_("a name"))
    words.offer(f"{key}=" for key in keys if key != "name")
    typed: dict[str, Any] = {"name": name}
    for mark, end in zip(marks, ends[1:], strict=True):
        if mark[1] in typed:
            raise Refusal(_('"{a}" and "{b}" are the same key; keep one', a=mark[1], b=mark[1]))
        value = unquoted(text[mark.end() : end].strip())
        if keys.words.find(mark[1]) in SEAT_KEYS:
            offset = len(words.line) - len(text)
            words.note_seats(offset + mark.end(), offset + end)
        typed[mark[1]] = keys.from_command(key, value) if (key := keys.words.find(mark[1])) else value
    problems = Problems()
    given = keys.read(typed, problems, complete=False)
    problems.refuse_if_any()
    return lambda table: _bring_in(table, kind, given)


def _bring_in(table: Table, kind: str, given: dict[str, Any]) -> None:
    sheet_type = table.game.sheets[kind]
    keys = enlisting.sheet_keys(sheet_type, kind)
    values = dict(given)
    count = values.pop("count", 1)
    enlisting.check_room(len(table.sheets) + count)
    new_names, model = _names_and_model(table, kind, values["name"], count)
    if model and isinstance(model, Vehicle) == (kind == "vehicle"):
        copied = enlisting.values_of(model.fresh())
        if full := values.get(f"max_{model.GAUGE}"):
            copied[model.GAUGE] = full
        # What a sheet works out from a given figure, such as its maximum, is not copied.
        stale = {"status", *model.derived_from(values), *(() if model.hidden else ["hidden"])}
        values = {k: v for k, v in copied.items() if k in keys and k not in stale and v is not None} | values
    elif count > 1 and "group" in keys:
        values.setdefault("group", values["name"])
    enlisting.check_room(0, count * len(values.get("notes") or ""))
    problems = Problems()
    for key in keys.required:
        if values.get(key) is None:
            problems.add(_('missing key "{key}"', key=key))
    problems.refuse_if_any()
    seats = enlisting.Seats(table, in_command=True)
    newcomers = []
    for name in new_names:
        values["name"] = name
        sheet = enlisting.make(
            sheet_type, kind, seats.fill(values, problems) if kind == "vehicle" else values, table
        )
        table.game.check(sheet, table, problems)
        problems.refuse_if_any()
        newcomers.append(table.put(sheet))
    _enter(table, newcomers)


def _names_and_model(table: Table, kind: str, name: str, count: int) -> tuple[list[str], Combatant | None]:
    """A name in use is numbered after its highest namesake, who is the model for the newcomer."""
    taken = {fold(other) for other in table.sheets}
    stem = fold(names.stem_and_number(name)[0] if fold(name) in taken else name)
    numbered = [(*names.stem_and_number(other), other) for other in table.sheets]
    namesakes = [entry for entry in numbered if stem == fold(entry[0]) or fold(name) == fold(entry[2])]
    if fold(name) in taken or any(table.sheets[entry[2]].kind == kind for entry in namesakes):
        spelled, highest, model = max(namesakes, key=lambda entry: entry[1])
        new_names = enlisting.numbered(spelled, highest + 1, count)
    else:
        model, new_names = "", enlisting.numbered(name, 1, count) if count > 1 else [Name().read(name)]
    if clash := next((new for new in new_names if fold(new) in taken), None):
        raise enlisting.name_clash(clash, clash)
    return new_names, table.sheets.get(model)


def _enter(table: Table, newcomers: list[Combatant]) -> None:
    enlisting.relist(table)
    if persons := [sheet for sheet in newcomers if isinstance(sheet, Person)]:
        order = turns.placed(table, persons)
        if (
            not turns.setting_up(table)
            and table.turn
            and order.index(persons[0].name) < order.index(table.turn)
        ):
            table.acted += tuple(person.name for person in persons)
        turns.reorder(table, order)
    for sheet in newcomers:
        line = _("{who} joins the fight", who=sheet.name)
        about = [KINDS[sheet.kind], _("hidden") if sheet.hidden else None, *sheet.figures()]
        table.report(sheet, join([line, join(about)], " · "), line)


@commands("remove", _("WHOM"), _("Take combatants out of the encounter."))
def _remove(words: Reader) -> Action:
    leaving = words.whom(Combatant, ANYONE)

    def remove(table: Table) -> None:
        gone = {sheet.name for sheet in leaving}
        if table.turn in gone:
            table.turn = next((n for n in table.acting() if n not in gone and n not in table.acted), None)
        unseat(table, gone)
        for sheet in leaving:
            del table.sheets[sheet.name]
            table.tell(_("{who} is removed", who=sheet.name), sheet)
        table.order = tuple(name for name in table.order if name not in gone)
        table.acted = tuple(name for name in table.acted if name not in gone)
        enlisting.relist(table)

    return remove
