"""What a game shows, as data: no widths, no padding and no glyphs.

A game fills these with `Text`. The view model holds the same shapes, worded for one viewer.
"""

from collections.abc import Sequence
from typing import Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct

from gmdash.core.text.message import Text, Value

W = TypeVar("W")
#: What an outcome means for the roller.
Verdict = Literal["good", "even", "bad"]


class Outcome(Struct, Generic[W], frozen=True):
    verdict: Verdict
    name: W
    chance: W


class Option(Struct, Generic[W], frozen=True):
    """One of several rolls to choose from, and its chance to succeed."""

    name: W
    dice: W
    chance: W
    share: float


class Switch(Struct, Generic[W], frozen=True):
    """A toggle with three positions. A click on it does what the hotkey `action` does."""

    action: str
    name: W
    #: -1, 0 or +1.
    position: int
    #: The words for -1 and for +1.
    lower: W
    higher: W

    def setting(self) -> W | None:
        return {-1: self.lower, 1: self.higher}.get(self.position)


class Panel(Struct, Generic[W], frozen=True):
    """What the GM needs before the next roll. Every part but the title is optional."""

    title: W
    #: Who rolls what.
    roll: W | None = None
    #: The verdict on each face of the die, from 1 up.
    faces: tuple[Verdict, ...] = ()
    #: The legend for those faces.
    outcomes: tuple[Outcome[W], ...] = ()
    options: tuple[Option[W], ...] = ()
    switches: tuple[Switch[W], ...] = ()
    remark: W | None = None


class FuseRound(Struct, Generic[W], frozen=True):
    loss: W
    risk: W | None = None


class Fuse(Struct, Generic[W], frozen=True):
    """Something that gets worse each round, from this one on."""

    #: What is lost, and what is risked.
    loss_name: W
    risk_name: W | None
    rounds: tuple[FuseRound[W], ...]
    #: How it ends after the last of those rounds.
    end: W


class Forecast(Struct, Generic[W], frozen=True):
    """What lies ahead of one combatant, for the countdown."""

    summary: W
    fuse: Fuse[W] | None = None


class Chart(NamedTuple):
    title: Text
    rows: Sequence[tuple[Value, Value]]
