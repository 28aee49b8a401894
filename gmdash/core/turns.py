"""Turn order and the end of a round (T1–T9)."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from gmdash.core.command import carry_out, parse
from gmdash.core.dice import BadFace, Roll, Throw
from gmdash.core.encounter import Encounter
from gmdash.core.refusal import Refusal
from gmdash.core.rolls import Part, die_of, face, spelled, total
from gmdash.core.sheets import Combatant, Condition, Person
from gmdash.core.table import Table
from gmdash.core.text import Text, _, join, verbatim

P = TypeVar("P", bound=Person)


def by_initiative(persons: Iterable[Person]) -> tuple[str, ...]:
    """T1: the highest first, then those who have none. Ties keep their order."""
    return tuple(p.name for p in sorted(persons, key=lambda p: (p.initiative is None, -(p.initiative or 0))))


def first_to_act(encounter: Encounter) -> str | None:
    acted = set(encounter.acted)
    return next(
        (name for name in encounter.order if name not in acted and encounter.sheets[name].active), None
    )


def placed(encounter: Encounter, persons: Sequence[Person]) -> tuple[str, ...]:
    """T5: the order with `persons`, who share a number, before the first whose number is lower or absent."""
    moving = {person.name for person in persons}
    others = [p for p in encounter.in_order(Person) if p.name not in moving]
    place = len(others)
    if (number := persons[0].initiative) is not None:
        place = next(
            (i for i, p in enumerate(others) if p.initiative is None or p.initiative < number), place
        )
    return tuple(p.name for p in (*others[:place], *persons, *others[place:]))


def setting_up(encounter: Encounter) -> bool:
    return encounter.round == 1 and not encounter.acted


def reorder(table: Table, order: tuple[str, ...]) -> None:
    table.order = order
    if setting_up(table):
        _move_turn(table, first_to_act(table), None)


def _move_turn(table: Table, name: str | None, stand_in: str | None) -> None:
    table.turn, table.stand_in = name, stand_in
    unseen = name is not None and not table.sheets[name].visible
    table.stand_in = table.seen_turn() if unseen else None


def give_turn(table: Table, name: str | None, *, afresh: bool = False) -> None:
    """Players are told when their own marker moves. `afresh`, as a round starts, it comes from nowhere."""
    was_marked = None if afresh else table.seen_turn()
    _move_turn(table, name, was_marked)
    if name is None:
        return
    marked = table.seen_turn()
    if marked is None or marked == was_marked:
        table.whisper(_to_play(name))
    else:
        table.tell(_to_play(name), players_get=None if marked == name else _to_play(marked))


def _to_play(name: str) -> Text:
    return _("{who} to play", who=name).toned("turn")


def begin(table: Table) -> None:
    """The opening of the log, and the events that are already due."""
    setting = table.setting
    title = verbatim(setting.title, "title")
    table.tell(title, players_get=_("Encounter").toned("title") if setting.secret_title else None)
    if setting.intro:
        table.tell(verbatim(setting.intro, "story"))
    if setting.notes:
        table.whisper(verbatim(setting.notes, "secret"))
    table.tell(round_heading(table.round))
    untouched = not table.acted and table.turn == first_to_act(table)
    _run_events(table, nobody_acting=untouched)
    give_turn(table, first_to_act(table) if untouched else table.turn, afresh=True)


def next_turn(table: Table) -> None:
    done = table.acting()
    if table.leader() != table.turn:
        done = list(dict.fromkeys((*table.with_group(table.leader()), *done)))
    table.acted = tuple(dict.fromkeys((*table.acted, *done)))
    table.game.end_turn(table)
    end_conditions(table, done, lambda until: until <= table.round)
    if following := first_to_act(table):
        give_turn(table, following)
    else:
        end_round(table)
    table.held_back = table.turn is not None and table.turn_is_unseen


def end_round(table: Table) -> None:
    table.turn, table.acted = None, ()
    table.game.end_round(table)
    end_conditions(table, table.listed, lambda until: until <= table.round)
    table.round += 1
    table.tell(round_heading(table.round))
    bring_arrivals(table)
    _run_events(table, nobody_acting=True)
    give_turn(table, first_to_act(table), afresh=True)


def round_heading(number: int) -> Text:
    return _("Round {n}", n=number).toned("heading")


def bring_arrivals(table: Table) -> None:
    for sheet in table.every(Combatant):
        if sheet.status == "waiting" and sheet.arrives is not None and sheet.arrives <= table.round:
            table.tell(_("{who} arrives", who=sheet.name).toned("warn"), table.edit(sheet, status="active"))


def end_conditions(table: Table, bearers: Iterable[str], due: Callable[[int], bool]) -> None:
    for sheet in [table.sheets[name] for name in bearers]:
        if sheet.conditions:
            lift(table, sheet, [c for c in sheet.conditions if c.until is not None and due(c.until)])


def lift(table: Table, bearer: Combatant, conditions: list[Condition]) -> None:
    table.edit(bearer, conditions=tuple(c for c in bearer.conditions if c not in conditions))
    for condition in conditions:
        line = _("{who}: {condition} ends", who=bearer.name, condition=condition.name)
        if condition.secret:
            table.whisper(line)
        else:
            table.tell(line, bearer)


def _run_events(table: Table, nobody_acting: bool) -> None:
    # Events stay in the encounter until all have run, so that a new name reaches their commands.
    for index, event in enumerate(table.events):
        if event.round <= table.round:
            (table.tell if event.public else table.whisper)(verbatim(event.text, "event"))
            for rank in range(len(event.do)):
                if nobody_acting:
                    table.turn = None
                _run_or_skip(table, table.events[index].do[rank])
    table.events = tuple(event for event in table.events if event.round > table.round)


def _run_or_skip(table: Table, line: str) -> None:
    before, facts, rolls = table.copy(), len(table.facts), len(table.rolls)
    try:
        run_in_event(table, line)
    except BadFace:
        raise
    except Refusal as refusal:
        table.become(before)
        del table.facts[facts:], table.rolls[rolls:]
        why = join(refusal.problems, "; ")
        table.whisper(_('Skipped "{command}": {why}', command=line, why=why).toned("bad"))


def run_in_event(table: Table, line: str) -> None:
    parsed = parse(line, table, table.game)
    if not parsed.command.in_events:
        raise Refusal(barred_from_events(parsed.command.verb))
    try:
        carry_out(table, parsed)
    except BadFace as bad:
        # A wrong face in the event's own text must not block the round for ever.
        raise (Refusal(*bad.problems) if parsed.faces else bad) from None


def barred_from_events(verb: str) -> Text:
    return _('an event cannot do "{verb}"', verb=verb)


def roll_initiative(table: Table, kind: type[P], sides: int, parts_of: Callable[[P], list[Part]]) -> None:
    """T6: one die for each active person, or for each group."""
    groups: dict[str, list[P]] = {}
    for person in table.active(kind):
        groups.setdefault(person.band or f" {person.name}", []).append(person)
    for members in groups.values():
        roller, parts = members[0], parts_of(members[0])
        [die] = table.dice.throw(Throw((die_of(roller, sides, "initiative"),), _("initiative")))
        number = die + total(parts)
        table.rolls.append(Roll("initiative", roller.name, sides, [die], number))
        # The line goes under a name that players know, so that they get one for every group they see.
        named = next((member for member in members if member.visible), roller)
        working = join([spelled(face(die), parts), number if parts else None], " = ")
        line = _("{who}, initiative: {working}", who=named.name, working=working)
        table.report(named, line, _("{who}, initiative: {working}", who=named.name, working=face(die)))
        for member in members:
            table.edit(member, initiative=number)
    table.order = by_initiative(table.in_order(Person))
