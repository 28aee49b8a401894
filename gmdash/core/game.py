"""What a game supplies. Nothing outside a game's package asks which game is being played."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random
from typing import ClassVar

from gmdash.core import commands
from gmdash.core.command import Command
from gmdash.core.controls import Chart, Field, Focus, Form, Hotkey, Panel
from gmdash.core.dice import Throw
from gmdash.core.encounter import Blow, Definition, Encounter, Rules, View
from gmdash.core.refusal import Problems
from gmdash.core.sheets import Combatant
from gmdash.core.table import Table
from gmdash.core.text import Text, join
from gmdash.core.vocabulary import Vocabulary


class Game(ABC):
    system: ClassVar[str]
    title: ClassVar[str]
    #: The sheet for each kind of combatant.
    sheets: ClassVar[Mapping[str, type[Combatant]]]
    rules: ClassVar[type[Rules]] = Rules
    #: The game's own kinds of entry in a scenario, by table name.
    definitions: ClassVar[Mapping[str, type[Definition]]] = {}
    own_commands: ClassVar[Sequence[Command]]
    hotkeys: ClassVar[Sequence[Hotkey]]
    #: How `play_turn` plays, and what it leaves out. None if the game cannot be played by a policy.
    policy: ClassVar[Text | None] = None

    @cached_property
    def commands(self) -> dict[str, Command]:
        return {command.verb: command for command in (*self.own_commands, *commands.SHARED)}

    @cached_property
    def verbs(self) -> Vocabulary:
        return Vocabulary("verb", *self.commands)

    # Rules

    @abstractmethod
    def roll_initiative(self, table: Table) -> None:
        """Set everyone's initiative, and the order."""

    def end_turn(self, table: Table) -> None:
        """What `next` does besides moving the turn."""

    def end_round(self, table: Table) -> None:
        """The first thing that happens at the end of a round."""

    def check(self, sheet: Combatant, encounter: Encounter, problems: Problems) -> None:
        """Note what is wrong with a sheet, given the scenario's definitions."""

    def play_turn(self, table: Table, chance: Random) -> None:
        """Play the acting person's turn under `policy`."""

    # What the screen shows

    @abstractmethod
    def panel(self, focus: Focus) -> Panel:
        """What the GM needs before the next roll."""

    def forecast(self, rules: Rules, sheet: Combatant) -> list[Text]:
        """What is ahead of a combatant, for the countdown."""
        return []

    def threatened(self, view: View) -> list[Combatant]:
        """Those who have a `forecast`."""
        return []

    @abstractmethod
    def charts(self, view: View) -> list[Chart]:
        """The tables of the rules, for the help page."""

    def usual_throws(self, view: View, character: Combatant) -> list[tuple[Text, Throw]]:
        """The rolls whose exact odds `simulate` prints, for a game that has no `policy`."""
        return []

    @abstractmethod
    def sheet_fields(self) -> list[Field]:
        """The keys that the add form asks for."""

    def worded(self, blows: Sequence[Blow]) -> Text:
        """Suggested hits, in few words."""
        return join(blow.target for blow in blows)

    def followup(self, encounter: Encounter) -> tuple[Text, str | Form] | None:
        """What Enter would do now, in words and as a command or a form."""
        return None

    def caution_before_next(self, encounter: Encounter) -> Text | None:
        """What `next` would throw away."""
        return None
