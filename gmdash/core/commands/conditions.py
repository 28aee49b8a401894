"""Commands that give and remove conditions (T8)."""

from gmdash.core.grammar.command import Action, Commands, Reader, each
from gmdash.core.grammar.targets import ANYONE
from gmdash.core.model.parts import Condition
from gmdash.core.model.sheets import Combatant
from gmdash.core.play import turns
from gmdash.core.play.draft import Draft
from gmdash.core.schema.values import MAX_ROUND, Name
from gmdash.core.text import names
from gmdash.core.text.message import _, join, signed
from gmdash.core.text.refusal import NotNow
from gmdash.core.text.vocabulary import by_fold, fold, nearest, suggesting

commands = Commands()


@commands("cond", _("WHOM NAME [TURNS] [±N]"), _("Give a condition, for some turns or until removed."))
def _cond(words: Reader) -> Action:
    bearers = words.whom(Combatant)
    name = words.label()
    if name is None:
        raise words.missing(_("the name of a condition"))
    modifier = words.modifier()
    duration = words.number()
    modifier = modifier or words.modifier()
    begun = {*words.encounter.acted, *words.encounter.acting()}
    return each(_afflict, bearers, Name().read(name), duration, modifier, begun)


def _afflict(
    draft: Draft, bearer: Combatant, name: str, duration: int | None, modifier: int, begun: set[str]
) -> None:
    until = None
    if duration:
        # This round counts as the first for one whose turn is still to come.
        first_round = draft.round + 1 if bearer.name in begun else draft.round
        until = min(MAX_ROUND, first_round + duration - 1)
    others = tuple(condition for condition in bearer.conditions if fold(condition.name) != fold(name))
    draft.edit(bearer, conditions=(*others, Condition(name, until, modifier, draft.secret)))
    lasting = _("through round {n}", n=until) if until else None
    shift = signed(modifier) if modifier else None
    draft.report(
        bearer,
        _("{who}: {what}", who=bearer.name, what=join([name, shift, lasting], " ")),
        _("{who}: {what}", who=bearer.name, what=join([name, lasting], " ")),
    )


@commands("uncond", _("WHOM NAME"), _("Remove a condition."))
def _uncond(words: Reader) -> Action:
    bearers = words.whom(Combatant, ANYONE)
    held = by_fold(condition.name for bearer in bearers for condition in bearer.conditions)
    words.offer(held.values())
    typed = words.label()
    if typed is None:
        raise words.missing(_("the name of a condition"))

    def remove(draft: Draft) -> None:
        matches = [typed] if fold(typed) in held else names.abbreviated(typed, held.values())
        if not matches:
            raise NotNow(suggesting(_('no condition "{name}" to remove', name=typed), nearest(typed, held)))
        name = fold(names.only(typed, matches))
        for bearer in bearers:
            turns.lift(
                draft, bearer, [condition for condition in bearer.conditions if fold(condition.name) == name]
            )

    return remove
