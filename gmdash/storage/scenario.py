"""Reading a scenario file into an encounter, with every problem in it reported at once."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any

from gmdash.core.game import Game
from gmdash.core.grammar.command import Reader, barred_from_events, cleaned, read_verb
from gmdash.core.grammar.rehearsal import event_place, rehearse
from gmdash.core.model import enlisting
from gmdash.core.model.counters import SharedCounter
from gmdash.core.model.encounter import Definition, Encounter, Setting
from gmdash.core.model.events import EVENT_KEYS, Event
from gmdash.core.model.sheets import SIDES, Combatant, Person
from gmdash.core.play import turns
from gmdash.core.schema.entries import keys_of
from gmdash.core.schema.values import NONE
from gmdash.core.text.message import _, printable
from gmdash.core.text.refusal import Problems, Refusal
from gmdash.core.text.vocabulary import by_fold, fold, nearest, suggesting
from gmdash.games import DEFAULT
from gmdash.storage import files
from gmdash.storage.document import Document
from gmdash.storage.enrolment import Enrolment
from gmdash.storage.layout import Play, Top

ANOTHER_GAME = _("this is for another game than the party's")
NOT_FOR_A_PARTY = _('a party file cannot hold this; "save party" writes one')
NOT_IN_A_PARTY = ("party", "rules", "boss", "counter", "event", "play")


def load(
    path: Path, *, party: Encounter | None = None, rehearsing: bool = False, warnings: Problems | None = None
) -> Encounter:
    """`party` comes along in place of its namesakes.

    `rehearsing` also tries the events' commands. In a save, which has a [play] table, the fight may have
    left one with nobody to act on: that is no mistake, and goes to `warnings`.
    """
    problems = Problems()
    document = Document(path, problems, DEFAULT)
    game = document.game
    top = document.top
    if party and party.system != game.system:
        raise files.trouble(path, ANOTHER_GAME)
    party_file = None
    if top.party:
        party_file = path.parent / files.user_path(top.party.replace("\\", "/"))
    documents = [document]
    if party_file:
        with document.problems.at("party").noting():
            documents.insert(0, _party_document(party_file, path, game, problems))
    play = document.table("play", keys_of(Play))
    encounter = Encounter(
        system=game.system,
        setting=_setting(top, path, party_file),
        rules=game.rules(**document.table("rules", keys_of(game.rules))),
        definitions=_definitions(game, documents, party),
        round=play.get("round", 1),
        stage=play.get("scene", 1),
    )
    Enrolment(encounter, game, party.every(Combatant) if party else []).fill(documents)
    _take_places(encounter, play, document.problems.at("play"))
    encounter.counters = _counters(document)
    encounter.events = tuple(_events(document, encounter, game))
    if rehearsing and "play" in document.values:
        with suppress(Refusal):  # Too many warnings to list are still only warnings.
            rehearse(encounter, game, (warnings or Problems()).at(str(path)))
    elif rehearsing:
        rehearse(encounter, game, document.problems)
    problems.refuse_if_any()
    return encounter


def _party_document(path: Path, scenario: Path, game: Game, problems: Problems) -> Document:
    if files.resolved(path) == files.resolved(scenario):
        raise Refusal(_("a scenario cannot be its own party"))
    document = Document(path, problems, game.system, is_party=True)
    if document.game is not game:
        raise files.trouble(path, ANOTHER_GAME)
    for key in NOT_IN_A_PARTY:
        if document.values.pop(key, None):
            document.problems.at(key).add(NOT_FOR_A_PARTY)
    foes = document.values.get("foe", ())
    if not all(isinstance(foe, dict) and _is_an_ally(foe) for foe in foes):
        del document.values["foe"]
        document.problems.at("foe").add(NOT_FOR_A_PARTY)
    return document


def _is_an_ally(entry: dict[str, Any]) -> bool:
    words = keys_of(Person).words
    return any(words.find(key) == "side" and SIDES.find(str(side)) == "party" for key, side in entry.items())


def _setting(top: Top, path: Path, party_file: Path | None) -> Setting:
    return Setting(
        title=top.title or " ".join(printable(path.stem).split()),
        secret_title=top.secret_title or not top.title,
        intro=top.intro,
        notes=top.notes,
        source=files.storable(path),
        party_file=files.storable(party_file) if party_file else None,
    )


def _definitions(game: Game, documents: list[Document], party: Encounter | None) -> tuple[Definition, ...]:
    """A later file's definition replaces an earlier one's."""
    merged = {fold(definition.name): definition for definition in (party.definitions if party else ())}
    for document, (section, entry) in product(documents, game.definitions.items()):
        own: dict[str, Definition] = {}
        for values, problems in document.entries(section, keys_of(entry)):
            name = values.get("name", "")
            earlier = own.get(fold(name))
            if earlier:
                problems.add(enlisting.name_clash(name, earlier.name).problems[0])
            elif name:
                own[fold(name)] = entry(**values)
        merged |= own
    return tuple(merged.values())


def _take_places(encounter: Encounter, play: Mapping[str, Any], problems: Problems) -> None:
    persons = encounter.every(Person)
    known = by_fold(person.name for person in persons)

    def find(key: str, typed_names: tuple[str, ...]) -> tuple[str, ...]:
        found: dict[str, None] = {}
        for typed in typed_names:
            name = known.get(fold(typed))
            if name is None:
                problems.at(key).add(
                    suggesting(_('nobody is called "{name}"', name=typed), nearest(typed, known))
                )
            elif name in found:
                problems.at(key).add(_('the name "{name}" is used twice', name=name))
            else:
                found[name] = None
        return tuple(found)

    encounter.order = find("order", play.get("order", ())) or turns.by_initiative(persons)
    ordered = set(encounter.order)
    for person in persons:
        if person.name not in ordered:
            encounter.order = turns.placed(encounter, [person])
    encounter.acted = find("acted", play.get("acted", ()))
    encounter.turn = turns.first_to_act(encounter)
    if "turn" in play:
        named = find("turn", (play["turn"],) if play["turn"] else ())
        encounter.turn = next(iter(named), None)
    if encounter.turn in encounter.acted:
        problems.at("turn").add(_("{who} has already acted this round", who=encounter.turn))


def _counters(document: Document) -> tuple[SharedCounter, ...]:
    counters: dict[str, SharedCounter] = {}
    for values, problems in document.entries("counter", keys_of(SharedCounter)):
        if "name" not in values:
            continue
        counter = SharedCounter(**values)
        earlier = counters.setdefault(fold(counter.name), counter)
        with problems.noting():
            counter.check()
            if earlier is not counter:
                raise enlisting.name_clash(counter.name, earlier.name)
    return tuple(counters.values())


def _check_timing(entry: object, problems: Problems) -> None:
    """From the keys as typed, so that a value that was refused is not also called missing."""
    if not isinstance(entry, dict):
        return
    given = {EVENT_KEYS.meant(key) for key, value in entry.items() if not NONE.find(str(value))}
    if "when" in given and given & {"round", "every"}:
        problems.at("when").add(_("this stands instead of round and every; keep one or the other"))
    elif not given & {"round", "when"}:
        problems.add(_('missing key "{key}"', key="round"))


def _events(document: Document, encounter: Encounter, game: Game) -> Iterator[Event]:
    for number, (values, problems) in enumerate(document.entries("event", EVENT_KEYS), 1):
        _check_timing(document.values["event"][number - 1], problems)
        allowed = []
        for line in values.get("do", ()):
            with event_place(document.problems, number, line).noting():
                words = Reader(cleaned(line), encounter, game)
                command = None
                with suppress(Refusal):  # T9: any other wrong command is skipped when its time comes.
                    command = read_verb(words)[0]
                if command and not command.in_events:
                    raise Refusal(barred_from_events(command.verb))
                allowed.append(line)
        if not values.get("when"):
            values["round"] = values.get("round") or 1
        values["do"] = tuple(allowed)
        yield Event(**values)
