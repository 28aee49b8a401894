"""Commands that bring combatants into the encounter or take them out of it."""

import re
from typing import Any

from gmdash.core.commands.presence import unseat
from gmdash.core.grammar.command import Action, Commands, Grammar, Reader
from gmdash.core.grammar.renaming import rename
from gmdash.core.grammar.targets import ANYONE
from gmdash.core.grammar.words import unquoted
from gmdash.core.model import enlisting
from gmdash.core.model.sheets import KINDS, SEAT_KEYS, Combatant, Person, Vehicle
from gmdash.core.play import turns
from gmdash.core.play.draft import Draft
from gmdash.core.schema.values import Name
from gmdash.core.text import names
from gmdash.core.text.message import _, join
from gmdash.core.text.refusal import Problems, Refusal
from gmdash.core.text.vocabulary import by_fold, fold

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
            names.stem_and_number(sheet.name)[0]
            for sheet in words.encounter.every(Combatant)
            if sheet.kind == kind
        )
    )
    text = words.rest()
    marks = [match for match in KEY_OR_SKIPPED.finditer(text) if match[1]]
    ends = [*(mark.start() for mark in marks), len(text)]
    name = unquoted(text[: ends[0]].strip())
    if not name:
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
        key = keys.words.find(mark[1])
        typed[mark[1]] = keys.from_command(key, value) if key else value
    problems = Problems()
    given = keys.read(typed, problems, complete=False)
    problems.refuse_if_any()
    return lambda draft: _bring_in(draft, words.game, kind, given)


def _bring_in(draft: Draft, game: Grammar, kind: str, given: dict[str, Any]) -> None:
    count = given.get("count", 1)
    enlisting.check_room(len(draft.sheets) + count)
    seen = [sheet for sheet in draft.sheets.values() if sheet.visible]
    everyone = list(draft.sheets.values())
    loyal = [sheet for sheet in seen if sheet.in_party == (kind == "character") or kind == "vehicle"]
    model = None
    for sheets in (loyal, seen, everyone):
        model = model or _model(sheets, kind, given["name"])
    values = _values(draft, kind, given, model)
    enlisting.check_room(0, count * len(values.get("notes") or ""))
    # One whom players will see is named as if the unseen were not there: a number would give them away.
    in_view = not draft.secret and _sheet(draft, kind, values).visible
    new_names = _new_names(seen if in_view else everyone, kind, given["name"], count)
    _renumber_namesakes(draft, game, new_names)
    _enter(draft, [draft.put(_sheet(draft, kind, values | {"name": name})) for name in new_names])


def _values(draft: Draft, kind: str, given: dict[str, Any], model: Combatant | None) -> dict[str, Any]:
    """The keys that were given, over those of the model."""
    keys = enlisting.sheet_keys(draft.game.sheets[kind], kind)
    values = {key: value for key, value in given.items() if key != "count"}
    if model and isinstance(model, Vehicle) == (kind == "vehicle"):
        copied = enlisting.values_of(model.fresh())
        full = values.get(f"max_{model.GAUGE}")
        if full:
            copied[model.GAUGE] = full
        # What a sheet works out from a given figure, such as its maximum, is not copied.
        stale = {"status", *model.derived_from(values)}
        if not model.hidden:
            stale.add("hidden")
        values = {
            key: value
            for key, value in copied.items()
            if key in keys and key not in stale and value is not None
        } | values
    elif given.get("count", 1) > 1 and "group" in keys:
        values.setdefault("group", values["name"])
    missing = [key for key in keys.required if values.get(key) is None]
    if missing:
        raise Refusal(*(_('missing key "{key}"', key=key) for key in missing))
    return values


def _sheet(draft: Draft, kind: str, values: dict[str, Any]) -> Combatant:
    problems = Problems()
    if kind == "vehicle" and values.keys() & SEAT_KEYS:
        values = enlisting.Seats(draft, in_command=True).fill(values, problems)
    sheet = enlisting.make(draft.game.sheets[kind], kind, values, draft)
    draft.game.check(sheet, draft, problems)
    problems.refuse_if_any()
    return sheet


def _model(sheets: list[Combatant], kind: str, name: str) -> Combatant | None:
    """The highest-numbered namesake, if the name is in use."""
    taken = any(fold(sheet.name) == fold(name) for sheet in sheets)
    stem = fold(names.stem_and_number(name)[0] if taken else name)
    namesakes = [
        sheet
        for sheet in sheets
        if fold(names.stem_and_number(sheet.name)[0]) == stem or fold(sheet.name) == fold(name)
    ]
    if not taken and all(sheet.kind != kind for sheet in namesakes):
        return None
    return max(namesakes, key=lambda sheet: names.stem_and_number(sheet.name)[1])


def _new_names(sheets: list[Combatant], kind: str, name: str, count: int) -> list[str]:
    model = _model(sheets, kind, name)
    if model:
        stem, highest = names.stem_and_number(model.name)
        new_names = enlisting.numbered(stem, highest + 1, count)
    else:
        new_names = enlisting.numbered(name, 1, count) if count > 1 else [Name().read(name)]
    taken = by_fold(sheet.name for sheet in sheets)
    for new in new_names:
        if fold(new) in taken:
            raise enlisting.name_clash(new, new)
    return new_names


def _renumber_namesakes(draft: Draft, game: Grammar, new_names: list[str]) -> None:
    """Those unseen who hold one of these names give it up."""
    wanted = set(map(fold, new_names))
    for old in [name for name in draft.listed if fold(name) in wanted]:
        stem = names.stem_and_number(old)[0]
        in_use = map(names.stem_and_number, (*draft.sheets, *new_names))
        highest = max(number for other, number in in_use if fold(other) == fold(stem))
        [new] = enlisting.numbered(stem, highest + 1, 1)
        rename(draft, game, old, new)
        draft.whisper(_("{who}, still unseen, is now {target}", who=old, target=new))


def _enter(draft: Draft, newcomers: list[Combatant]) -> None:
    # A step is known by its number, and an event may come at another step once the fight is corrected.
    # No name holds a line feed.
    draft.origins += tuple(
        (sheet.name, f"\n{sheet.name}" if draft.step is None else f"{draft.step}\n{rank}")
        for rank, sheet in enumerate(newcomers)
    )
    enlisting.relist(draft)
    persons = [sheet for sheet in newcomers if isinstance(sheet, Person)]
    if persons:
        order = turns.placed(draft, persons)
        if (
            not turns.setting_up(draft)
            and draft.turn
            and order.index(persons[0].name) < order.index(draft.turn)
        ):
            draft.acted += tuple(person.name for person in persons)
        turns.reorder(draft, order)
    for sheet in newcomers:
        line = _("{who} joins the fight", who=sheet.name)
        about = [KINDS[sheet.kind], _("hidden") if sheet.hidden else None, *sheet.figures()]
        draft.report(sheet, join([line, join(about)], " · "), line)


@commands("remove", _("WHOM"), _("Take combatants out of the encounter."))
def _remove(words: Reader) -> Action:
    leaving = words.whom(Combatant, ANYONE)

    def remove(draft: Draft) -> None:
        gone = {sheet.name for sheet in leaving}
        if draft.turn in gone:
            still_to_act = (name for name in draft.acting() if name not in gone and name not in draft.acted)
            draft.turn = next(still_to_act, None)
        unseat(draft, gone)
        for sheet in leaving:
            del draft.sheets[sheet.name]
            draft.tell(_("{who} is removed", who=sheet.name), sheet)
        draft.order = tuple(name for name in draft.order if name not in gone)
        draft.acted = tuple(name for name in draft.acted if name not in gone)
        draft.origins = tuple(pair for pair in draft.origins if pair[0] not in gone)
        enlisting.relist(draft)

    return remove
