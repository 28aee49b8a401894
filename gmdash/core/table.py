"""The working copy that a command plays on. Dropping it is all that a refusal takes."""

from typing import TYPE_CHECKING, Any

from msgspec import structs

from gmdash.core.dice import Dice, Roll, Source
from gmdash.core.encounter import C, Encounter
from gmdash.core.sheets import Combatant
from gmdash.core.steps import Fact
from gmdash.core.text import Text

if TYPE_CHECKING:
    from gmdash.core.game import Game


class Table(Encounter, kw_only=True):
    game: "Game"
    dice: Dice
    facts: list[Fact] = []
    rolls: list[Roll] = []
    #: The command began with `secret`.
    secret: bool = False
    #: What the command's roll is for: the text after `--`.
    purpose: str = ""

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
        known = old.conditions if old else ()
        conditions = tuple(c if c in known else structs.replace(c, secret=True) for c in sheet.conditions)
        return sheet.but(conditions=conditions, hidden=sheet.hidden or old is None)

    def whisper(self, text: Text) -> None:
        """Log a line for the GM alone."""
        self.facts.append(Fact(text))

    def tell(self, text: Text, *involved: Combatant, players_get: Text | None = None) -> None:
        """Log a line that players get too, unless it is secret or involves someone they cannot see."""
        public = not self.secret
        for sheet in involved:
            public = public and sheet.visible
        self.facts.append(Fact(text, public and (players_get or True)))

    def report(self, sheet: Combatant, text: Text, without_figures: Text, *others: Combatant) -> None:
        """Log a line with a combatant's figures, which players get only for the party."""
        self.tell(text, sheet, *others, players_get=None if sheet.in_party else without_figures)
