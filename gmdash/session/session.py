"""Running commands: read the line, play it on a copy, put the step on disk, and only then report it."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from typing import NamedTuple, Self

from msgspec import structs

from gmdash.core import dice, turns
from gmdash.core.campaign import conceal, party_of
from gmdash.core.command import Parsed, Request, carry_out, cleaned, not_dealt, parse
from gmdash.core.commands.session import Open, Redo, Save, Undo
from gmdash.core.dice import NeedDie, Roll, Source
from gmdash.core.encounter import Blow, Encounter, Setting
from gmdash.core.game import Game
from gmdash.core.refusal import Refusal
from gmdash.core.table import PreviewIsFull, Table
from gmdash.core.text import Text, _, _n, excerpt, join, verbatim
from gmdash.games import GAMES
from gmdash.session import saving
from gmdash.session.feed import reaches_players
from gmdash.storage import places, scenario
from gmdash.storage.journal import Journal, is_journal
from gmdash.storage.recorder import Recorder

# A preview reads a file of up to this many bytes at each key.
QUICK_TO_READ = 20_000


class Reply(NamedTuple):
    log: list[Text]
    rolls: Sequence[Roll] = ()
    #: Whether the lines are in the journal's log too.
    logged: bool = False
    aim: Blow | None = None


def empty_encounter(system: str) -> Encounter:
    return Encounter(system=system, setting=Setting(title=str(_("Encounter"))), rules=GAMES[system].rules())


def encounter_in(path: Path) -> Encounter:
    """A scenario before play starts, or a journal as it stands."""
    if not is_journal(path):
        return scenario.load(path)
    with Journal.read(path) as journal:
        return journal.state(journal.cursor)


class Session:
    def __init__(self, journal: Recorder, seed: int | None = None) -> None:
        self.journal = journal
        self._seed = _seed_or_chance(journal.index.seed if seed is None else seed)

    @classmethod
    def start(cls, encounter: Encounter, journal: Path | None = None, seed: int | None = None) -> Self:
        table = Table.of(encounter, GAMES[encounter.system], _generator(_seed_or_chance(seed), 0))
        table.setting = structs.replace(table.setting, serial=0)
        turns.begin(table)
        return cls(Recorder.create(journal, table, seed), seed)

    @classmethod
    def resume(cls, journal: Path, seed: int | None = None) -> Self:
        return cls(Recorder.resume(journal), seed)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.journal.close()

    @property
    def encounter(self) -> Encounter:
        return self.journal.state(self.journal.cursor)

    @property
    def game(self) -> Game:
        return GAMES[self.encounter.system]

    def before(self, amending: bool) -> Encounter:
        """What a command starts from. One that amends the last step starts from before it."""
        if amending and not self.journal.cursor:
            raise Refusal(_("there is no command to amend"))
        return self.journal.state(self.journal.cursor - amending)

    def run(
        self,
        line: str,
        *,
        answers: Sequence[int | None] | None = None,
        amending: bool = False,
        overwrite: bool = False,
    ) -> Reply:
        """Given `answers`, a die that the table throws and that is not among them raises `NeedDie`."""
        with _bugs_refused(line):
            self.journal.keep_sound()
            source = _generator(self._seed, self.journal.index.recorded)
            if answers is not None:
                source = dice.asked(self.encounter.rules.dice, answers, source)
            parsed, table = self._prepare(line, source, amending)
            if isinstance(parsed.action, Request) and not isinstance(parsed.action, Open):
                return self._serve(parsed.action, overwrite)
            if isinstance(parsed.action, Open):
                table = self._open(parsed.action, parsed.secret, table, source)
            else:
                carry_out(table, parsed)
            n = self.journal.cursor + (not amending)
            shown = reaches_players(self.journal, n, table)
            self.journal.record(n, cleaned(line), table, shown=shown, opens=isinstance(parsed.action, Open))
            return Reply([fact.text for fact in table.facts], table.rolls, logged=True, aim=table.aim)

    def preview(self, line: str, *, amending: bool = False) -> list[Text]:
        """What the line would do up to its first unknown die, and that die's odds. Nothing is rolled."""
        with _bugs_refused(line):
            parsed, table = self._prepare(line, dice.unknown, amending)
            if isinstance(parsed.action, Open):
                return [self._preview_open(parsed.action, table)]
            if isinstance(parsed.action, Request):
                return [parsed.command.help]
            table.previewing = True
            try:
                with suppress(PreviewIsFull):
                    carry_out(table, parsed)
            except NeedDie as need:
                return [*(fact.text for fact in table.facts), *_at_stake(need)]
            return [fact.text for fact in table.facts]

    def _prepare(self, line: str, source: Source, amending: bool) -> tuple[Parsed, Table]:
        encounter = self.before(amending)
        game = GAMES[encounter.system]
        parsed = parse(line, encounter, game)
        if isinstance(parsed.action, Request) and parsed.faces:
            raise Refusal(_("no die is left for ={face}", face=excerpt(parsed.faces[0])))
        table = Table.of(encounter, game, source)
        if amending:
            replaced = self.journal.told(self.journal.cursor)
            if replaced.dice and not replaced.throwers:
                raise Refusal(
                    _("an earlier gmdash did not record who threw this step's dice; undo it instead")
                )
            table.dice.reuse(replaced.dice, replaced.throwers)
        return parsed, table

    def _serve(self, request: Request, overwrite: bool) -> Reply:
        journal = self.journal
        if isinstance(request, Save):
            return Reply([saving.save(journal, request, overwrite)])
        if isinstance(request, Undo) and journal.cursor:
            journal.move_cursor(journal.cursor - 1)
            return Reply([_("Undone: {command}", command=self._recalled(journal.cursor + 1))])
        if isinstance(request, Redo) and journal.cursor < journal.last:
            journal.move_cursor(journal.cursor + 1)
            return Reply([_("Redone: {command}", command=self._recalled(journal.cursor))])
        raise Refusal(
            _("there is nothing to undo") if isinstance(request, Undo) else _("there is nothing to redo")
        )

    def _recalled(self, step: int) -> Text:
        """A command; with its first log line if, like `apply`, it says little by itself."""
        told = self.journal.told(step)
        return join(
            [told.command, told.facts[0].text if told.facts and " " not in told.command else None], " · "
        )

    def _preview_open(self, request: Open, current: Encounter) -> Text:
        path = _located(request, current)
        if is_journal(path) or path.stat().st_size > QUICK_TO_READ:
            return verbatim(str(path))
        opened = _opened(path, request, current)
        count = _n("{n} combatant", "{n} combatants", len(opened.sheets))
        return join([opened.setting.title, GAMES[opened.system].title, count], " · ")

    def _open(self, request: Open, secret: bool, current: Encounter, source: Source) -> Table:
        opened = _opened(_located(request, current), request, current)
        table = Table.of(opened, GAMES[opened.system], source)
        table.setting = structs.replace(opened.setting, serial=self.journal.index.recorded)
        if secret:
            conceal(table, current)
        turns.begin(table)
        if current.followup:
            table.whisper(not_dealt(GAMES[current.system], current.followup))
        return table


def _located(request: Open, current: Encounter) -> Path:
    return places.locate(
        request.source, beside=Path(current.setting.source) if current.setting.source else None
    )


def _opened(path: Path, request: Open, current: Encounter) -> Encounter:
    if request.with_party and is_journal(path):
        raise Refusal(_("a party can join a scenario, not a journal"))
    return scenario.load(path, party=party_of(current)) if request.with_party else encounter_in(path)


def _at_stake(need: NeedDie) -> list[Text]:
    stake = _("{who}: {what}", who=need.die.who, what=need.throw.stake) if need.die.who else need.throw.stake
    return [stake, join([need.throw.chances(need.known)])] if need.throw.judge else [stake]


def _seed_or_chance(seed: int | None) -> str:
    return os.urandom(16).hex() if seed is None else str(seed)


def _generator(seed: str, step: int) -> Source:
    """One generator for each step, so that a refusal, a prompt or a restart shifts no later die."""
    return dice.rolled(Random(f"{seed}/{step}"))


@contextmanager
def _bugs_refused(line: str) -> Iterator[None]:
    try:
        yield
    except (Refusal, NeedDie):
        raise
    except Exception:
        raise Refusal(_("{problem}. Nothing was changed", problem=places.report_bug(line))) from None
