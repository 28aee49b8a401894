"""Where an encounter comes from: a file, nothing at all, or `open` in mid-session."""

from pathlib import Path

from msgspec import structs

from gmdash.core.commands.session import Open
from gmdash.core.grammar.command import not_dealt
from gmdash.core.model.encounter import Encounter, Setting
from gmdash.core.play import turns
from gmdash.core.play.campaign import conceal, party_of
from gmdash.core.play.dice import Source
from gmdash.core.play.draft import Draft
from gmdash.core.text.message import Text, _, _n, join, verbatim
from gmdash.core.text.refusal import Refusal
from gmdash.games import GAMES
from gmdash.storage import places, scenario
from gmdash.storage.journal import Journal, is_journal

# A preview reads a file of up to this many bytes at each key.
QUICK_TO_READ = 20_000


def empty_encounter(system: str, title: str) -> Encounter:
    return Encounter(system=system, setting=Setting(title=title), rules=GAMES[system].rules())


def encounter_in(path: Path) -> Encounter:
    """A scenario before play starts, or a journal as it stands."""
    if not is_journal(path):
        return scenario.load(path)
    with Journal.read(path) as journal:
        return journal.state(journal.cursor)


def preview(request: Open, current: Encounter) -> Text:
    path = _located(request, current)
    if is_journal(path) or path.stat().st_size > QUICK_TO_READ:
        return verbatim(str(path))
    opened = _read(path, request, current)
    count = _n("{n} combatant", "{n} combatants", len(opened.sheets))
    return join([opened.setting.title, GAMES[opened.system].title, count], " · ")


def open_next(request: Open, current: Encounter, dice: Source, *, secret: bool, serial: int) -> Draft:
    opened = _read(_located(request, current), request, current)
    draft = Draft.of(opened, GAMES[opened.system], dice)
    draft.setting = structs.replace(opened.setting, serial=serial)
    if secret:
        conceal(draft, current)
    turns.begin(draft)
    if current.followup:
        draft.whisper(not_dealt(GAMES[current.system], current.followup))
    return draft


def _located(request: Open, current: Encounter) -> Path:
    beside = None
    if current.setting.source:
        beside = Path(current.setting.source)
    return places.locate(request.source, beside)


def _read(path: Path, request: Open, current: Encounter) -> Encounter:
    if not request.with_party:
        return encounter_in(path)
    if is_journal(path):
        raise Refusal(_("a party can join a scenario, not a journal"))
    return scenario.load(path, party=party_of(current))
