"""Dice as a parameter: the same rule code rolls them, reads them off the table, asks, or tries every face."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import product
from random import Random

from msgspec import Struct

from gmdash.core.refusal import Refusal
from gmdash.core.text import Text, _, join, percent
from gmdash.core.vocabulary import Vocabulary


class Die(Struct, frozen=True):
    sides: int
    who: str | None = None
    #: Thrown by a player when the players throw their own dice.
    party: bool = False
    purpose: str = "action"


class Throw(Struct, frozen=True):
    """Dice thrown together, what is at stake, and the rule that reads their faces as one of `outcomes`."""

    dice: tuple[Die, ...]
    stake: Text
    judge: Callable[[Sequence[int]], str] | None = None
    outcomes: Vocabulary = Vocabulary("outcome")

    def odds(self, known: Sequence[int] = ()) -> dict[str, Fraction]:
        """The exact chance of each possible outcome, given the faces already thrown."""
        if self.judge is None:
            return {}
        unknown = (range(1, die.sides + 1) for die in self.dice[len(known) :])
        tally = Counter(self.judge((*known, *faces)) for faces in product(*unknown))
        return {
            outcome: Fraction(tally[outcome], tally.total()) for outcome in self.outcomes if tally[outcome]
        }

    def chances(self, known: Sequence[int] = ()) -> Text:
        # No-break spaces keep each outcome on the same line as its chance.
        odds = self.odds(known).items()
        return join((join([self.outcomes[outcome], percent(p)], "\u00a0") for outcome, p in odds), "  ")


class NeedDie(Exception):
    """The source has no face for the next die. Run the command again with one more."""

    def __init__(self, throw: Throw, known: Sequence[int]) -> None:
        self.throw, self.known = throw, known
        self.die = throw.dice[len(known)]


class BadFace(Refusal):
    """A face that the die lacks. It refuses the whole step, even from inside an event."""


#: Gives the face of a die, from its rank in the step; None when it is not known yet.
Source = Callable[[Die, int], int | None]


def unknown(die: Die, rank: int) -> None:
    """The source for previews."""


def rolled(generator: Random) -> Source:
    return lambda die, rank: int(generator.random() * die.sides) + 1


def kept(thrown: Sequence[tuple[int, int]], otherwise: Source) -> Source:
    """The dice of an earlier step, wherever the same die is called for."""

    def face(die: Die, rank: int) -> int | None:
        return (
            thrown[rank][1] if rank < len(thrown) and thrown[rank][0] == die.sides else otherwise(die, rank)
        )

    return face


def asked(mode: str, answers: Iterable[int | None], otherwise: Source) -> Source:
    """The table's answers so far, for the dice that `mode` leaves to it. None lets gmdash roll."""
    pending = deque(answers)

    def face(die: Die, rank: int) -> int | None:
        if mode == "app" or (mode == "players" and not die.party):
            return otherwise(die, rank)
        return (pending.popleft() or otherwise(die, rank)) if pending else None

    return face


class Dice:
    """The dice of one step: first the faces typed as `=N`, then the source's."""

    def __init__(self, source: Source) -> None:
        self.typed: list[int] = []
        self.thrown: list[tuple[int, int]] = []
        self.throwers: list[tuple[str | None, str]] = []
        self._source = source

    def throw(self, throw: Throw) -> list[int]:
        faces: list[int] = []
        for die in throw.dice:
            face = self.typed.pop(0) if self.typed else self._source(die, len(self.thrown))
            if face is None:
                raise NeedDie(throw, faces)
            if not 1 <= face <= die.sides:
                raise BadFace(_("a d{sides} has no face {face}", sides=die.sides, face=face))
            faces.append(face)
            self.thrown.append((die.sides, face))
            self.throwers.append((die.who, die.purpose))
        return faces

    def judged(self, throw: Throw) -> tuple[list[int], str]:
        faces = self.throw(throw)
        return faces, throw.judge(faces) if throw.judge else ""


class Roll(Struct, frozen=True):
    """One throw, as `--json` reports it."""

    kind: str
    who: str | None
    sides: int | None
    dice: list[int]
    total: int
    target: int | None = None
    outcome: str | None = None
    rush: bool = False
