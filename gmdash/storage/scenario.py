"""Reading a scenario file into an encounter, with every problem in it reported at once."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from gmdash.core import enlisting, turns
from gmdash.core.command import cleaned, read_verb
from gmdash.core.encounter import Definition, Encounter, Event, Setting
from gmdash.core.entries import Keys, keys_of
from gmdash.core.game import Game
from gmdash.core.refusal import Problems, Refusal
from gmdash.core.rehearsal import event_place, rehearse
from gmdash.core.sheets import Combatant, Person, Vehicle
from gmdash.core.targets import Reader
from gmdash.core.text import _, excerpt, printable
from gmdash.core.vocabulary import by_fold, fold, nearest, suggesting
from gmdash.games import DEFAULT, GAMES
from gmdash.storage import files, toml
from gmdash.storage.layout import Play, Top, misplaced, salvaged, top_keys

NOT_IN_A_PARTY = ("party", "rules", "foe", "boss", "event", "play")


class Document(NamedTuple):
    """A file's top-level values, and where to note what is wrong in it."""

    game: Game
    top: dict[str, Any]
    problems: Problems
    is_party: bool = False


def load(path: Path, *, party: Encounter | None = None, rehearsing: bool = False) -> Encounter:
    """`party` comes along in place of its namesakes. `rehearsing` also tries the events' commands."""
    problems = Problems()
    here = problems.at(str(path))
    document = _document(path, here, DEFAULT)
    game = document.game
    top = Top(**{key: value for key, value in document.top.items() if key in keys_of(Top)})
    if party and party.system != game.system:
        raise files.trouble(path, _("this is for another game than the party's"))
    party_file = path.parent / files.user_path(top.party.replace("\\", "/")) if top.party else None
    documents = [*_party_documents(party_file, path, game, here.at("party")), document]
    play = keys_of(Play).read(document.top.get("play", {}), here.at("play"))
    encounter = Encounter(
        system=game.system,
        setting=_setting(top, path, party_file),
        rules=game.rules(**keys_of(game.rules).read(document.top.get("rules", {}), here.at("rules"))),
        definitions=_definitions(game, documents, party),
        round=play.get("round", 1),
        scene=play.get("scene", 1),
    )
    try:
        _populate(encounter, game, documents, party)
    except TooMany as too_many:
        raise Refusal(*problems.found) from too_many
    _take_places(encounter, play, here.at("play"))
    encounter.events = tuple(_events(document, encounter, game))
    if rehearsing:
        rehearse(encounter, game, here)
    problems.refuse_if_any()
    return encounter


def _document(path: Path, problems: Problems, default_system: str) -> Document:
    raw = toml.read(path)
    # The format and the game decide what every other key means, so a problem with them is final.
    keys, early = keys_of(Top), Problems().at(str(path))
    deciding = keys.read({k: v for k, v in raw.items() if keys.words.find(k) in ("format", "system")}, early)
    early.refuse_if_any()
    game = GAMES[deciding.get("system", default_system)]
    top = top_keys(game).read(raw, problems)
    for kind, entries in salvaged(game, raw):
        top[kind] = [*top.get(kind, ()), *(entry for entry in entries if isinstance(entry, dict))]
    return Document(game, top, problems)


def _party_documents(path: Path | None, scenario: Path, game: Game, problems: Problems) -> Iterator[Document]:
    if path is None:
        return
    with problems.noting():
        if files.resolved(path) == files.resolved(scenario):
            raise Refusal(_("a scenario cannot be its own party"))
        document = _document(path, Problems(problems.found).at(str(path)), game.system)
        if document.game is not game:
            raise files.trouble(path, _("this is for another game than the party's"))
        for key in NOT_IN_A_PARTY:
            if document.top.pop(key, None):
                document.problems.at(key).add(_('a party file cannot hold this; "save party" writes one'))
        yield document._replace(is_party=True)


def _setting(top: Top, path: Path, party_file: Path | None) -> Setting:
    return Setting(
        title=top.title or " ".join(printable(path.stem).split()),
        secret_title=top.secret_title or not top.title,
        intro=top.intro,
        notes=top.notes,
        source=files.storable(path),
        party_file=files.storable(party_file) if party_file else None,
    )


def _entries(document: Document, section: str, keys: Keys) -> Iterator[tuple[dict[str, Any], Problems]]:
    for number, raw in enumerate(document.top.get(section, ()), 1):
        name = (
            next((v for k, v in raw.items() if keys.words.find(k) == "name"), None)
            if isinstance(raw, dict)
            else None
        )
        label = f'{section} "{excerpt(name)}"' if isinstance(name, str) and name else f"{section} {number}"
        problems = document.problems.at(label)
        yield keys.read(raw, problems, partial(misplaced, document.game, section)), problems


def _definitions(game: Game, documents: list[Document], party: Encounter | None) -> tuple[Definition, ...]:
    """A later file's definition replaces an earlier one's."""
    merged = {fold(definition.name): definition for definition in (party.definitions if party else ())}
    for document in documents:
        for section, entry in game.definitions.items():
            own: dict[str, Definition] = {}
            for values, problems in _entries(document, section, keys_of(entry)):
                if "name" in values and (made := entry(**values)) is not (
                    old := own.setdefault(fold(made.name), made)
                ):
                    problems.add(enlisting.name_clash(made.name, old.name).problems[0])
            merged |= own
    return tuple(merged.values())


class TooMany(Exception):
    """Reading stops at the limit, since the work beyond it is what the limit is there to spare."""


def _populate(encounter: Encounter, game: Game, documents: list[Document], party: Encounter | None) -> None:
    brought = party.every(Combatant) if party else []
    replaced = by_fold(sheet.name for sheet in brought)
    encounter.sheets |= {sheet.name: sheet for sheet in brought if isinstance(sheet, Person)}
    encounter.listed = tuple(replaced.values())
    taken: dict[str, str] = {}
    seats = None
    for kind, sheet_type in game.sheets.items():
        seats = enlisting.Seats(encounter) if kind == "vehicle" else None
        for document in documents:
            for values, problems in _entries(document, kind, enlisting.sheet_keys(sheet_type, kind)):
                if seats and document.is_party:
                    values.setdefault("side", "party")
                for one in _counted(
                    values, kind, len(replaced | taken) if replaced else len(taken), problems
                ):
                    if other := taken.get(fold(one["name"])):
                        problems.at("name").add(enlisting.name_clash(one["name"], other).problems[0])
                        break
                    taken[fold(one["name"])] = one["name"]
                    if fold(one["name"]) not in replaced:
                        _enlist(encounter, game, kind, seats.fill(one, problems) if seats else one, problems)
    # Where the new scenario seats someone, that seat wins over the one they came in.
    seated = encounter.rides()
    encounter.sheets |= {sheet.name: sheet.without(seated) for sheet in brought if isinstance(sheet, Vehicle)}
    enlisting.relist(encounter)


def _counted(values: dict[str, Any], kind: str, present: int, problems: Problems) -> list[dict[str, Any]]:
    count = values.pop("count", 1)
    try:
        enlisting.check_room(
            present + count, count * sum(len(repr(value)) for value in values.values()) if count > 1 else 0
        )
    except Refusal as refusal:
        problems.add(refusal.problems[0])
        raise TooMany from None
    if "name" in values and count > 1:
        group = {} if kind == "vehicle" else {"group": values["name"]}
        with problems.at("name").noting():
            return [group | values | {"name": name} for name in enlisting.numbered(values["name"], 1, count)]
    return [values] if "name" in values and count == 1 else []


def _enlist(
    encounter: Encounter, game: Game, kind: str, values: Mapping[str, Any], problems: Problems
) -> None:
    """A sheet that is refused still takes its place, so that what names it raises no false alarm."""
    sheet_type, name = game.sheets[kind], values["name"]
    encounter.sheets[name] = sheet_type(kind=kind, name=name)
    if all(values.get(key) is not None for key in sheet_type.required(kind)):
        with problems.noting():
            encounter.sheets[name] = enlisting.make(sheet_type, kind, values, encounter)
            game.check(encounter.sheets[name], encounter, problems)


def _take_places(encounter: Encounter, play: Mapping[str, Any], problems: Problems) -> None:
    persons = encounter.every(Person)
    known = by_fold(person.name for person in persons)

    def find(key: str, typed_names: tuple[str, ...]) -> tuple[str, ...]:
        found: dict[str, None] = {}
        for typed in typed_names:
            if (name := known.get(fold(typed))) is None:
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
        encounter.turn = next(iter(find("turn", (play["turn"],) if play["turn"] else ())), None)
    if encounter.turn in encounter.acted:
        problems.at("turn").add(_("{who} has already acted this round", who=encounter.turn))


def _events(document: Document, encounter: Encounter, game: Game) -> Iterator[Event]:
    for number, (values, _problems) in enumerate(_entries(document, "event", keys_of(Event)), 1):
        allowed = []
        for line in values.get("do", ()):
            with event_place(document.problems, number, line).noting():
                words = Reader(cleaned(line), encounter, game)
                command = None
                with suppress(Refusal):  # T9: any other wrong command is skipped when its time comes.
                    command = read_verb(words)[0]
                if command and not command.in_events:
                    raise Refusal(turns.barred_from_events(command.verb))
                allowed.append(line)
        yield Event(
            values.get("round", 1), values.get("text", ""), values.get("public", False), tuple(allowed)
        )
