"""The working copy that a command plays on. Dropping it is all that a refusal takes."""

from typing import TYPE_CHECKING, Any

from msgspec import structs

from gmdash.core.dice import Dice, Roll, Source
from gmdash.core.encounter import Blow, C, Encounter
from gmdash.core.sheets import Combatant
from gmdash.core.steps import Fact
from gmdash.core.text import Text

if TYPE_CHECKING:
    from gmdash.core.game import Game


PREVIEW_LINES = 8


class PreviewIsFull(Exception):
    """A preview has said more than fits on screen, so the rest of the command need not be played."""


class Table(Encounter, kw_only=True):
    game: "Game"
    dice: Dice
    facts: list[Fact] = []
    rolls: list[Roll] = []
    #: The command began with `secret`.
    secret: bool = False
    #: What the command's roll is for: the text after `--`.
    purpose: str = ""
    #: What was suggested before this command, and is lost unless the command deals it.
    lapsing: tuple[Blow, ...] = ()
    #: The hit that an attack was after, whether or not it landed.
    aim: Blow | None = None
    #: Players get this step only with the next one that they see.
    held_back: bool = False
    previewing: bool = False

    @classmethod
    def of(cls, encounter: Encounter, game: "Game", source: Source) -> "Table":
        return cls(game=game, dice=Dice(source), **structs.asdict(encounter.copy()))

    def become(self, encounter: Encounter) -> None:
        for part, value in structs.asdict(encounter.copy()).items():
            setattr(self, part, value)

    def current(self, sheet: C) -> C:
        """The sheet as it is now, since earlier parts of the command may have changed it."""
        return self.sheets[sheet.name]  # type: ignore[return-value]

    def edit(self, sheet: C, **changes: Any) -> C:
        return self.put(structs.replace(self.current(sheet), **changes))

    def put(self, sheet: C) -> C:
        self.sheets[sheet.name] = sheet = (self._concealed(sheet) if self.secret else sheet).settled()
        return sheet

    def _concealed(self, sheet: C) -> C:
        """What a secret command creates is secret: a combatant, or a condition."""
        old = self.sheets.get(sheet.name)
        if old is None:
            return sheet.with_secret_conditions(()).but(hidden=True)
        return sheet.with_secret_conditions(old.conditions)

    def whisper(self, text: Text) -> None:
        """Log a line for the GM alone."""
        self._log(Fact(text))

    def tell(self, text: Text, *involved: Combatant, players_get: Text | None = None) -> None:
        """Log a line that players get too, unless it is secret or involves someone they cannot see."""
        public = not self.secret
        for sheet in involved:
            public = public and sheet.visible
        self._log(Fact(text, public and (players_get or True)))

    def report(self, sheet: Combatant, text: Text, without_figures: Text, *others: Combatant) -> None:
        """Log a line with a combatant's figures, which players get only for the party."""
        self.tell(text, sheet, *others, players_get=None if sheet.in_party else without_figures)

    def _log(self, fact: Fact) -> None:
        self.facts.append(fact)
        if self.previewing and len(self.facts) >= PREVIEW_LINES:
            raise PreviewIsFull
