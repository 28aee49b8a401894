"""What it takes to play a step again (T14), and what a correction leaves in the journal."""

from typing import Any

from msgspec import Struct

from gmdash.core.model.steps import Fact
from gmdash.core.text.message import Text

#: How many steps a correction plays again, at most.
MAX_REACH = 2000


class Pick(Struct, frozen=True, array_like=True):
    """Whom one WHO or WHOM stood for, be it left out."""

    #: How many words of the command it took.
    words: int
    #: The origin of each, and whether they were named rather than part of a set.
    members: list[tuple[str, bool]]


class Packed(Struct, frozen=True):
    """What a command got from a file or from another encounter, so that it need not be read again."""

    source: Text
    encounter: dict[str, Any]


class Meaning(Struct, frozen=True, omit_defaults=True):
    """What a command came to, beyond its words and its dice."""

    cast: list[Pick] = []
    #: For `next`: the round that it led to, and the origin of whoever got the turn.
    reached: tuple[int, str | None] | None = None
    #: For `attack`: the GM was offered damage to deal.
    suggested: bool = False
    parcel: Packed | None = None


class Move(Struct, frozen=True, omit_defaults=True):
    """A step as it now stands. One that was taken back has no command."""

    command: str
    meaning: Meaning
    dice: list[tuple[int, int]] = []
    #: The origin of whoever threw each die, and what for.
    throwers: list[tuple[str | None, str]] = []


class Correction(Struct, frozen=True, omit_defaults=True):
    """It speaks for every step that it played again, in place of any earlier correction."""

    #: The first step that was played again, and the one that was changed.
    start: int
    target: int
    #: By step, where they differ from what the step itself recorded.
    moves: dict[int, Move] = {}
    logs: dict[int, list[Fact]] = {}
