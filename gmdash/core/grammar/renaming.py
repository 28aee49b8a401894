"""Giving a combatant a new name, everywhere: in the order, in seats and in the events' commands."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress

from msgspec import structs

from gmdash.core.grammar.command import Grammar, reading
from gmdash.core.grammar.rehearsal import commands_ahead, try_out
from gmdash.core.grammar.targets import NameReader, group_mention
from gmdash.core.grammar.words import unquoted
from gmdash.core.model import enlisting
from gmdash.core.model.events import Event
from gmdash.core.model.sheets import Person, Vehicle
from gmdash.core.play.draft import Draft
from gmdash.core.text.names import quoted, stem_and_number
from gmdash.core.text.refusal import Refusal
from gmdash.core.text.vocabulary import by_fold, fold

BETWEEN_WORDS = re.compile(r"[\s,@=+]")


def rename(draft: Draft, game: Grammar, renamed: Mapping[str, str]) -> None:
    """From old names to new ones, all at once: one may take the name that another gives up."""
    if not renamed:
        return
    staying = by_fold(name for name in draft.sheets if name not in renamed)
    for new in renamed.values():
        if fold(new) in staying:
            raise enlisting.name_clash(new, staying[fold(new)])

    def followed(name: str | None) -> str | None:
        return name and renamed.get(name, name)

    def all_followed(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(renamed.get(name, name) for name in names)

    if not draft.previewing:
        _rewrite_events(draft, game, {old: quoted(new) for old, new in renamed.items()})
    origins = {old: old for old in renamed} | dict(draft.origins)
    draft.origins = tuple((renamed.get(name, name), origin) for name, origin in origins.items())
    for vehicle in draft.every(Vehicle):
        if not renamed.keys().isdisjoint(vehicle.aboard):
            draft.edit(vehicle, driver=followed(vehicle.driver), passengers=all_followed(vehicle.passengers))
    moved = {new: draft.sheets.pop(old).but(name=new) for old, new in renamed.items()}
    draft.sheets.update(moved)
    draft.order, draft.acted, draft.listed = map(all_followed, (draft.order, draft.acted, draft.listed))
    draft.turn = followed(draft.turn)
    draft.stand_in = followed(draft.stand_in)


def spell_out_groups(draft: Draft, game: Grammar, groups: Collection[str]) -> None:
    """Have the events name their members, since others are about to share these groups' names."""
    members: dict[str, list[str]] = {}
    for person in draft.in_order(Person):
        if person.band in groups:
            members.setdefault(group_mention(person.band), []).append(quoted(person.name))
    _rewrite_events(draft, game, {group: ",".join(names) for group, names in members.items()})


def _rewrite_events(draft: Draft, game: Grammar, spellings: Mapping[str, str]) -> None:
    """From what a reader `mentions`, to the words that take its place."""
    draft.events = _with_commands_rewritten(draft, game, spellings)
    draft.events = tuple(_with_trigger_rewritten(event, draft, spellings) for event in draft.events)


def _rewritten(words: NameReader, spellings: Mapping[str, str]) -> str:
    line = words.line
    for start, end, name in reversed(words.mentions):
        if name in spellings:
            line = line[:start] + spellings[name] + line[end:]
    return line


def _with_trigger_rewritten(event: Event, draft: Draft, spellings: Mapping[str, str]) -> Event:
    if not event.when or not event.when.who:
        return event
    who = event.when.who
    if who in draft.sheets:
        who = unquoted(spellings[who]) if who in spellings else who
    else:
        words = NameReader(who, draft, greedy=True)
        words.watched()
        who = _rewritten(words, spellings)
    return structs.replace(event, when=structs.replace(event.when, who=who))


def _with_commands_rewritten(draft: Draft, game: Grammar, spellings: Mapping[str, str]) -> tuple[Event, ...]:
    lines = [list(event.do) for event in draft.events]
    names = " ".join(map(fold, spellings))
    unread = sum(_may_name(game, line, names) for do in lines for line in do)
    for copy, index, rank in commands_ahead(draft, game):
        if not unread:
            break
        line = lines[index][rank]
        unread -= _may_name(game, line, names)
        words, parsed = reading(line, copy, game)
        lines[index][rank] = _rewritten(words, spellings)
        # A later command may name whom this one adds.
        if not isinstance(parsed, Refusal) and parsed.command.verb == "add":
            copy.events = ()
            with suppress(Refusal):
                try_out(copy, line)
    return tuple(structs.replace(event, do=tuple(do)) for event, do in zip(draft.events, lines, strict=True))


def _may_name(game: Grammar, line: str, folded_names: str) -> bool:
    """A quick look, since reading a command means playing those before it."""
    verb, _space, arguments = line.partition(" ")
    if game.verbs.find(verb) == "add":
        arguments = arguments.partition("=")[2]
    # Without its number, for "c2".
    starts = (fold(stem_and_number(word)[0]) for word in BETWEEN_WORDS.split(arguments))
    return any(start and start in folded_names for start in starts)
