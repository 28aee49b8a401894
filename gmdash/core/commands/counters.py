"""The command that sets, changes and removes counters (T12)."""

from collections.abc import Sequence

from msgspec import structs

from gmdash.core.grammar.command import PUBLIC, Action, Commands, Reader
from gmdash.core.grammar.targets import ANYONE
from gmdash.core.model.counters import Count, Counter, SharedCounter, counter_named
from gmdash.core.model.encounter import Encounter
from gmdash.core.model.sheets import Combatant
from gmdash.core.play import counting
from gmdash.core.play.draft import Draft
from gmdash.core.schema.values import NONE, Name
from gmdash.core.text import names
from gmdash.core.text.message import _, excerpt
from gmdash.core.text.refusal import Refusal
from gmdash.core.text.vocabulary import Vocabulary, by_fold, fold, nearest, suggesting

OF = Vocabulary("keyword", "of")

commands = Commands()


@commands("counter", _("[public] NAME N|±N|none [of WHOM]"), _("Set, change or remove a counter."))
def _counter(words: Reader) -> Action:
    encounter = words.encounter
    public = words.word(PUBLIC) is not None
    holders = (encounter, *encounter.sheets.values())
    words.offer(counter.name for holder in holders for counter in holder.counters)  # type: ignore[attr-defined]
    typed = words.label(NONE)
    if typed is None:
        raise words.missing(_("the name of a counter"))
    is_change = words.at("signed")
    figure = words.modifier() if is_change else words.number(0)
    if figure is None and not words.word(NONE):
        raise words.missing(_("a number, or none"))
    owners: Sequence[Combatant | None] = words.whom(Combatant, ANYONE) if words.word(OF) else [None]

    def count(draft: Draft) -> None:
        # A plain number may make a counter, so only the other forms take an abbreviation.
        name = _existing(draft, owners, typed) if is_change or figure is None else Name().read(typed)
        for owner in owners:
            old = counter_named(_counters(draft, owner), name)
            if old and figure is None:
                counting.change(draft, owner, old, None)
            elif old and figure is not None:
                new = old.at(old.value + figure if is_change else figure)
                counting.change(draft, owner, old, _shown(new) if public and not draft.secret else new)
            elif figure is not None and not is_change:
                new = Counter(name, figure, secret=draft.secret) if owner else SharedCounter(name, figure)
                counting.change(draft, owner, None, _shown(new) if public and not draft.secret else new)

    return count


def _counters(encounter: Encounter, owner: Combatant | None) -> Sequence[Count]:
    return owner.counters if owner else encounter.counters


def _shown(counter: Count) -> Count:
    if isinstance(counter, SharedCounter):
        return structs.replace(counter, public=True)
    return structs.replace(counter, secret=False)


def _existing(encounter: Encounter, owners: Sequence[Combatant | None], typed: str) -> str:
    held = by_fold(counter.name for owner in owners for counter in _counters(encounter, owner))
    matches = [typed] if fold(typed) in held else names.abbreviated(typed, held.values())
    if matches:
        return names.only(typed, matches)
    problem = _('no counter "{name}"', name=excerpt(typed))
    for sheet in encounter.every(Combatant):
        if counter_named(sheet.counters, typed):
            hint = _('for that of {who}, end with: {of} "{who}"', who=sheet.name, of=OF["of"])
            raise Refusal(_("{problem}; {hint}", problem=problem, hint=hint))
    raise Refusal(suggesting(problem, nearest(typed, held)))
