"""Giving a combatant a new name, everywhere: in the order, in seats and in the events' commands."""

import re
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
from gmdash.core.text.names import quoted
from gmdash.core.text.refusal import Refusal
from gmdash.core.text.vocabulary import fold

BETWEEN_WORDS = re.compile(r"[\s,@=+]")


def rename(draft: Draft, game: Grammar, old: str, new: str) -> None:
    for other in draft.sheets:
        if other != old and fold(other) == fold(new):
            raise enlisting.name_clash(new, other)

    def followed(name: str | None) -> str | None:
        return new if name == old else name

    def all_followed(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new if name == old else name for name in names)

    if not draft.previewing:
        _rewrite_events(draft, game, old, quoted(new))
    origin = draft.origin_of(old)
    draft.note_origin(old, None)
    draft.note_origin(new, origin)
    vehicle = draft.rides().get(old)
    if isinstance(vehicle, Vehicle):
        draft.edit(vehicle, driver=followed(vehicle.driver), passengers=all_followed(vehicle.passengers))
    draft.sheets[new] = draft.sheets.pop(old).but(name=new)
    draft.order, draft.acted, draft.listed = map(all_followed, (draft.order, draft.acted, draft.listed))
    draft.turn = followed(draft.turn)
    draft.stand_in = followed(draft.stand_in)


def spell_out_group(draft: Draft, game: Grammar, group: str) -> None:
    """Have the events name its members, since others are about to share its name."""
    members = [person.name for person in draft.in_order(Person) if person.band == fold(group)]
    _rewrite_events(draft, game, group_mention(group), ",".join(map(quoted, members)))


def _rewrite_events(draft: Draft, game: Grammar, old: str, new: str) -> None:
    """`old` is as in `mentions`, and `new` as a command takes it."""
    draft.events = _events_renaming(draft, game, old, new)
    draft.events = tuple(_trigger_renaming(event, draft, old, new) for event in draft.events)


def _renamed_in(words: NameReader, old: str, new: str) -> str:
    line = words.line
    for start, end, name in reversed(words.mentions):
        if name == old:
            line = line[:start] + new + line[end:]
    return line


def _trigger_renaming(event: Event, draft: Draft, old: str, new: str) -> Event:
    if not event.when or not event.when.who:
        return event
    who = unquoted(new)
    if event.when.who != old:
        words = NameReader(event.when.who, draft, greedy=True)
        words.watched()
        who = _renamed_in(words, old, new)
    return structs.replace(event, when=structs.replace(event.when, who=who))


def _events_renaming(draft: Draft, game: Grammar, old: str, new: str) -> tuple[Event, ...]:
    lines = [list(event.do) for event in draft.events]
    unread = sum(_may_name(game, line, old) for do in lines for line in do)
    for copy, index, rank in commands_ahead(draft, game):
        if not unread:
            break
        line = lines[index][rank]
        unread -= _may_name(game, line, old)
        words, parsed = reading(line, copy, game)
        lines[index][rank] = _renamed_in(words, old, new)
        # A later command may name whom this one adds.
        if not isinstance(parsed, Refusal) and parsed.command.verb == "add":
            copy.events = ()
            with suppress(Refusal):
                try_out(copy, line)
    return tuple(structs.replace(event, do=tuple(do)) for event, do in zip(draft.events, lines, strict=True))


def _may_name(game: Grammar, line: str, name: str) -> bool:
    """A quick look, since reading a command means playing those before it."""
    verb, _space, arguments = line.partition(" ")
    if game.verbs.find(verb) == "add":
        arguments = arguments.partition("=")[2]
    return any(word and word in fold(name) for word in map(fold, BETWEEN_WORDS.split(arguments)))
