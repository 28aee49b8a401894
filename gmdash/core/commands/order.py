"""Commands that move the turn or the order (T2–T6)."""

from gmdash.core import turns
from gmdash.core.command import Action, Commands
from gmdash.core.refusal import NotNow, Refusal
from gmdash.core.sheets import Initiative, Person
from gmdash.core.table import Table
from gmdash.core.targets import ANYONE, Reader
from gmdash.core.text import _
from gmdash.core.vocabulary import Vocabulary

ROLL = Vocabulary("keyword", "roll")
PLACES = Vocabulary("keyword", "before", "after")

commands = Commands()


@commands("next", None, _("End this turn; after the last one, end the round."), in_events=False)
def _next(words: Reader) -> Action:
    return turns.next_turn


@commands("turn", _("WHO"), _("Hand the turn to someone who has not acted."), in_events=False)
def _turn(words: Reader) -> Action:
    person = words.who(Person)

    def hand_over(table: Table) -> None:
        if person.name in table.acted:
            raise NotNow(_("{who} has already acted this round", who=person.name))
        turns.give_turn(table, person.name)

    return hand_over


@commands("init", _("WHOM N | roll"), _("Give an initiative, or roll everyone's."), rolls=True)
def _init(words: Reader) -> Action:
    seen = words.sees(ROLL)
    if seen and ((following := words.peek(seen[0])) is None or following.text == "--"):
        words.take(seen[0])
        return _roll_initiative
    persons = words.whom(Person, ANYONE)
    if not words.at("word", "signed"):
        raise words.missing(_("a number"))
    number = Initiative().read(words.rest())
    return lambda table: _set_initiative(table, persons, number)


def _roll_initiative(table: Table) -> None:
    table.game.roll_initiative(table)
    if not table.acted:
        turns.give_turn(table, turns.first_to_act(table), afresh=True)


def _set_initiative(table: Table, persons: list[Person], number: int) -> None:
    turns.reorder(table, turns.placed(table, [table.edit(person, initiative=number) for person in persons]))
    for person in persons:
        line = _("{who}, initiative: {working}", who=person.name, working=number)
        if person.in_party:
            table.tell(line, person)
        else:
            table.whisper(line)


@commands("move", _("WHO before|after WHO"), _("Move someone in the order."))
def _move(words: Reader) -> Action:
    mover = words.who(Person, ANYONE)
    place = words.need_word(PLACES)
    anchor = words.who(Person, ANYONE)
    if mover is anchor:
        raise Refusal(_("that takes two different persons"))

    def move(table: Table) -> None:
        order = [name for name in table.order if name != mover.name]
        order.insert(order.index(anchor.name) + (place == "after"), mover.name)
        turns.reorder(table, tuple(order))
        line = _("{who} now plays {place} {target}", who=mover.name, place=PLACES[place], target=anchor.name)
        table.tell(line, mover, anchor)

    return move
