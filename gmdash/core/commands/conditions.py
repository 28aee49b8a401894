"""Commands for what lasts or lies ahead: conditions (T8) and events (T9)."""

from gmdash.core import names, turns
from gmdash.core.command import Action, Commands, each
from gmdash.core.encounter import Event
from gmdash.core.refusal import NotNow
from gmdash.core.sheets import Combatant, Condition
from gmdash.core.table import Table
from gmdash.core.targets import ANYONE, Reader
from gmdash.core.text import _, _n, join, signed
from gmdash.core.values import MAX_ROUND, Name
from gmdash.core.vocabulary import Vocabulary, by_fold, fold, nearest, suggesting

PUBLIC = Vocabulary("keyword", "public")

commands = Commands()


@commands("cond", _("WHOM NAME [TURNS] [±N]"), _("Give a condition, for some turns or until removed."))
def _cond(words: Reader) -> Action:
    bearers = words.whom(Combatant)
    if (name := words.label()) is None:
        raise words.missing(_("the name of a condition"))
    modifier = words.modifier()
    duration = words.number()
    modifier = modifier or words.modifier()
    begun = {*words.encounter.acted, *words.encounter.acting()}
    return each(_afflict, bearers, Name().read(name), duration, modifier, begun)


def _afflict(
    table: Table, bearer: Combatant, name: str, duration: int | None, modifier: int, begun: set[str]
) -> None:
    until = duration and min(MAX_ROUND, table.round + duration - (bearer.name not in begun))
    others = tuple(c for c in bearer.conditions if fold(c.name) != fold(name))
    table.edit(bearer, conditions=(*others, Condition(name, until, modifier, table.secret)))
    lasting = _("through round {n}", n=until) if until else None
    table.report(
        bearer,
        _(
            "{who}: {what}",
            who=bearer.name,
            what=join([name, signed(modifier) if modifier else None, lasting], " "),
        ),
        _("{who}: {what}", who=bearer.name, what=join([name, lasting], " ")),
    )


@commands("uncond", _("WHOM NAME"), _("Remove a condition."))
def _uncond(words: Reader) -> Action:
    bearers = words.whom(Combatant, ANYONE)
    held = by_fold(condition.name for bearer in bearers for condition in bearer.conditions)
    words.offer(held.values())
    if (typed := words.label()) is None:
        raise words.missing(_("the name of a condition"))

    def remove(table: Table) -> None:
        matches = [typed] if fold(typed) in held else names.abbreviated(typed, held.values())
        if not matches:
            raise NotNow(suggesting(_('no condition "{name}" to remove', name=typed), nearest(typed, held)))
        name = fold(names.only(typed, matches))
        for bearer in bearers:
            turns.lift(table, bearer, [c for c in bearer.conditions if fold(c.name) == name])

    return remove


@commands("event", _("[public] +ROUNDS TEXT"), _("Start a countdown."), in_events=False)
def _event(words: Reader) -> Action:
    public = words.word(PUBLIC) is not None
    if (rounds := words.number(signed=True)) is None:
        raise words.missing(_("a number of rounds"))
    if not (text := words.rest()):
        raise words.missing(_("some text"))

    def schedule(table: Table) -> None:
        event = Event(min(MAX_ROUND, table.round + rounds), text, public and not table.secret)
        table.events = (*table.events, event)
        line = _n("In {n} round: {text}", "In {n} rounds: {text}", rounds, text=text)
        (table.tell if public else table.whisper)(line)

    return schedule
